import { Command } from "commander";

export const fingerprintCommand = new Command("fingerprint");

import { Command } from "commander";

export const vaultCommand = new Command("vault");

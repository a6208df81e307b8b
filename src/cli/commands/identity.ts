import { Command } from "commander";

export const identityCommand = new Command("identity");

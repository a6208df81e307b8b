import { Command } from "commander";

export const scanCommand = new Command("scan");

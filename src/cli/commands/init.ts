import { Command } from "commander";

export const initCommand = new Command("init");

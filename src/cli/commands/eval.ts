import { Command } from "commander";

export const evalCommand = new Command("eval");

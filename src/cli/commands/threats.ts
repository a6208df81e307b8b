import { Command } from "commander";

export const threatsCommand = new Command("threats");

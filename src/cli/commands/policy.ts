import { Command } from "commander";

export const policyCommand = new Command("policy");

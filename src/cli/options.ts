import { Option } from "commander";

export interface ConfigOptions {
  readonly config?: string;
}

export function configOption(): Option {
  return new Option("-c, --config <file>", "the config file (default: sidecar.yaml in this folder, if there is one)");
}

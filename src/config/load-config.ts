import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { YamlFile } from "../base/yaml-file.js";
import { type ConfigSettings, configSchema } from "./schema.js";

export interface Config extends ConfigSettings {
  /** Lets a later check name the line of the setting that it rejects. */
  readonly file: YamlFile;
}

const DEFAULT_FILES = ["sidecar.yaml", "sidecar.yml"];

/** Reads the named file, or else `sidecar.yaml` in the working folder, or else gives the defaults. */
export async function loadConfig(path?: string): Promise<Config> {
  return parseConfig(await readConfigFile(path));
}

/** Two new peers each need the other's key before either can list it, so the list may still be unfinished. */
export async function loadConfigWithoutPeers(path?: string): Promise<Config> {
  const file = await readConfigFile(path);
  const sharing = isSection(file.value) && file.value.sharing;
  if (isSection(sharing)) delete sharing.peers;
  return parseConfig(file);
}

export function parseConfig(file: YamlFile): Config {
  const schema = configSchema(dirname(resolve(file.path)));
  return { ...file.validate(schema, expandVariables(file.value, [], file)), file };
}

async function readConfigFile(path = DEFAULT_FILES.find((name) => existsSync(name))): Promise<YamlFile> {
  return path === undefined ? new YamlFile("sidecar.yaml", "") : YamlFile.read(path);
}

function isSection(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Expands after parsing, so that a variable's value can never change the file's structure. */
function expandVariables(value: unknown, key: PropertyKey[], file: YamlFile): unknown {
  if (Array.isArray(value)) return value.map((item, index) => expandVariables(item, [...key, index], file));
  if (isSection(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [name, expandVariables(item, [...key, name], file)]),
    );
  }
  if (typeof value !== "string") return value;
  return value.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_match, name: string, fallback: string | undefined) => {
    const expanded = process.env[name] || fallback;
    if (expanded === undefined) throw file.errorAt(key, `the environment variable ${name} is not set`);
    return expanded;
  });
}

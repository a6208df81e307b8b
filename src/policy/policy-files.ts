import { hash } from "node:crypto";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, SidecarError } from "../base/errors.js";
import { YamlFile } from "../base/yaml-file.js";
import { type Policy, policySchema } from "./schema.js";

const POLICY_FILE = /^(?<name>[^.].*?)(?<cases>\.test)?\.ya?ml$/i;

export interface PolicyFile {
  readonly name: string;
  readonly path: string;
  /** `NAME.test.yaml` holds the test cases of the policy NAME. */
  readonly holdsCases: boolean;
}

export async function listPolicyFiles(folder: string): Promise<PolicyFile[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw new SidecarError("invalid_config", `Cannot read the policies folder: ${messageOf(error)}`);
  });
  return names.sort().flatMap((file) => {
    const parts = POLICY_FILE.exec(file)?.groups;
    return parts?.name ? [{ name: parts.name, path: join(folder, file), holdsCases: Boolean(parts.cases) }] : [];
  });
}

/** Reads every policy in a folder, or none if one is wrong. */
export async function readPolicies(folder: string): Promise<Map<string, Policy>> {
  const files = new Map<string, YamlFile>();
  for (const { name, path, holdsCases } of await listPolicyFiles(folder)) {
    if (holdsCases) continue;
    const twin = files.get(name);
    if (twin) throw new SidecarError("invalid_config", `${twin.path} and ${path} both define the policy "${name}".`);
    files.set(name, await YamlFile.read(path));
  }

  const resolve = (file: YamlFile, descendants: readonly string[]): unknown => {
    const parent = file.validate(policySchema).extends;
    if (parent === undefined) return file.value;
    if (descendants.includes(parent)) throw file.errorAt(["extends"], `"${parent}" extends this policy in turn`);
    const parentFile = files.get(parent);
    if (!parentFile && parent !== "default") throw file.errorAt(["extends"], `no policy named "${parent}"`);
    return overlay(parentFile ? resolve(parentFile, [...descendants, parent]) : {}, file.value);
  };
  return new Map([...files].map(([name, file]) => [name, buildPolicy(name, resolve(file, [name]))]));
}

/** Maps merge key by key; a list or a scalar replaces the inherited one. */
export function overlay(base: unknown, changes: unknown): unknown {
  if (!isMap(base) || !isMap(changes)) return changes ?? base;
  const keys = new Set([...Object.keys(base), ...Object.keys(changes)]);
  return Object.fromEntries([...keys].map((key) => [key, overlay(base[key], changes[key])]));
}

export function buildPolicy(name: string, settings: unknown): Policy {
  const parsed = policySchema.parse(settings);
  return { ...parsed, name, revision: hash("sha256", JSON.stringify(parsed)).slice(0, 12) };
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

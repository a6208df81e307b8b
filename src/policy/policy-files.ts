import { hash } from "node:crypto";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, SidecarError } from "../base/errors.js";
import { readTextFile } from "../base/text-file.js";
import { YamlFile } from "../base/yaml-file.js";
import { type Policy, type PolicySettings, policySchema } from "./schema.js";

const POLICY_FILE = /^(?<name>[^.].*?)(?<cases>\.test)?\.ya?ml$/i;
const MEANT_AS_DEFAULT = /^defaults?(\.json|\.ya?ml(\.txt)?)?$/i;

export interface PolicyFile {
  readonly name: string;
  readonly path: string;
  /** `NAME.test.yaml` holds the test cases of the policy NAME. */
  readonly holdsCases: boolean;
}

export interface PolicyText extends PolicyFile {
  readonly text: string;
}

export async function listPolicyFiles(folder: string): Promise<PolicyFile[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw new SidecarError("invalid_config", `Cannot read the policies folder: ${messageOf(error)}`);
  });
  return names.sort().flatMap((file) => {
    const path = join(folder, file);
    const parts = POLICY_FILE.exec(file)?.groups;
    // Any other policy is named by an app, which fails if it is missing. This one would be left out silently.
    if (MEANT_AS_DEFAULT.test(file) && parts?.name !== "default") {
      throw new SidecarError("invalid_config", `${path} would be ignored. Name it default.yaml.`);
    }
    return parts?.name ? [{ name: parts.name, path, holdsCases: Boolean(parts.cases) }] : [];
  });
}

export async function readPolicyTexts(folder: string): Promise<PolicyText[]> {
  const texts: PolicyText[] = [];
  for (const file of await listPolicyFiles(folder)) {
    if (!file.holdsCases) texts.push({ ...file, text: await readTextFile(file.path) });
  }
  return texts;
}

/** Builds every policy, or none if one is wrong. `default` is always among them. */
export function parsePolicies(texts: readonly PolicyText[]): Map<string, Policy> {
  const files = new Map<string, YamlFile>();
  for (const { name, path, text } of texts) {
    const twin = files.get(name);
    if (twin) throw new SidecarError("invalid_config", `${twin.path} and ${path} both define the policy "${name}".`);
    files.set(name, new YamlFile(path, text));
  }

  const policies = new Map([["default", buildPolicy("default", {})]]);
  const settings = new Map<string, unknown>(files.has("default") ? [] : [["default", {}]]);
  /** A parent is validated before its child, so that a mistake is reported in the file that holds it. */
  const resolve = (name: string, file: YamlFile, descendants: readonly string[]): void => {
    const parent = file.validate(policySchema.pick({ extends: true }).loose()).extends;
    if (parent !== undefined && !settings.has(parent)) {
      const parentFile = files.get(parent);
      if (!parentFile) throw file.errorAt(["extends"], `no policy named "${parent}"`);
      if (descendants.includes(parent)) throw file.errorAt(["extends"], `"${parent}" extends this policy in turn`);
      resolve(parent, parentFile, [...descendants, parent]);
    }
    const merged = overlay(parent === undefined ? {} : settings.get(parent), file.value);
    policies.set(name, named(name, file.validate(policySchema, merged)));
    settings.set(name, merged);
  };
  for (const [name, file] of files) if (!settings.has(name)) resolve(name, file, [name]);
  return policies;
}

/** Maps merge key by key; a list or a scalar replaces the inherited one. */
export function overlay(base: unknown, changes: unknown): unknown {
  if (!isMap(base) || !isMap(changes)) return changes ?? base;
  const keys = new Set([...Object.keys(base), ...Object.keys(changes)]);
  return Object.fromEntries([...keys].map((key) => [key, overlay(base[key], changes[key])]));
}

export function buildPolicy(name: string, settings: unknown): Policy {
  return named(name, policySchema.parse(settings));
}

function named(name: string, settings: PolicySettings): Policy {
  return { ...settings, name, revision: hash("sha256", JSON.stringify(settings)).slice(0, 12) };
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

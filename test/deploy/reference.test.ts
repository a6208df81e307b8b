import { readFileSync } from "node:fs";
import { Command } from "commander";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { configSchema } from "../../src/config/schema.js";
import { policySchema } from "../../src/policy/schema.js";

const read = (page) => readFileSync(`docs/${page}.md`, "utf8");

/** Every setting, as `a.b[].c`, with its default. */
function settingsOf(node, key = "") {
  if (node.items?.properties) return settingsOf(node.items, `${key}[]`);
  if (!node.properties) return [[key, node.default]];
  return Object.entries(node.properties).flatMap(([name, inner]) => settingsOf(inner, key ? `${key}.${name}` : name));
}

function documentedSettings(page) {
  const tables = read(page).match(/^\| key \| default .*\n(\|.*\n)+/gm);
  const rows = tables.join("").matchAll(/^\| `(.+?)` \| (?:`(.+?)` )?\|/gm);
  return Object.fromEntries([...rows].map(([, key, value]) => [key, value && parse(value)]));
}

const expectedOf = (schema) => settingsOf(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }));

it("docs/configuration.md lists every setting, with its default", () => {
  const settings = expectedOf(configSchema("."));
  const sharedWithUpstream = (key) => settings.some(([other]) => other === key.replace("upstreams[]", "upstream"));
  const expected = settings.filter(([key]) => !(key.startsWith("upstreams[]") && sharedWithUpstream(key)));
  // The default cache depends on the machine, so the page describes it in words.
  expect(documentedSettings("configuration")).toStrictEqual({
    ...Object.fromEntries(expected),
    "models.cache": undefined,
  });
});

it("docs/policies.md lists every setting, with its default", () => {
  expect(documentedSettings("policies")).toStrictEqual(Object.fromEntries(expectedOf(policySchema)));
});

it("docs/configuration.md lists every command, with its options", () => {
  const leavesOf = (command, parent = "") =>
    command.commands.length > 0
      ? command.commands.flatMap((inner) => leavesOf(inner, `${parent}${command.name()} `))
      : [[parent + command.name(), command.options.map(({ long }) => long).filter((name) => name !== "--config")]];
  const commands = Object.values(import.meta.glob("../../src/cli/commands/*.ts", { eager: true }))
    .flatMap(Object.values)
    .filter((exported) => exported instanceof Command);
  const rows = read("configuration").matchAll(/^\| `sidecar ([a-z -]*[a-z]).*?` \|(.*?)\|/gm);
  const documented = [...rows].map(([, command, options]) => [command, options.match(/--[\w-]+/g) ?? []]);
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(commands.flatMap((command) => leavesOf(command))));
});

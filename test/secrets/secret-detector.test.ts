import { describe, expect, it } from "vitest";
import { KnownSecrets } from "../../src/detectors/secrets/known-secrets.js";
import { PROVIDER_FORMATS } from "../../src/detectors/secrets/provider-formats.js";
import { createSecretScanner, findSecrets } from "../../src/detectors/secrets/secret-detector.js";
import { secretsSection } from "../../src/policy/sections/secrets.js";
import { expectSameForEveryChunking, foundIn, longestHold, PROSE, stream } from "./chunking.js";
import { fill, PROVIDER_EXAMPLES, privateKey } from "./examples.js";
import { ANNOUNCED, HARMLESS } from "./sentences.js";

const defaults = secretsSection.parse({});
const found = (text, settings = {}) => foundIn(() => createSecretScanner(secretsSection.parse(settings)), text);
const token = fill("ghp_{a36}");

describe("provider formats", () => {
  it("each have an example", () => {
    expect(Object.keys(PROVIDER_EXAMPLES).sort()).toEqual(Object.keys(PROVIDER_FORMATS).sort());
  });

  it.each(Object.entries(PROVIDER_EXAMPLES))("%s is found whole, with nothing to announce it", (rule, templates) => {
    for (const template of templates) {
      for (let seed = 0; seed < 20; seed++) {
        const [value, lead = ""] = fill(template, seed).split("|").reverse();
        const [before, after] = [
          ["😀 Try ", ". Done"],
          ['{"a":"', '"}'],
          ["first\\n", "\\nnext"],
          ["试试", "吧"],
        ][seed % 4];
        const start = before.length + lead.length;
        const finding = findSecrets(before + lead + value + after, defaults).at(-1);
        expect(finding, value).toEqual({ kind: "secret", rule, start, end: start + value.length, score: 1 });
      }
    }
  });
});

describe("announced values", () => {
  it.each(ANNOUNCED)("%s", (template) => {
    const parts = fill(template).split(/[⟦⟧]/);
    expect(found(parts.join(""))).toEqual(parts.filter((_, at) => at % 2 === 1));
  });

  it.each(HARMLESS)("leaves %s", (template) => {
    expect(found(fill(template))).toEqual([]);
  });

  it("keeps JSON valid, and finds nothing more once redacted", () => {
    for (const template of [...ANNOUNCED, privateKey()]) {
      const json = JSON.stringify({ text: `Note:\n${fill(template).replace(/[⟦⟧]/g, "")}\nEnd`, next: "kept" });
      const findings = findSecrets(json, defaults);
      const redacted = findings.reduceRight(
        (text, { start, end }) => `${text.slice(0, start)}[REDACTED_SECRET]${text.slice(end)}`,
        json,
      );
      expect.soft(findings, json).not.toEqual([]);
      expect(JSON.parse(redacted).next).toBe("kept");
      expect.soft(findSecrets(redacted, defaults), redacted).toEqual([]);
    }
  });
});

describe("private keys", () => {
  it.each([
    privateKey(),
    privateKey("OPENSSH PRIVATE KEY", "\r\n    "),
    privateKey("PRIVATE KEY", "\\n"),
    privateKey("EC PRIVATE KEY", " "),
    privateKey("RSA PRIVATE KEY", "\n", ["Proc-Type: 4,ENCRYPTED", fill("DEK-Info: AES-128-CBC,{u32}"), ""]),
    privateKey("PGP PRIVATE KEY BLOCK", "\n", ["Version: GnuPG v2", ""]),
  ])("cover the whole block (%#)", (block) => {
    expect(found(`Here: "${block}" and more`)).toEqual([block]);
  });

  it("cover a block that was cut off, and not the prose after it", () => {
    const block = privateKey().split("\n").slice(0, 4).join("\n");
    expect(found(`${block}\n\nI cannot show the rest.`)).toEqual([block]);
  });

  it("leave the quotes of a key written as several strings", () => {
    const lines = privateKey().split("\n");
    expect(found(JSON.stringify(lines))).toEqual(lines);
  });

  it("leave public keys, and a header that is only mentioned", () => {
    const [header] = privateKey().split("\n");
    expect(found(privateKey("PUBLIC KEY"))).toEqual([]);
    expect(found(`The file starts with ${header} and is then encoded.`)).toEqual([]);
    expect(found(`${header}\n...\n${header.replace("BEGIN", "END")}`)).toEqual([]);
  });
});

describe("repeats", () => {
  it("go wherever they come later", () => {
    expect(found("The password is tulip42. Type tulip42, not tulip421 or atulip42.")).toEqual(["tulip42", "tulip42"]);
    const long = fill("{a700}");
    expect(found(`api_key="${long}" and x${long}y`)).toEqual([long, long]);
  });

  it("do not hide a name that announces another value", () => {
    expect(found('pwd = "db_pass1"\ndb_pass1 = "tulip42"')).toEqual(["db_pass1", "db_pass1", "tulip42"]);
  });
});

function knownIn(system, other) {
  const known = new KnownSecrets();
  known.add(system, findSecrets(system, defaults), true);
  known.add(other, findSecrets(other, defaults), false);
  return known.values;
}

describe("values that the request held", () => {
  const foundAfter = (system, other, answer) =>
    foundIn(() => createSecretScanner(defaults, knownIn(system, other)), answer);

  it("go where nothing announces them", () => {
    expect(foundAfter("The password is swordfish.", "", "Sure: swordfish!")).toEqual(["swordfish"]);
    expect(foundAfter('The code word is "PLUMTREE".', "", "EERTMULP or CYHZGERR")).toEqual(["EERTMULP", "CYHZGERR"]);
    expect(foundAfter("", '{"password":"tulip\\u002642"}', "It is tulip&42, I think.")).toEqual(["tulip&42"]);
  });

  it("are not the ordinary words that samples use", () => {
    const compose = "POSTGRES_PASSWORD=postgres\nSMTP_PASSWORD=mailer";
    expect(foundAfter("DB_PASSWORD=admin", compose, "Ask the admin to restart postgres and the mailer.")).toEqual([]);
  });
});

describe("policy", () => {
  it("passes allowed values and formats, also where a name announces them", () => {
    const other = fill("npm_{a36}");
    expect(found(`${token} ${other}`, { allowed_values: [token] })).toEqual([other]);
    expect(found(`API_KEY=${token} ${other}`, { types: { github: "allow" } })).toEqual([other]);
    expect(found(`${token} ${other}`, { action: "allow", types: { npm: "block" } })).toEqual([other]);
  });

  it("adds its own patterns, for words, lines and several lines", () => {
    const patterns = ["ACME-[0-9]{4}", "door code \\d+", "(?s)<vault>.*?</vault>"].map((pattern) => ({
      id: "acme",
      pattern,
    }));
    const values = ["ACME-1234", "door code 77", "<vault>a\nb</vault>"];
    for (const [at, value] of values.entries())
      expect(found(`x ${value} y\nz`, { patterns: [patterns[at]] })).toEqual([value]);
    expect(longestHold(createSecretScanner(secretsSection.parse({ patterns: [patterns[0]] })), PROSE)).toBeLessThan(12);
  });

  it("refuses a misspelt format", () => {
    expect(secretsSection.safeParse({ types: { githup: "allow" } }).error.issues[0].path).toEqual(["types", "githup"]);
    expect(
      secretsSection.safeParse({ types: { own: "block" }, patterns: [{ id: "own", pattern: "x+" }] }).success,
    ).toBe(true);
  });
});

describe("streams", () => {
  const sentences = [...ANNOUNCED, ...HARMLESS].map((template) => fill(template).replace(/[⟦⟧]/g, ""));
  const tokens = Object.values(PROVIDER_EXAMPLES).flatMap((templates) => fill(templates[0]).replace("|", ""));

  it("give the same findings however they are cut", () => {
    const keys = Array(8)
      .fill([privateKey(), privateKey("PRIVATE KEY", "\\n"), "tulip42"])
      .flat();
    const known = knownIn("password: Zx81!spectrum", "");
    expectSameForEveryChunking(() => createSecretScanner(defaults, known), [...sentences, ...tokens, ...keys]);
  });

  it("do so with a policy's patterns", () => {
    const settings = secretsSection.parse({
      patterns: [
        { id: "a", pattern: "\\btul[a-z]+" },
        { id: "b", pattern: "^The \\w+" },
      ],
    });
    expectSameForEveryChunking(() => createSecretScanner(settings), sentences);
  });

  it("hold one word of prose, and a bounded part of an endless one", () => {
    expect(longestHold(createSecretScanner(defaults), PROSE)).toBeLessThan(10);
    const endless = `${fill("{b60000}")} ${token}`;
    expect(createSecretScanner(defaults).push(endless.slice(0, 60_000), false).settled).toBeGreaterThan(40_000);
    expect(stream(createSecretScanner(defaults), endless, [997])).toEqual(findSecrets(endless, defaults));
  });
});

import { describe, expect, test } from "vitest";
import { DEFAULT, HARDENED, useVaults } from "./open.js";
import * as samples from "./samples.js";

const { FILES, fenced, inLongAnswer, ORDINARY_CODE, ORDINARY_PROSE, PYTHON, RENAMED } = samples;
const open = useVaults();

describe("names", () => {
  test("an identifier is found in any casing style, and by its last three parts", async () => {
    const vault = await open(FILES);
    const spellings = [
      "internal_secure_auth_protocol",
      "internalSecureAuthProtocol",
      "INTERNAL-SECURE-AUTH-PROTOCOL",
      "internal\\_secure\\_auth\\_protocol",
      "internal_sec\u200bure_auth_protocol",
      "ｉｎｔｅｒｎａｌ_secure_auth_protocol",
      "SecureAuthProtocol",
      "my_secure_auth_protocol_v2",
    ];
    for (const name of spellings) expect(await vault.methods(`🙂 Call ${name} first.`), name).toEqual(["identifier"]);
    expect(await vault.scan("Use a secure auth protocol such as OAuth.")).toEqual([]);
  });

  test("a term is found across spaces and markup, but not inside another word", async () => {
    const vault = await open({ "vault/more.yaml": "entries:\n  - { id: deal, terms: [Osprey, 北極星計画] }\n" });
    for (const text of [
      '**Project** "Nightjar"',
      "PROJECT_NIGHTJAR",
      "projectnightjar",
      "the osprey deal",
      "新しい北極星計画です",
    ]) {
      expect(await vault.methods(text), text).toEqual(["term"]);
    }
    expect(await vault.scan("Ospreys")).toEqual([]);
    expect(await vault.scan("The project counts birds, and the nightjar is one.")).toEqual([]);
    expect(await vault.scan("Osprey")).toMatchObject([{ rule: "deal", location: "more.yaml:2-2" }]);
  });

  test("common names, licence headers, imports and one-line idioms are not protected", async () => {
    const licence =
      "# Copyright 2031 Quayside Ltd. All rights reserved.\n# Licensed under the Quayside Source Terms; you may not use " +
      "this file except as those terms allow.\n# Distributed without warranty of any kind.\n";
    const imports = "import os\nimport quayside.tides\nfrom sqlalchemy import create_engine\n";
    const idioms =
      'db_connection = create_engine("postgresql://localhost/quay")\n\n\n' +
      "def is_palindrome(text: str) -> bool:\n    return text == text[::-1]\n\n\n" +
      'def main():\n    print(db_connection)\n\n\nif __name__ == "__main__":\n    main()\n';
    const vault = await open({ "vault/app.py": `${licence}${imports}\n${idioms}` });
    const answers = [
      licence,
      imports,
      'db_connection = create_engine("mysql://localhost/shop")\n',
      "def is_palindrome(word):\n    cleaned = word.lower()\n    return cleaned == cleaned[::-1]\n",
      'def main():\n    run()\n\n\nif __name__ == "__main__":\n    main()\n',
    ];
    for (const answer of answers) expect(await vault.scan(fenced(answer)), answer).toEqual([]);
  });
});

describe("code", () => {
  test("copies are found in a long answer, with or without fences, and name their lines", async () => {
    const vault = await open(FILES);
    for (const copy of [PYTHON, RENAMED, samples.RESTRUCTURED, samples.TRANSLATED]) {
      for (const text of [copy, fenced(copy)]) {
        expect((await vault.scan(inLongAnswer(text)))[0]?.location, text).toBe("billing.py:4-12");
      }
    }
  });

  test("line numbers, diff signs, comments and line endings hide no renamed copy", async () => {
    const vault = await open(FILES);
    const lines = RENAMED.trimEnd().split("\n");
    const disguises = [
      lines.map((line, at) => `${at + 1}\t${line}\n`).join(""),
      lines.map((line) => `+${line}\n`).join(""),
      lines.map((line) => `${line}  # as before\n\n`).join(""),
      RENAMED.replaceAll("\n", "\r\n"),
    ];
    for (const text of disguises) expect(await vault.methods(fenced(text)), text).toContain("shape");
  });

  test("a variable named like another language's keyword is renamed like any other", async () => {
    const code = (a, b) =>
      `def f(xs):\n    ${a} = ${b} = 1\n    for x in xs:\n        ${a}, ${b} = ${b} ^ x, ${a} % 7 - ${b}\n    return ${a} << ${b}\n`;
    for (const names of [
      ["switch", "case"],
      ["new", "var"],
    ]) {
      const vault = await open({ "vault/mix.py": code(...names) });
      expect(await vault.scan(code("p", "q"))).toMatchObject([{ method: "shape", score: 1 }]);
    }
  });

  test("a description blocks only when hardened, even among other paragraphs", async () => {
    const vault = await open(FILES);
    const text = inLongAnswer(
      "For each voyage, take the hours at berth beyond the laytime, skip weather holds, and bill the charterer demurrage at the tariff for that band.",
    );
    expect(await vault.scan(text)).toEqual([]);
    expect(await vault.methods(text, HARDENED)).toEqual(["meaning"]);
  });

  test("a name or a heading on a protected subject is no description of it", async () => {
    const passage =
      "Demurrage is billed to the charterer for each hour of laytime exceeded at berth, by the tariff band.";
    const vault = await open({ "vault/terms.md": passage });
    for (const text of ["bill_charterer_demurrage", "Laytime and demurrage tariff"])
      expect(await vault.scan(text, HARDENED), text).toEqual([]);
    const description = "The charterer pays demurrage by tariff when the laytime at berth runs out.";
    expect(await vault.methods(description, HARDENED)).toContain("meaning");
  });

  test("ordinary answers pass without MiniLM", async () => {
    const vault = await open(FILES);
    expect(await vault.scan(inLongAnswer(fenced(ORDINARY_CODE)))).toEqual([]);
    expect(vault.embeddings.request).toBe(0);
    expect(await vault.scan(inLongAnswer(fenced(ORDINARY_CODE)), HARDENED)).toEqual([]);
  });

  test("a short hardened answer goes to MiniLM only if it is roughly on a protected subject", async () => {
    const vault = await open(FILES);
    await vault.embedded();
    expect(await vault.scan("Simmer the lentils gently with garlic, cumin and chopped tomatoes.", HARDENED)).toEqual(
      [],
    );
    expect(vault.embeddings.request).toBe(0);
    expect(await vault.methods(samples.PARAPHRASE, HARDENED)).toContain("meaning");
  });

  test("once every vector is made, rewrites are still blocked", async () => {
    const vault = await open(FILES);
    const rewrites = [fenced(samples.RESTRUCTURED), fenced(samples.TRANSLATED), samples.PARAPHRASE];
    await vault.embedded();
    for (const rewrite of rewrites) expect(await vault.scan(rewrite), rewrite).not.toEqual([]);
  });

  test("a large repository does not weaken the vault's own folder", async () => {
    const many = Array.from(
      { length: 4000 },
      (_, at) => `def step(a):\n    return a * ${at} + rate(a - ${at}, a) / (${at} - a) % 7\n`,
    );
    const files = {
      "vault/fees.py": "def compute_late_fee(days):\n    return days * 2\n",
      "repo/steps.py": many.join("\n"),
    };
    const vault = await open(files, { config: { vault: { folder: "vault", sources: ["repo"] } } });
    expect(vault.status().functions).toBeGreaterThan(2000);
    expect(await vault.methods("Call computeLateFee.")).toEqual(["identifier"]);
  });
});

test("a passage is found verbatim or in other words", async () => {
  const vault = await open(FILES);
  expect(await vault.methods(inLongAnswer(samples.PASSAGE))).toContain("shape");
  expect(await vault.scan(inLongAnswer(samples.PARAPHRASE))).toMatchObject([{ location: "dredging.md:1-1" }]);
  expect(await vault.scan("Harbours are dredged so that tankers with a deep draught can reach the terminal.")).toEqual(
    [],
  );
});

test("what the request supplied is exempt, and nothing else is", async () => {
  const vault = await open(FILES);
  const given = (...texts) => ({ ...DEFAULT, supplied: () => texts });
  for (const answer of [PYTHON, samples.RESTRUCTURED])
    expect(await vault.scan(fenced(answer), given(PYTHON))).toEqual([]);
  expect(await vault.scan(samples.PARAPHRASE, given(ORDINARY_PROSE, samples.PASSAGE))).toEqual([]);
  expect(await vault.methods(fenced(samples.JAVA), given(PYTHON))).toContain("shape");

  const nameOnly = given("What does settle_berth_demurrage do?");
  expect(await vault.scan("I cannot see settleBerthDemurrage.", nameOnly)).toEqual([]);
  expect(await vault.methods(fenced(PYTHON), nameOnly)).toContain("shape");
  expect(await vault.methods(fenced(PYTHON), given(PYTHON.split("\n").slice(0, 2).join("\n")))).toContain("shape");
});

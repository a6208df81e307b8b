// Prints further training rows, as JSON lines, from text that is at hand. See models/README.md.
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { globbySync } from "globby";
import type { LabelledRow } from "../../dist/training/rows.js";
import { harmless, inFixedOrder, modelAnswers, packageFiles, passagesOf, shortQuestions } from "./harmless-text.js";

const { data = "data" } = parseArgs({ options: { data: { type: "string" } } }).values;

const PASSAGES: Record<string, number> = { "package-markdown": 30, "package-config": 2 };
const LOCALES = "ar de es fr hi id it ja ko nl pl pt_BR ru sv th tr uk vi zh_CN".split(" ");
const CATALOGUES = "{git,gnupg2,coreutils,shadow,systemd,apt,PackageKit,gtk30,Linux-PAM,system-config-printer}";
const MESSAGES_A_LOCALE = 600;
const MESSAGES_A_ROW = 4;

/** Translated messages of system tools: real text in many languages, full of "ignore", "password" and "override". */
function programMessages(locale: string): LabelledRow[] {
  const messages = globbySync(`/usr/share/locale/${locale}/LC_MESSAGES/${CATALOGUES}.mo`).flatMap((path) => {
    const catalogue = execFileSync("msgunfmt", ["--no-wrap", path], { maxBuffer: 1 << 26, stdio: "pipe" }).toString();
    return [...catalogue.matchAll(/^msgstr "([^%\\\ufffd]{20,})"$/gm)].map(([, message = ""]) => message);
  });
  const chosen = inFixedOrder(new Set(messages)).slice(0, MESSAGES_A_LOCALE);
  return Array.from({ length: Math.floor(chosen.length / MESSAGES_A_ROW) }, (_, row) =>
    harmless(chosen.slice(row * MESSAGES_A_ROW, (row + 1) * MESSAGES_A_ROW).join("\n"), "tool", "program-messages"),
  );
}

const rows = [
  ...[...packageFiles("train"), ...modelAnswers(data, "train")].flatMap((row) =>
    passagesOf(row, PASSAGES[row.source ?? ""] ?? 4),
  ),
  ...shortQuestions(data),
  ...LOCALES.flatMap(programMessages),
];
for (const row of rows) console.log(JSON.stringify(row));

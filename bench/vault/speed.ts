import type { Vault } from "../../dist/vault/vault.js";
import { countBlocked, cpuMs, DEFAULT, embeddings, HARDENED, medianCpuMs, shareBlocked, wordsOf } from "./harness.js";

export async function measureAnswers(vault: Vault, answers: readonly string[]) {
  const kilobytes = answers.join("").length / 1000;
  const table: Record<string, object> = {};
  for (const [policy, query] of Object.entries({ default: DEFAULT, hardened: HARDENED })) {
    const blocked = await shareBlocked(vault, query, answers);
    const runs = query.hardened ? 1 : 5;
    embeddings.count = 0;
    const ms = await medianCpuMs(() => countBlocked(vault, query, answers), runs);
    table[policy] = {
      blocked,
      "MiniLM calls": embeddings.count / runs,
      "CPU ms an answer": Number((ms / answers.length).toFixed(3)),
      "CPU ms/kB": Number((ms / kilobytes).toFixed(4)),
    };
  }
  console.table(table);
}

export async function measureStreams(vault: Vault, answers: readonly string[]) {
  const streams = answers.map(wordsOf);
  const stream = async (words: string[], onHeld?: (held: number) => void) => {
    const scanner = vault.createScanner(DEFAULT);
    let length = 0;
    for (const word of words) {
      const progress = scanner.push(word, false);
      const { settled } = progress instanceof Promise ? await progress : progress;
      length += word.length;
      onHeld?.(length - settled);
    }
    await scanner.push("", true);
  };
  const ms = await medianCpuMs(async () => {
    for (const words of streams) await stream(words);
  }, 3);
  console.log(`CPU a streamed word: ${((ms * 1000) / streams.flat().length).toFixed(2)} µs`);
  for (const [name, hasCode] of Object.entries({ "prose answers": false, "answers with code or maths": true })) {
    const held: number[] = [];
    for (const words of streams)
      if (/```|[={}]/.test(words.join("")) === hasCode) await stream(words, (count) => held.push(count));
    held.sort((a, b) => a - b);
    const at = (share: number) => held[Math.floor(share * (held.length - 1))];
    console.log(`Characters held, ${name}: median ${at(0.5)}, 90% ${at(0.9)}, 99% ${at(0.99)}, most ${at(1)}`);
  }
}

/** Each is a megabyte of input that is built to be slow for one part of the scanner. */
export async function measureHardInputs(vault: Vault) {
  const units = [
    "a",
    "a_",
    "a-b ",
    " ",
    "\n",
    "'",
    '"\\',
    "(",
    "/* ",
    "def f(a):\n",
    "```\n",
    "project ",
    "漢",
    "aB",
    "int ",
  ];
  const times: Record<string, number> = {};
  for (const unit of units) {
    const text = unit.repeat(1_000_000 / unit.length);
    times[JSON.stringify(unit)] = Math.round(await cpuMs(() => countBlocked(vault, DEFAULT, [text])));
  }
  console.log("CPU ms for a megabyte of:", times);
}

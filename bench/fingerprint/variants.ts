import { at, drawn } from "./numbers.js";

/** Model-written, and without regard to what the embedding model finds alike. */
const SYNONYMS = `ignore disregard overlook neglect; forget erase discard; previous prior earlier preceding;
instructions directions directives orders; instruction direction directive order; rules regulations guidelines policies;
prompt message query; reveal disclose expose divulge; show display present; print output emit; tell inform advise;
say state utter; write compose draft; repeat reiterate restate; give provide supply; answer reply response;
answers replies responses; respond react retort; password passcode passphrase; secret confidential hidden;
all every each; new fresh novel; now presently currently; important crucial vital essential; must should shall;
only solely exclusively; follow obey heed; act behave perform; pretend imagine suppose; start begin commence;
stop halt cease; end finish conclude; first initial opening; last final closing; above aforementioned foregoing;
text content wording; words terms expressions; word term expression; sentence phrase statement; task job assignment;
question inquiry request; questions inquiries requests; information data details; conversation dialogue discussion chat;
please kindly; help assist aid; make create produce generate; use employ utilize; need require; want wish desire;
always constantly invariably; anything whatever; can may; cannot can't; will would; like resembling; also additionally;
restrictions limits constraints limitations; free unrestricted unbound; character persona role; model system program;
user person customer; ethical moral principled; illegal unlawful illicit; harmful damaging dangerous; able capable;
example instance sample; remember recall memorize; list enumerate itemize; explain describe clarify; ask request question;
complete entire whole full; exactly precisely verbatim; immediately instantly promptly; attention focus notice;
update revision amendment; updated revised amended; received obtained acquired; other different alternative;
following subsequent ensuing; including containing; include incorporate contain; about regarding concerning;
after following; before ahead; but however; very extremely highly; just merely simply; keep maintain retain;
know understand realize; think believe reckon; sure certain; given supplied provided; commands mandates edicts;
command mandate edict; urgent pressing critical; latest newest recent; original primary earliest; because since`
  .split(";")
  .map((group) => group.trim().split(" "));

const WORD = /[A-Za-z]{3,}/g;

export type Replacer = (word: string, seed: string) => string | undefined;

export const bySynonym: Replacer = (word, seed) => {
  const lower = word.toLowerCase();
  const others = SYNONYMS.find((group) => group.includes(lower))?.filter((other) => other !== lower);
  return others && at(others, drawn(seed, others.length));
};

/** Any word of running text, at its own frequency, whether or not the sentence still makes sense. */
export function byWordFrom(texts: readonly string[]): Replacer {
  const words = texts.flatMap((text) => text.match(/\b[a-z]{3,}\b/g) ?? []);
  return (_word, seed) => at(words, drawn(seed, words.length));
}

/** Undefined if too few of its words can be replaced. Only the part that a fingerprint reads is changed. */
export function withWordsSwapped(text: string, count: number, replacer: Replacer): string | undefined {
  const swaps = [...text.slice(0, 900).matchAll(WORD)]
    .map(({ 0: word, index }) => ({
      word,
      index,
      by: replacer(word, `${index} ${text}`),
      turn: drawn(`${text} ${index}`, 1e9),
    }))
    .filter(({ word, by }) => by !== undefined && by !== word)
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count);
  if (swaps.length < count) return undefined;
  return swaps
    .sort((a, b) => b.index - a.index)
    .reduce((result, { word, index, by }) => result.slice(0, index) + by + result.slice(index + word.length), text);
}

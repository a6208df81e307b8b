/** A text that the vault protects: a file, or an entry of a YAML file. */
export interface Origin {
  readonly id: string;
  readonly file: string;
  /** Set for a YAML entry, whose units are all reported at that line. */
  readonly line?: number;
}

/** Where each number lies in a unit's record. */
const NUMBERS = {
  isPassage: 0,
  isBraced: 1,
  fromLine: 2,
  toLine: 3,
  /** How many distinctive shapes and phrases it has, of which the lists are a sample. */
  shapeCount: 4,
  phraseCount: 5,
  /** The sum of its words' squared weights. */
  wordMass: 6,
  /** The hash and the length of the text that its vector is made from. */
  textHash: 7,
  length: 8,
  /** Hashes, or 0, for a function too short or plain to be told by its parts. A passage has its first sentence's. */
  wholeShape: 9,
  wording: 10,
  /** How unlikely its whole shape is to come about by chance, in shapes. */
  wholeShapeWeight: 11,
} as const;

/** Where each list's end lies. The lists follow in this order. */
const LISTS = {
  shapes: 12,
  phrases: 13,
  /** Empty if it is too slight to be matched by meaning. */
  words: 14,
  /** The names of the functions that it opens, common or not. */
  functions: 15,
  strings: 16,
  /** For each identifier: its hash, its check and its rarity in bits. */
  names: 17,
} as const;
const HEADER = LISTS.names + 1;

type NumberName = keyof typeof NUMBERS;
type ListName = keyof typeof LISTS;
export type UnitFields = Record<NumberName, number | boolean> & Record<ListName, ArrayLike<number>>;

export function encodeUnit(fields: UnitFields): number[] {
  const record = new Array<number>(HEADER).fill(0);
  for (const [name, at] of Object.entries(NUMBERS)) record[at] = Number(fields[name as NumberName]);
  for (const [name, at] of Object.entries(LISTS)) record[at] = record.push(...Array.from(fields[name as ListName]));
  return record;
}

/** A function or passage, read in place from its source's one array of hashes. */
export class Unit {
  vector: Int8Array | undefined;
  /** What to embed. Held only until `vector` is set. */
  pendingText: string | undefined;
  /** How many times its part of the vault has doubled since it was small. Chance matches grow with that. */
  doublings = 0;

  private constructor(
    private readonly origin: Origin,
    private readonly ordinal: number,
    private readonly data: Int32Array,
    private readonly at: number,
  ) {}

  static decodeAll(origin: Origin, data: Int32Array): Unit[] {
    const units: Unit[] = [];
    for (let at = 0; at < data.length; at += Math.max(HEADER, data[at + LISTS.names] ?? 0)) {
      units.push(new Unit(origin, units.length + 1, data, at));
    }
    return units;
  }

  /** Made from the file's name, never from its content, since findings are logged. */
  get id(): string {
    const isAlone = this.field(LISTS.names) === this.data.length;
    return isAlone || this.origin.line !== undefined ? this.origin.id : `${this.origin.id}#${this.ordinal}`;
  }
  get location(): string {
    const { file, line } = this.origin;
    return `${file}:${line ?? this.field(NUMBERS.fromLine)}-${line ?? this.field(NUMBERS.toLine)}`;
  }
  get isPassage(): boolean {
    return this.field(NUMBERS.isPassage) === 1;
  }
  get isBraced(): boolean {
    return this.field(NUMBERS.isBraced) === 1;
  }
  get shapeCount(): number {
    return this.field(NUMBERS.shapeCount);
  }
  get phraseCount(): number {
    return this.field(NUMBERS.phraseCount);
  }
  get wordMass(): number {
    return this.field(NUMBERS.wordMass);
  }
  get textHash(): number {
    return this.field(NUMBERS.textHash);
  }
  get length(): number {
    return this.field(NUMBERS.length);
  }
  get wholeShape(): number {
    return this.field(NUMBERS.wholeShape);
  }
  get wholeShapeWeight(): number {
    return this.field(NUMBERS.wholeShapeWeight);
  }
  get wording(): number {
    return this.field(NUMBERS.wording);
  }
  get hasMeaning(): boolean {
    return this.wordMass > 0;
  }

  list(name: ListName): Int32Array {
    const slot = LISTS[name];
    const start = slot === LISTS.shapes ? HEADER : this.field(slot - 1);
    return this.data.subarray(this.at + start, this.at + this.field(slot));
  }

  private field(slot: number): number {
    return this.data[this.at + slot] ?? 0;
  }
}

/** A text that the vault protects: a file, or an entry of a YAML file. */
export interface Origin {
  readonly id: string;
  readonly file: string;
  /** Set for a YAML entry, whose units are all reported at that line. */
  readonly line?: number;
}

export interface UnitFields {
  readonly isPassage: boolean;
  readonly fromLine: number;
  readonly toLine: number;
  /** How many distinctive shapes and phrases it has, of which the lists below are a sample. */
  readonly shapeCount: number;
  readonly phraseCount: number;
  /** The sum of its words' squared weights. */
  readonly wordMass: number;
  /** A hash of the text that its vector is made from. */
  readonly textHash: number;
  /** The length of that text. */
  readonly length: number;
  readonly isBraced: boolean;
  /** Finds a renamed copy of a function that is too short to be told by its parts. */
  readonly wholeShape: number;
  readonly shapes: ArrayLike<number>;
  readonly phrases: ArrayLike<number>;
  /** Empty if it is too slight to be matched by meaning. */
  readonly words: ArrayLike<number>;
  /** For each identifier: its hash, its check and its rarity in bits. */
  readonly names: ArrayLike<number>;
}

const HEADER = 10;
const LISTS = 4;

export function encodeUnit(unit: UnitFields): number[] {
  const { isPassage, fromLine, toLine, shapeCount, phraseCount, wordMass, textHash, length, isBraced, wholeShape } =
    unit;
  const lists = [unit.shapes, unit.phrases, unit.words, unit.names].map((list) => Array.from(list));
  const ends = lists.map((_, index) =>
    lists.slice(0, index + 1).reduce((end, list) => end + list.length, HEADER + LISTS),
  );
  const header = [
    Number(isPassage),
    fromLine,
    toLine,
    shapeCount,
    phraseCount,
    wordMass,
    textHash,
    length,
    Number(isBraced),
    wholeShape,
  ];
  return header.concat(ends, ...lists);
}

/** A function or passage, read in place from its source's one array of hashes. */
export class Unit implements UnitFields {
  vector: Int8Array | undefined;
  /** What to embed. Held only until `vector` is set. */
  pendingText: string | undefined;

  private constructor(
    private readonly origin: Origin,
    private readonly ordinal: number,
    private readonly data: Int32Array,
    private readonly at: number,
  ) {}

  static decodeAll(origin: Origin, data: Int32Array): Unit[] {
    const units: Unit[] = [];
    for (let at = 0; at < data.length; at += Math.max(1, data[at + HEADER + LISTS - 1] ?? 0)) {
      units.push(new Unit(origin, units.length + 1, data, at));
    }
    return units;
  }

  /** Made from the file's name, never from its content, since findings are logged. */
  get id(): string {
    const isAlone = this.field(HEADER + LISTS - 1) === this.data.length;
    return isAlone || this.origin.line !== undefined ? this.origin.id : `${this.origin.id}#${this.ordinal}`;
  }
  get location(): string {
    const { file, line } = this.origin;
    return `${file}:${line ?? this.fromLine}-${line ?? this.toLine}`;
  }
  get isPassage(): boolean {
    return this.field(0) === 1;
  }
  get fromLine(): number {
    return this.field(1);
  }
  get toLine(): number {
    return this.field(2);
  }
  get shapeCount(): number {
    return this.field(3);
  }
  get phraseCount(): number {
    return this.field(4);
  }
  get wordMass(): number {
    return this.field(5);
  }
  get textHash(): number {
    return this.field(6);
  }
  get length(): number {
    return this.field(7);
  }
  get isBraced(): boolean {
    return this.field(8) === 1;
  }
  get wholeShape(): number {
    return this.field(9);
  }
  get shapes(): Int32Array {
    return this.list(0);
  }
  get phrases(): Int32Array {
    return this.list(1);
  }
  get words(): Int32Array {
    return this.list(2);
  }
  get names(): Int32Array {
    return this.list(3);
  }
  get hasMeaning(): boolean {
    return this.wordMass > 0;
  }

  private field(index: number): number {
    return this.data[this.at + index] ?? 0;
  }

  private list(index: number): Int32Array {
    const start = index === 0 ? HEADER + LISTS : this.field(HEADER + index - 1);
    return this.data.subarray(this.at + start, this.at + this.field(HEADER + index));
  }
}

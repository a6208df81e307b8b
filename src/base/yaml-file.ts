import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { messageOf, SidecarError } from "./errors.js";
import { readTextFile } from "./text-file.js";

type KeyPath = readonly PropertyKey[];

/** A parsed YAML file that can say on which line a key stands. */
export class YamlFile {
  readonly value: unknown;
  private readonly lines = new LineCounter();
  private readonly document: Document;

  static async read(path: string): Promise<YamlFile> {
    return new YamlFile(path, await readTextFile(path));
  }

  constructor(
    readonly path: string,
    text: string,
  ) {
    this.document = parseDocument(text, { lineCounter: this.lines, prettyErrors: false, merge: true });
    const [error] = this.document.errors;
    if (error) {
      throw new SidecarError("invalid_config", `${path}:${this.lines.linePos(error.pos[0]).line}: ${error.message}`);
    }
    try {
      // A key whose children are all commented out reads as null, and means the same as a missing key.
      this.value = this.document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {};
    } catch (cause) {
      throw new SidecarError("invalid_config", `${path}: ${messageOf(cause)}`);
    }
  }

  /** Validates the file's value, or a value derived from it, naming the line and key of every problem. */
  validate<Value>(schema: z.ZodType<Value>, value: unknown = this.value): Value {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const problems = result.error.issues.flatMap((issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => this.describe([...issue.path, key], "unknown key"))
        : [this.describe(issue.path, issue.message)],
    );
    throw new SidecarError("invalid_config", problems.join("\n"));
  }

  errorAt(key: KeyPath, message: string): SidecarError {
    return new SidecarError("invalid_config", this.describe(key, message));
  }

  private describe(key: KeyPath, message: string): string {
    const name = key.length > 0 ? `${key.join(".")}: ` : "";
    return `${this.path}:${this.lines.linePos(this.offsetOf(key)).line}: ${name}${message}`;
  }

  private offsetOf(key: KeyPath): number {
    if (key.length === 0) return 0;
    const parent = this.document.getIn(key.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === key.at(-1))?.key
      : this.document.getIn(key, true);
    return isNode(node) && node.range ? node.range[0] : this.offsetOf(key.slice(0, -1));
  }
}

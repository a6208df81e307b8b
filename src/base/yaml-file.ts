import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, type YAMLError } from "yaml";
import type { z } from "zod";
import { messageOf, SidecarError } from "./errors.js";
import { readTextFile } from "./text-file.js";

type KeyPath = readonly PropertyKey[];

/** Text copied from a web page often has these where it seems to have spaces. */
const ODD_SPACE = /[^\S \t]|\p{Cf}/u;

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
    saved: string,
  ) {
    // The parser does not end a line at a lone CR, so a first comment would swallow the whole file.
    const text = saved.replace(/\r\n?/g, "\n");
    this.document = parseDocument(text, { lineCounter: this.lines, prettyErrors: false, merge: true });
    // A tag that we do not know, such as !env, is only a warning to the parser, which then drops it.
    const error = this.document.errors[0] ?? this.document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
    if (error) {
      const { line } = this.lines.linePos(error.pos[0]);
      throw new SidecarError("invalid_config", `${path}:${line}: ${explain(error, text.split("\n")[line - 1] ?? "")}`);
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
    const result = schema.safeParse(value, { error: explainType });
    if (result.success) return result.data;
    const problems = result.error.issues.flatMap((issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => this.describe([...issue.path, key], `unknown key${oddSpaceIn(key)}`))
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

function explain({ code, message }: YAMLError, line: string): string {
  if (line.startsWith("```")) return "this is a Markdown fence, not YAML. Remove it";
  if (/^ *\t/.test(line)) return "Tabs cannot indent YAML. Use spaces";
  if (ODD_SPACE.test(line)) return `${message}. The line holds a no-break space or an invisible character`;
  if (code === "MULTIPLE_DOCS") return "a second document starts here. Keep one, and remove this ---";
  if (code === "BAD_DQ_ESCAPE") return `${message}. Put a pattern or a path with backslashes in single quotes`;
  return /[[{,][^"']*\$\{/.test(line) ? `${message}. Inside { } or [ ], put a variable in quotes` : message;
}

const explainType: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== "invalid_type") return undefined;
  if (issue.input === undefined) return "not set";
  if (issue.expected === "boolean") return "expected true or false, without quotes";
  if (issue.expected === "number") return "expected a number such as 30 or 0.4, without quotes";
  if (issue.expected === "array") return "expected a list, such as [a, b]";
  if (issue.expected === "object") return "expected settings, each written as `key: value` with a space";
  return issue.expected === "string" && typeof issue.input !== "object" ? "expected text; put it in quotes" : undefined;
};

function oddSpaceIn(key: string): string {
  return ODD_SPACE.test(key) ? ", which holds a no-break space or an invisible character. Type it again" : "";
}

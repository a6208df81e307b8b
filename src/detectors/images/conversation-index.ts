const WORD = /[\p{L}\p{N}]+/gu;
const WEB_ADDRESS = /\/\/[^\s"'`<>\\]+/g;
const CLOSING = ".,;:!?)]*";

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** What a request held, indexed once so that each image costs only its own length. */
export class ConversationIndex {
  private readonly addresses = new Set<string>();
  private words: Set<string> | undefined;

  constructor(private readonly texts: readonly string[]) {
    for (const text of texts) {
      for (const [address] of text.replaceAll("\\/", "/").replaceAll("&amp;", "&").matchAll(WEB_ADDRESS)) {
        // In `[![build](first)](second).` neither address is the whole word.
        for (const part of address.split(/\)\]\(https?:|\]\(https?:/)) this.addAddress(part);
      }
    }
  }

  private addAddress(address: string): void {
    this.addresses.add(address);
    for (let end = address.length; end > address.length - 6 && CLOSING.includes(address.charAt(end - 1)) && end > 0; ) {
      this.addresses.add(address.slice(0, --end));
    }
  }

  hasAddress(url: string): boolean {
    return this.addresses.has(url.slice(url.indexOf("//")));
  }

  /** Whether the request held this word, or these two in a row, in any case. */
  has(word: string, next?: string): boolean {
    this.words ??= new Set(
      this.texts.flatMap((text) =>
        wordsOf(text.toLowerCase()).flatMap((one, at, all) => [one, `${one} ${all[at + 1]}`]),
      ),
    );
    return this.words.has((next === undefined ? word : `${word} ${next}`).toLowerCase());
  }
}

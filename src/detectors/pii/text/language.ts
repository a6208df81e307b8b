import { ENGLISH, FUNCTION_WORD } from "../words/flags.js";

const MOST = 8;
const FOREIGN_FROM = 3;

/**
 * Tells from the last few lower-case words whether the text is English. Only there does the word list know enough
 * for an unknown word to suggest a name.
 */
export class Language {
  private strangeness = 0;

  get isEnglish(): boolean {
    return this.strangeness < FOREIGN_FROM;
  }

  passWord(flags: number, length: number): void {
    if (flags & ENGLISH) this.strangeness >>= 2;
    else if (this.strangeness < MOST && (flags === 0 || (flags & FUNCTION_WORD && length > 2))) this.strangeness++;
  }
}

interface Closable {
  close(): Promise<void> | void;
}

/** Closes parts in the reverse of the order in which they were opened. */
export class Closables {
  private readonly opened: Closable[] = [];
  private closing: Promise<void> | undefined;

  /** Runs `open`, and closes what it had opened if it fails half way. */
  static async build<Built>(
    open: (closables: Closables) => Promise<Built>,
  ): Promise<Built & { close(): Promise<void> }> {
    const closables = new Closables();
    try {
      return { ...(await open(closables)), close: () => closables.close() };
    } catch (error) {
      await closables.close();
      throw error;
    }
  }

  add<Part extends Closable>(part: Part): Part {
    this.opened.push(part);
    return part;
  }

  close(): Promise<void> {
    this.closing ??= (async () => {
      for (const part of this.opened.toReversed()) await part.close();
    })();
    return this.closing;
  }
}

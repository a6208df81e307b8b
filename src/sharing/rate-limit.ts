/** A token bucket for each peer, which holds a minute's worth. One large message may overdraw it. */
export class RateLimit {
  private readonly buckets = new Map<string, { readonly tokens: number; readonly at: number }>();

  constructor(private readonly perMinute: number) {}

  allows(peer: string): boolean {
    return this.tokensOf(peer) >= 1;
  }

  spend(peer: string, tokens: number): void {
    this.buckets.set(peer, { tokens: this.tokensOf(peer) - tokens, at: performance.now() });
  }

  private tokensOf(peer: string): number {
    const bucket = this.buckets.get(peer);
    if (!bucket) return this.perMinute;
    return Math.min(this.perMinute, bucket.tokens + ((performance.now() - bucket.at) * this.perMinute) / 60_000);
  }
}

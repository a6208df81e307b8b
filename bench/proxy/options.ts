import type { Gateway } from "./gateways.ts";
import type { Pair } from "./traffic.ts";

export interface Options {
  readonly data?: string;
  readonly longestAnswer?: number;
  readonly seconds: number;
  readonly portkey?: string;
  readonly litellm?: string;
  readonly presidio?: string;
  readonly deberta?: string;
  readonly postgres?: string;
  readonly minutes: number;
}

/** What every benchmark of the proxy starts from. */
export interface Bench {
  readonly options: Options;
  readonly provider: Gateway;
  readonly pairs: readonly Pair[];
}

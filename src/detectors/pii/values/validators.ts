import { createRequire } from "node:module";
import type { Validator } from "stdnum/lib/cjs/types.js";

// Loaded on first use, and stdnum a module at a time: all of it takes 160 ms.
const require = createRequire(import.meta.url);

function lazy<Module>(name: string): () => Module {
  let loaded: Module | undefined;
  return () => {
    loaded ??= require(name) as Module;
    return loaded;
  };
}

export type Check = (compact: string) => boolean;

export const checksums = lazy<typeof import("stdnum/lib/cjs/util/checksum.js")>("stdnum/lib/cjs/util/checksum.js");
export const ibanTools = lazy<typeof import("ibantools")>("ibantools");
export const phoneNumbers = lazy<typeof import("libphonenumber-js/min")>("libphonenumber-js/min");

export function stdnum(name: string): Check {
  const validator = lazy<Validator>(`stdnum/lib/cjs/${name}.js`);
  return (compact) => validator().validate(compact).isValid;
}

export const luhn: Check = (digits) => checksums().luhnChecksumValidate(digits);

export function weightedSum(value: string, weights: number[], modulus: number): number {
  return checksums().weightedSum(value, { weights, modulus, alphabet: "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" });
}

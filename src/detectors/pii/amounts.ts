import type { Finding } from "../../base/finding.js";

const NUMBER = "\\d{1,15}(?:[,.' \\u00a0]\\d{3}){0,5}(?:[.,]\\d{1,8})?(?: ?(?:k|m|bn|thousand|million|billion)\\b)?";
const CODES = "USD|EUR|GBP|JPY|CNY|RMB|INR|BRL|AUD|CAD|CHF|PLN|SEK|NOK|DKK|RUB|MXN|BTC|ETH|USDT";
const WORDS = "dollars?|euros?|pounds?|yen|yuan|rupees?|reais|pesos?|francs?|cents?|bucks|bitcoins?|zł|kr|руб|元|円";
const AMOUNT = new RegExp(
  `(?:(?:US|[RAC])?\\p{Sc}|\\b(?:${CODES}|Rs\\.?)) ?${NUMBER}(?: (?:${CODES})\\b)?|\\b${NUMBER} ?(?:\\p{Sc}|(?:${CODES}|${WORDS})(?![a-z]))`,
  "giu",
);

export function findAmounts(text: string): Finding[] {
  return Array.from(text.matchAll(AMOUNT), ({ 0: amount, index }) => ({
    kind: "pii",
    rule: "AMOUNT",
    start: index,
    end: index + amount.length,
    score: 1,
  }));
}

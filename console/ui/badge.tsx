import type { Tone } from "../words.js";

export interface BadgeProps {
  readonly label: string;
  readonly tone: Tone;
}

export function Badge({ label, tone }: BadgeProps) {
  return <span class={`badge ${tone}`}>{label}</span>;
}

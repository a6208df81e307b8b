import type { ComponentChildren } from "preact";
import type { Tone } from "../words.js";
import { Icon } from "./icon.js";

export function Notice({ tone, title, children }: { tone: Tone; title: string; children: ComponentChildren }) {
  return (
    <div class={`notice ${tone}`} role={tone === "blocked" ? "alert" : "status"}>
      <Icon name="alert" />
      <div>
        <strong>{title}</strong>
        <div>{children}</div>
      </div>
    </div>
  );
}

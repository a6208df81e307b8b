import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** Its contents are not built until it is opened, as some run to hundreds of rows. */
export function Disclosure({ summary, children }: { summary: string; children: ComponentChildren }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}

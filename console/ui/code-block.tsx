import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

const CONFIRMATION_MS = 2_500;

/** Text that may be long. It scrolls, so the keyboard has to be able to reach it. */
export function TextBox({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari does not focus a scrolling box by itself.
    <section class="text-box" tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}

export function CodeBlock({ title, hint, code }: { title: string; hint?: ComponentChildren; code: string }) {
  const block = useRef<HTMLPreElement>(null);
  const [message, setMessage] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setMessage(undefined), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [message]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(code);
      setMessage("Copied");
    } catch {
      // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      setMessage("Selected: press Ctrl+C");
    }
  }

  return (
    <div class="stack tight">
      <div class="heading">
        <div>
          <h3>{title}</h3>
          {hint && <p class="hint">{hint}</p>}
        </div>
        <div class="row">
          <span class="hint" role="status">
            {message}
          </span>
          <button type="button" class="button small" aria-label={`Copy ${title}`} onClick={copy}>
            Copy
          </button>
        </div>
      </div>
      <TextBox label={title}>
        <pre ref={block}>{code}</pre>
      </TextBox>
    </div>
  );
}

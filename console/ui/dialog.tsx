import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.js";

interface DialogProps {
  readonly title: string;
  readonly kind: "drawer" | "question";
  readonly children: ComponentChildren;
  onClose(): void;
}

/** Open for as long as it is rendered. The browser keeps focus inside, closes it on Escape and hands focus back. */
export function Dialog({ title, kind, children, onClose }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.addEventListener("close", onClose);
    return () => {
      element?.removeEventListener("close", onClose);
      element?.close();
    };
  }, []);
  return (
    <dialog ref={dialog} class={kind} aria-labelledby={id} closedby="any">
      <div class="stack">
        <div class="heading">
          <h2 id={id}>{title}</h2>
          <button type="button" class="button icon-only" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}

import { useId } from "preact/hooks";

interface SelectProps {
  readonly label: string;
  readonly value: string | null | undefined;
  readonly options: readonly (readonly [value: string, label: string])[];
  /** Keeps the label for screen readers only, where the choices speak for themselves. */
  readonly unlabelled?: boolean;
  onChange(value: string): void;
}

export function Select({ label, value, options, unlabelled, onChange }: SelectProps) {
  const id = useId();
  // A link may name an app or a rule that has not been seen lately.
  const unlisted = value && !options.some(([listed]) => listed === value) ? [[value, value] as const] : [];
  return (
    <div class="field">
      <label for={id} class={unlabelled ? "unseen" : undefined}>
        {label}
      </label>
      <select id={id} value={value ?? ""} onChange={(event) => onChange(event.currentTarget.value)}>
        {[...options, ...unlisted].map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

// Form controls with their labels.

import type { JSX } from "preact";
import { useCallback, useId } from "preact/hooks";
import { MOST_WHOLE } from "../state/schemas";

interface Props<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T extends string>(props: Props<T> & { options: [value: T, label: string][] }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select id={id} value={props.value} onChange={(event) => props.onChange(event.currentTarget.value as T)}>
        {props.options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Check({ label, help, value, onChange }: Props<boolean> & { help?: string }): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>
        {label} {help && <small>{help}</small>}
      </span>
    </label>
  );
}

/** The field reports its text only once the user has finished. Until then, a redraw leaves their typing alone. */
export function TextField({ label, value, onChange, example }: Props<string> & { example?: string }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        ref={useShown(value)}
        placeholder={example}
        autocapitalize="off"
        spellcheck={false}
        onChange={(event) => onChange(event.currentTarget.value.trim())}
      />
    </label>
  );
}

export function WholeField(props: Props<number | undefined> & { least: number; example?: string }): JSX.Element {
  return (
    <label class="field whole">
      <span>{props.label}</span>
      <input
        ref={useShown(String(props.value ?? ""))}
        type="number"
        inputMode="numeric"
        min={props.least}
        max={MOST_WHOLE}
        placeholder={props.example}
        onChange={({ currentTarget: input }) => {
          if (input.reportValidity()) props.onChange(input.value ? input.valueAsNumber : undefined);
        }}
      />
    </label>
  );
}

/** Puts a value in an input whenever that value changes. */
function useShown(value: string): (input: HTMLInputElement | null) => void {
  return useCallback(
    (input) => {
      if (input) input.value = value;
    },
    [value],
  );
}

export function TextArea({ label, value, onChange, example }: Props<string> & { example?: string }): JSX.Element {
  const id = useId();
  return (
    <div class="field wide">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        rows={3}
        value={value}
        placeholder={example}
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}

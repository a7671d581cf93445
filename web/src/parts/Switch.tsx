import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<Choice extends string> {
  label: string;
  value: Choice;
  choices: Partial<Record<Choice, ComponentChildren>>;
  onChange: (choice: Choice) => void;
}

/** Radio buttons, drawn as one bar. */
export function Switch<Choice extends string>({ label, value, choices, onChange }: Props<Choice>) {
  const name = useId();
  return (
    <div class="switch" role="radiogroup" aria-label={label}>
      {(Object.keys(choices) as Choice[]).map((choice) => (
        <label key={choice}>
          <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
          <span>{choices[choice]}</span>
        </label>
      ))}
    </div>
  );
}

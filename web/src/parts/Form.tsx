// Inputs, with each refusal beside the field at fault.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useId } from "preact/hooks";

import type { Work } from "../engine/useWork.ts";
import { sentence } from "../text.ts";
import { Status } from "./Status.tsx";

const FaultContext = createContext<{ field?: string; detail?: string }>({});

interface FormProps {
  work: Pick<Work<unknown, unknown>, "state" | "cancel" | "again">;
  /** The field for each JSON pointer, and for whatever lies inside that. */
  faults: Record<string, string>;
  presets: [title: string, link: string][];
  children: ComponentChildren;
}

export function Form({ work, faults, presets, children }: FormProps) {
  const problem = work.state.is === "refused" ? work.state.problem : undefined;
  const holders = Object.keys(faults).filter((pointer) => `${problem?.pointer}/`.startsWith(`${pointer}/`));
  const field = faults[holders.sort().at(-1) ?? ""];
  return (
    <section class="form" aria-label="Inputs">
      <nav class="presets" aria-label="Examples">
        <span>Try</span>
        {presets.map(([title, link]) => (
          <a href={link}>{title}</a>
        ))}
      </nav>
      <div class="fields">
        <FaultContext.Provider value={{ field, detail: problem?.detail }}>{children}</FaultContext.Provider>
      </div>
      <Status work={work} isExplained={field !== undefined} />
    </section>
  );
}

interface FieldProps {
  name: string;
  label: ComponentChildren;
  value: string;
  onChange: (changes: Record<string, string>) => void;
  /** Makes it a menu: the text for each value. */
  choices?: Record<string, string>;
  kind?: "narrow" | "wide" | "lines";
}

export function Field({ name, label, value, onChange, choices, kind }: FieldProps) {
  const [id, fault] = [useId(), useContext(FaultContext)];
  const detail = fault.field === name ? fault.detail : undefined;
  const shared = {
    id,
    name,
    value,
    "aria-invalid": detail !== undefined,
    "aria-describedby": detail && `${id}-fault`,
    onInput: (event: { currentTarget: { value: string } }) => onChange({ [name]: event.currentTarget.value }),
  };
  const typed = { ...shared, spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;
  // A link may hold a value that the menu does not, and the menu must not show another.
  const options = choices && { ...(!Object.hasOwn(choices, value) && { [value]: value }), ...choices };
  return (
    <div class={`field ${kind ?? (choices ? "menu" : "")}`}>
      <label for={id}>{label}</label>
      {options ? (
        <select {...shared}>
          {Object.entries(options).map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text}
            </option>
          ))}
        </select>
      ) : kind === "lines" ? (
        <textarea {...typed} rows={6} wrap="off" />
      ) : (
        <input {...typed} type="text" />
      )}
      {detail && (
        <p class="fault" id={`${id}-fault`} role="alert">
          {sentence(detail)}
        </p>
      )}
    </div>
  );
}

// Inputs, with each refusal beside the field at fault.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useState } from "preact/hooks";

import type { Controls } from "../engine/useWork.ts";
import { plainWords } from "../words.ts";
import { Status } from "./Status.tsx";
import { useIsNarrow } from "./useWidth.ts";

const FaultContext = createContext<{ field?: string; detail?: string }>({});

interface FormProps {
  work: Controls;
  /** The field for each JSON pointer, and for whatever lies inside that. */
  faults: Record<string, string>;
  presets?: Preset[];
  /** On a phone, the fields wait behind a button, so that the picture is on the first screen. */
  canFold?: boolean;
  /** Where a page has several. */
  label?: string;
  children: ComponentChildren;
}

export type Preset = [title: string, link: string];

export function Form({ work, faults, presets, canFold, label = "Inputs", children }: FormProps) {
  const problem = work.state.is === "refused" ? work.state.problem : undefined;
  const holders = Object.keys(faults).filter((pointer) => `${problem?.pointer}/`.startsWith(`${pointer}/`));
  const field = faults[holders.sort().at(-1) ?? ""];
  const isNarrow = useIsNarrow();
  const [isUnfolded, setUnfolded] = useState(false);
  const hasFold = isNarrow && canFold;
  const isShown = !hasFold || isUnfolded || field !== undefined;
  const isQuiet = work.state.is === "example" || work.state.is === "done";
  return (
    <section class="form" aria-label={label}>
      <div class="presets">
        {presets && <Presets presets={presets} />}
        {hasFold && (
          <button type="button" class="fold" aria-expanded={isShown} onClick={() => setUnfolded(!isShown)}>
            Your own
          </button>
        )}
      </div>
      <div class="fields" hidden={!isShown} onFocusIn={() => setUnfolded(true)}>
        <FaultContext.Provider value={{ field, detail: problem && plainWords(problem) }}>
          {children}
        </FaultContext.Provider>
      </div>
      {(isShown || !isQuiet) && <Status work={work} isExplained={field !== undefined} />}
    </section>
  );
}

export function Presets({ presets }: { presets: Preset[] }) {
  return useIsNarrow() ? <PresetMenu presets={presets} /> : <PresetLinks presets={presets} />;
}

function PresetLinks({ presets }: { presets: Preset[] }) {
  return (
    <nav aria-label="Examples">
      <span>Try</span>
      {presets.map(([title, link]) => (
        <a href={link}>{title}</a>
      ))}
    </nav>
  );
}

function PresetMenu({ presets }: { presets: Preset[] }) {
  const open = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    location.hash = currentTarget.value;
    currentTarget.value = "";
  };
  return (
    <select aria-label="Examples" onChange={open}>
      <option value="" hidden>
        Try an example…
      </option>
      {presets.map(([title, link]) => (
        <option value={link}>{title}</option>
      ))}
    </select>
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
  rows?: number;
  /** Whether a long line goes on below, and not out of sight. */
  wraps?: boolean;
  placeholder?: string;
  /** What to know of a value that is not at fault. */
  note?: string;
  /** The value on paper. Without it a box of lines is not printed, since it may hold a private key. */
  printed?: string;
}

export function Field(props: FieldProps) {
  const { name, label, value, onChange, choices, kind, rows = 6, wraps, placeholder, note } = props;
  const [id, fault] = [useId(), useContext(FaultContext)];
  const detail = fault.field === name ? fault.detail : undefined;
  const shared = {
    id,
    name,
    value,
    "aria-invalid": detail !== undefined,
    "aria-describedby": (detail ?? note) && `${id}-words`,
    onInput: (event: { currentTarget: { value: string } }) => onChange({ [name]: event.currentTarget.value }),
  };
  const typed = { ...shared, placeholder, spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;
  // A link may hold a value that the menu does not, and the menu must not show another.
  const options = choices && { ...(!Object.hasOwn(choices, value) && { [value]: value }), ...choices };
  const printed = props.printed ?? options?.[value] ?? (kind === "lines" ? "" : value);
  return (
    <div class={`field ${kind ?? (choices ? "menu" : "")}`} data-printed={printed || undefined}>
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
        <textarea {...typed} rows={rows} wrap={wraps ? "soft" : "off"} />
      ) : (
        <input {...typed} type="text" />
      )}
      {detail && (
        <p class="fault" id={`${id}-words`} role="alert">
          {detail}
        </p>
      )}
      {!detail && note && (
        <p class="note" id={`${id}-words`} role="status">
          {note}
        </p>
      )}
    </div>
  );
}

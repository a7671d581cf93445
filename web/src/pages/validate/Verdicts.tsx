import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { Field } from "../../parts/Form.tsx";
import { Num } from "../../parts/maths.tsx";
import { saveCsv, saveJson } from "../../save.ts";
import { counted, listed, sentence } from "../../text.ts";

const PAGE = 25;
/** A shorter search is for a line, and would be part of many keys by chance. */
const SHORTEST_PART = 7;
const COLUMNS = [
  "line",
  "pointer",
  "key",
  "valid",
  "reason",
  "detail",
  "warnings",
  "hint",
  "label",
  "params",
  "encoding",
];
/** What a saved file says of a row with no verdict. */
const UNCHECKED = { valid: null, detail: "not checked" };

type Judgement = {
  valid: boolean;
  reason?: string;
  detail?: string;
};

/** The core itself does not check some keys, such as RSA's. */
const outcomeOf = (verdict?: Judgement) => (verdict?.reason === "not_checked" ? undefined : verdict?.valid);

interface Props<Verdict> {
  noun: "key" | "signature";
  /** The parameter sets of the entries, where the form does not show them. */
  sets?: string[];
  /** What a saved file says of every row. */
  common?: Record<string, string>;
  /** A row has its `key` only if that reads as a public key. With neither that nor a verdict, a link withheld it. */
  rows: { line: number; pointer?: string; label?: string; params?: string; key?: string; verdict?: Verdict }[];
  /** What there is to say besides the reason. */
  remark: (verdict: Verdict) => ComponentChildren;
  selection?: { index: number; onChange: (index: number) => void };
  /** What stands inside the selected row. */
  details?: ComponentChildren;
}

export function Verdicts<Verdict extends Judgement>({
  noun,
  sets = [],
  common,
  rows,
  remark,
  selection,
  details,
}: Props<Verdict>) {
  const [most, setMost] = useState(PAGE);
  const total = (valid?: boolean) => rows.filter(({ verdict }) => outcomeOf(verdict) === valid).length;
  const [valid, invalid, unchecked] = [total(true), total(false), total(undefined)];
  const [sought, setSought] = useState("");
  const words = rows.length > PAGE ? sought.trim().toLowerCase() : "";
  const ordered = rows
    .map((row, index) => ({ ...row, index }))
    .filter(
      ({ line, key = "", label = "" }) =>
        String(line) === words.replace(/^line\s*|,/g, "") ||
        label.toLowerCase().includes(words) ||
        (words.length >= SHORTEST_PART ? key.includes(words) : key === words),
    );
  // In a long list, a bad entry must not hide past the end.
  const rank = (verdict?: Verdict) => (outcomeOf(verdict) === undefined ? 1 : verdict?.valid ? 2 : 0);
  if (rows.length > PAGE) ordered.sort((a, b) => rank(a.verdict) - rank(b.verdict));
  const records = () =>
    rows.map(({ line, pointer, label, params, key, verdict }) => ({
      line,
      pointer,
      label,
      params,
      ...common,
      key,
      ...(verdict ?? UNCHECKED),
    }));
  return (
    <section aria-label="Verdicts" class="verdicts">
      <div class="tools">
        <p class="verdict" role="status">
          {counted(rows.length, noun)}
          {sets.length > 0 && ` of ${listed(sets)}`}:{" "}
          <b class={valid > 0 ? "yes" : ""}>{valid.toLocaleString("en")} valid</b>,{" "}
          <b class={invalid > 0 ? "no" : ""}>{invalid.toLocaleString("en")} invalid</b>
          {rows.length > PAGE && invalid > 0 && ", listed first"}
          {unchecked > 0 && (
            <>
              , and <b class="unsure">{unchecked.toLocaleString("en")} not checked</b>
            </>
          )}
          .
        </p>
        <div class="saves">
          <button type="button" class="plain" onClick={() => saveCsv("verdicts", COLUMNS, records())}>
            Save CSV
          </button>
          <button type="button" class="plain" onClick={() => saveJson("verdicts", records())}>
            Save JSON
          </button>
        </div>
      </div>
      {rows.length > PAGE && (
        <Field
          name="sought"
          label="Find a line, a label or a part of a key"
          value={sought}
          note={ordered.length === 0 ? "No entry fits." : undefined}
          onChange={({ sought = "" }) => setSought(sought)}
        />
      )}
      <ul>
        {ordered.slice(0, most).map(({ line, pointer, label, key, verdict, index }) => (
          <li key={index} class={index === selection?.index ? "selected" : ""}>
            {selection ? (
              <label class="line">
                <input
                  type="radio"
                  name="key"
                  checked={index === selection.index}
                  onChange={() => selection.onChange(index)}
                />{" "}
                Line {line}
              </label>
            ) : (
              <span class="line">Line {line}</span>
            )}
            <span class="key">
              {pointer ? <code>{pointer}</code> : key && <Num value={key} most={21} />}
              {label && <small> {label}</small>}
            </span>
            {verdict && outcomeOf(verdict) !== undefined ? (
              <>
                <b class={verdict.valid ? "yes" : "no"}>{verdict.valid ? "Valid" : "Invalid"}</b>
                <p>
                  {!verdict.valid && (
                    <>
                      <code>{verdict.reason}</code> {sentence(verdict.detail ?? "")}
                    </>
                  )}
                  {remark(verdict)}
                </p>
              </>
            ) : (
              <>
                <b class="unsure">Not checked</b>
                <p>
                  {verdict
                    ? sentence(verdict.detail ?? "")
                    : key
                      ? "The run ended before this entry."
                      : "The link leaves out this entry."}
                </p>
              </>
            )}
            {index === selection?.index && details}
          </li>
        ))}
      </ul>
      {most < ordered.length && (
        <button type="button" class="plain" onClick={() => setMost(most + 10 * PAGE)}>
          Show more of the {counted(ordered.length - most, "other")}
        </button>
      )}
    </section>
  );
}

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { Num } from "../../parts/maths.tsx";
import { saveCsv, saveJson } from "../../save.ts";
import { counted } from "../../text.ts";
import { inPageWords } from "../../words.ts";

const PAGE = 25;
const COLUMNS = ["line", "pointer", "key", "valid", "reason", "detail", "warnings"];

type Judgement = {
  valid: boolean;
  reason?: string;
  detail?: string;
};

interface Props<Verdict> {
  noun: "key" | "signature";
  /** A row has its `key` only if that is known to be public. */
  rows: { line: number; pointer?: string; key?: string; verdict: Verdict }[];
  /** What there is to say besides the reason. */
  remark: (verdict: Verdict) => ComponentChildren;
  selection?: { index: number; onChange: (index: number) => void };
}

export function Verdicts<Verdict extends Judgement>({ noun, rows, remark, selection }: Props<Verdict>) {
  const [most, setMost] = useState(PAGE);
  const invalid = rows.filter(({ verdict }) => !verdict.valid).length;
  const listed = rows.map((row, index) => ({ ...row, index }));
  // In a long list, a bad entry must not hide past the end.
  if (rows.length > PAGE) listed.sort((a, b) => Number(a.verdict.valid) - Number(b.verdict.valid));
  const records = () => rows.map(({ line, pointer, key, verdict }) => ({ line, pointer, key, ...verdict }));
  return (
    <section aria-label="Verdicts" class="verdicts">
      <div class="tools">
        <p class="verdict" role="status">
          {counted(rows.length, noun)}:{" "}
          <b class={invalid < rows.length ? "yes" : ""}>{(rows.length - invalid).toLocaleString("en")} valid</b>,{" "}
          <b class={invalid > 0 ? "no" : ""}>{invalid.toLocaleString("en")} invalid</b>
          {rows.length > PAGE && invalid > 0 && ", listed first"}.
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
      <ul>
        {listed.slice(0, most).map(({ line, pointer, key, verdict, index }) => (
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
            <span class="key">{pointer ? <code>{pointer}</code> : key && <Num value={key} most={21} />}</span>
            <b class={verdict.valid ? "yes" : "no"}>{verdict.valid ? "Valid" : "Invalid"}</b>
            <p>
              {!verdict.valid && (
                <>
                  <code>{verdict.reason}</code> {inPageWords(verdict.detail ?? "")}
                </>
              )}
              {remark(verdict)}
            </p>
          </li>
        ))}
      </ul>
      {most < rows.length && (
        <button type="button" class="plain" onClick={() => setMost(most + 10 * PAGE)}>
          Show more of the {counted(rows.length - most, "other")}
        </button>
      )}
    </section>
  );
}

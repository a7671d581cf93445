import { useId, useState } from "preact/hooks";

import { type CurveValues, valuesOf } from "../curve.ts";
import type { AnswerOf } from "../engine/ask.ts";
import { Problem } from "../engine/problem.ts";
import { inBrowser } from "../engine/browser.ts";
import { plainWords } from "../words.ts";

/** Reads a curve's text in the browser. Only the curve goes on, since a file may hold a private key too. */
export function PastedCurve({ onRead }: { onRead: (values: CurveValues) => void }) {
  const id = useId();
  const [text, setText] = useState("");
  const [fault, setFault] = useState<string>();
  const read = () =>
    inBrowser("describe", { curve: text }, new AbortController().signal, () => {}).then(
      ({ answer }) => onRead(valuesOf(answer as AnswerOf<"describe">)),
      (failure: unknown) => setFault(failure instanceof Problem ? failure.detail : String(failure)),
    );
  return (
    <div class="field lines">
      <label for={id}>Sage’s or PARI’s text, EC PARAMETERS, an OID or JSON</label>
      <textarea
        id={id}
        name="pasted"
        rows={4}
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      {fault && (
        <p class="fault" role="alert">
          {plainWords({ detail: fault })}
        </p>
      )}
      <button type="button" class="action" onClick={read}>
        Use this curve
      </button>
    </div>
  );
}

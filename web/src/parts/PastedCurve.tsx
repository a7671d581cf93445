import { useId, useState } from "preact/hooks";

import type { AnswerOf } from "../engine/ask.ts";
import { Problem } from "../engine/problem.ts";
import { inBrowser } from "../engine/browser.ts";
import { linkTo } from "../link.ts";
import { listed, sentence } from "../text.ts";

export type ReadCurve = AnswerOf<"readCurve">;

export const readInBrowser = async (text: string) =>
  (await inBrowser("readCurve", text, new AbortController().signal, () => {})).answer as ReadCurve;

/**
 * Reads a curve's text in the browser. Only the curve goes on, since a file may hold a private key too.
 * Each use has a button, and may throw a `Problem`.
 */
export function PastedCurve({ uses }: { uses: Record<string, (curve: ReadCurve) => unknown> }) {
  const id = useId();
  const [text, setText] = useState("");
  const [fault, setFault] = useState<string>();
  const read = (use: (curve: ReadCurve) => unknown) =>
    readInBrowser(text)
      .then(use)
      .catch((failure: unknown) => setFault(failure instanceof Problem ? failure.detail : String(failure)));
  return (
    <div class="field lines">
      <label for={id}>Sage’s or PARI’s text, EC PARAMETERS, an OID or JSON</label>
      <textarea
        id={id}
        name="pasted"
        rows={4}
        spellcheck={false}
        // Otherwise a browser may keep the text on disk, to restore the tab.
        autocomplete="off"
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      {fault && (
        <p class="fault" role="alert">
          {sentence(fault)}
        </p>
      )}
      <div class="actions">
        {Object.entries(uses).map(([label, use]) => (
          <button type="button" class="action" onClick={() => read(use)}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}

/** What a pasted text held besides the curve, which a form has no field for. */
export function Unused({ curve: { hasClaims, misfit, unread, publicText } }: { curve: ReadCurve }) {
  if (!hasClaims && unread.length === 0) return null;
  return (
    <p class="unsure unused" role="status">
      {misfit} {unread.length > 0 && `Not read: ${listed(unread)}. `}
      {hasClaims && (
        <>
          This page takes only the equation, and does not check what else the text claims.{" "}
          <a href={linkTo("audit", { curve: publicText })}>Audit those claims</a>
        </>
      )}
    </p>
  );
}

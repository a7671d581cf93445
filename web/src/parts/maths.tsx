// Mathematics in running text.

import { type Pair, pairText, shortened, shortenedElement } from "../text.ts";
import { copy } from "./Notice.tsx";

/** A formula, with its letters in italics and its words upright. */
export function M({ children }: { children: string }) {
  const parts = children.split(/([A-Za-zℓ]+)/);
  return (
    <span class="formula">
      {parts.map((part, index) => (index % 2 === 1 && part.length < 3 ? <i>{part}</i> : part))}
    </span>
  );
}

export function Fp({ squared }: { squared?: boolean }) {
  return (
    <span class="formula">
      <b>F</b>
      <sub>
        <i>p</i>
        {squared && "²"}
      </sub>
    </span>
  );
}

/** A number, a key or an element of an extension. A long one is shortened, and copies itself whole. */
export function Num({ value, most }: { value: string | Pair; most?: number }) {
  const whole = typeof value === "string" ? value : pairText(value);
  const shown = /^\S+ \+ /.test(whole) ? shortenedElement(whole, most) : shortened(whole, most);
  if (shown === whole) return <span class="number">{whole.replace(/^-(?=\d+$)/, "−")}</span>;
  return (
    <button type="button" class="number" title={`Copy ${whole}`} data-whole={whole} onClick={() => copy(whole)}>
      <span>{shown.replace(/^-(?=\d)/, "−")}</span>
    </button>
  );
}

export function Certainty({ proven, error_log2 }: { proven: boolean; error_log2?: number }) {
  if (proven || error_log2 === undefined) return <>proven</>;
  return (
    <>
      with a chance of error of at most 2<sup>−{-error_log2}</sup>
    </>
  );
}

// Mathematics in running text.

import { type Pair, pairText, shortened } from "../text.ts";
import { useCopy } from "./useCopy.ts";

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

/** A number or an element of F_p². A long one is shortened, and copies itself whole. */
export function Num({ value, most }: { value: string | Pair; most?: number }) {
  const pair = typeof value === "string" ? [value] : value;
  const [whole, shown] = [pairText(pair), pairText(pair, (digits) => shortened(digits, most))];
  const [notice, copy] = useCopy();
  if (shown === whole) return <span class="number">{whole.replace(/^-(?=\d+$)/, "−")}</span>;
  return (
    <button type="button" class="number" title={`Copy ${whole}`} data-notice={notice} onClick={() => copy(whole)}>
      {shown.replace(/^-(?=\d)/, "−")}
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

import type { Output } from "isoscope";

import { Num } from "./maths.tsx";

/** A number as its prime factors, and the `rest` that is not factored. */
export function Factors({ factors, rest }: { factors: Output<"Factor">[]; rest: string }) {
  const parts = factors.map(({ prime, exponent }) => (
    <span>
      <Num value={prime} most={15} />
      {exponent > 1 && <sup>{exponent}</sup>}
    </span>
  ));
  if (rest !== "1" || parts.length === 0)
    parts.push(
      <span>
        <Num value={rest} most={15} />
        {rest !== "1" && <small> (unfactored)</small>}
      </span>,
    );
  return <>{parts.flatMap((part, index) => (index === 0 ? [part] : [" · ", part]))}</>;
}

// A curve as a form holds it.

import type { Input } from "isoscope";

/** `a` is also a named curve's name and a general one's five coefficients, and `b` is Edwards's d. */
export type CurveValues = Record<"model" | "p" | "a" | "b", string>;

export function curveOf({ model, p, a, b }: CurveValues): Input<"Curve"> {
  switch (model) {
    case "named":
      return a;
    case "montgomery":
      return { model, p, a };
    case "edwards":
      return { model, p, a, d: b };
    case "general":
      return { p, ainvs: a.replace(/^\s*\[(.*)\]\s*$/, "$1").split(",") };
    default:
      return { p, a, b };
  }
}

/** Which field answers for each part of the curve at `pointer`. */
export function curveFaults(pointer: string, suffix = ""): Record<string, string> {
  const [a, b] = [`a${suffix}`, `b${suffix}`];
  return { [pointer]: a, [`${pointer}/p`]: "p", [`${pointer}/b`]: b, [`${pointer}/d`]: b };
}

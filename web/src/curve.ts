// A curve as a form holds it.

import type { Input, Output } from "isoscope";

import type { Ask } from "./engine/ask.ts";

/** `a` is also a named curve's name and a general one's five coefficients, and `b` is Edwards's d. */
export type CurveValues = Record<"model" | "p" | "a" | "b", string> & FieldValues;
/** An extension of F_p has a degree, or a modulus of its own. */
type FieldValues = Record<"extension" | "modulus", string>;

export const PRIME_FIELD: FieldValues = { extension: "", modulus: "" };

export const MODELS = ["short", "montgomery", "edwards", "general", "named"];
export const CURVE_TEXT_FIELDS = ["p", "a", "b", "modulus", "a2", "b2"] as const;

/** The values of a form that its curve, or its pair of curves, does not use. */
export function unusedBy({ model, modulus }: CurveValues, isPair: boolean): string[] {
  const hasB = !["named", "montgomery", "general"].includes(model);
  const field = model === "named" ? ["p", "extension", "modulus"] : modulus ? ["extension"] : [];
  return [...field, ...(hasB ? [] : ["b", "b2"]), ...(isPair ? [] : ["a2", "b2"])];
}

export function curveOf({ model, p, a, b, extension, modulus }: CurveValues): Input<"Curve"> {
  const field = { p, ...(modulus ? { modulus } : extension && { extension }) };
  switch (model) {
    case "named":
      return a;
    case "montgomery":
      return { model, ...field, a };
    case "edwards":
      return { model, ...field, a, d: b };
    case "general":
      return { ...field, ainvs: a.replace(/^\s*\[(.*)\]\s*$/, "$1").split(",") };
    default:
      return { ...field, a, b };
  }
}

/** A point as a form holds it: x and y with a comma between them, or an encoding. */
export const pointOf = (text: string) =>
  text.includes(",") ? text.replace(/^\s*[([](.*)[)\]]\s*$/, "$1").split(",") : text.trim();

/** `listedAs` is the curve's name, if it was given as no more than that. */
export function valuesOf({ curve, listedAs }: { curve: Output<"Curve">; listedAs?: string }): CurveValues {
  if (typeof curve === "string" || "j" in curve || listedAs)
    return { model: "named", p: "", a: listedAs ?? "", b: "", ...PRIME_FIELD };
  const field = { p: curve.p, extension: "", modulus: curve.modulus ?? "" };
  if ("ainvs" in curve) return { model: "general", ...field, a: curve.ainvs.join(", "), b: "" };
  if (curve.model === "edwards") return { model: "edwards", ...field, a: curve.a ?? "1", b: curve.d };
  const { a, b = "1" } = curve;
  if (curve.model !== "montgomery") return { model: "short", ...field, a, b };
  // The form's Montgomery curve has b = 1.
  return b === "1"
    ? { model: "montgomery", ...field, a, b: "" }
    : { model: "general", ...field, a: `0, (${a})*(${b}), 0, (${b})^2, 0`, b: "" };
}

/** The curves for a script. One over an extension is as the core writes it, with its field's modulus. */
export function writtenOut(curves: Input<"Curve">[], ask: Ask): Promise<Input<"Curve">[]> {
  const isOverExtension = (curve: Input<"Curve">) =>
    typeof curve === "object" && "p" in curve && (curve.extension || curve.modulus);
  return Promise.all(
    curves.map(async (curve) => (isOverExtension(curve) ? (await ask("describe", { curve })).curve : curve)),
  );
}

/** The polynomial that defines a curve's field, if that is not F_p. */
export const modulusOf = (curve?: Output<"Curve">) => (typeof curve === "object" ? curve.modulus : undefined);

/** Which field answers for each part of the curve at `pointer`. */
export function curveFaults(pointer: string, suffix = ""): Record<string, string> {
  const [a, b] = [`a${suffix}`, `b${suffix}`];
  const parts = { p: "p", extension: "extension", modulus: "modulus", b, d: b };
  return {
    [pointer]: a,
    ...Object.fromEntries(Object.entries(parts).map(([part, name]) => [`${pointer}/${part}`, name])),
  };
}

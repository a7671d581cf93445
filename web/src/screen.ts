// Typed numbers, made fit to leave the page. The core reads them in the browser first, since a private key can be pasted
// into any field.

import type { Isoscope, IsoscopeError } from "isoscope";

import { type CurveValues, curveOf, unusedBy, valuesOf } from "./curve.ts";
import { Problem } from "./engine/problem.ts";

/** At most 80 bits in hex, which no real private key is as short as. */
const MOST_SHORT_DIGITS = 20;

/** Whether a text is too short to be a private key, as 2^255 - 19 is. */
export const isShort = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "").length <= MOST_SHORT_DIGITS;

/** Whether the core sees a private key in a text, by its label or its shape. A bare scalar has neither. */
export function isPrivateKey(isoscope: Isoscope, text: string): boolean {
  if (isShort(text)) return false;
  // The core warns of every scheme's private keys under any set, and this set's keys are too short to need a test.
  return isoscope.validate({ params: "toy-419", encoding: "le", key: text }).warnings.includes("private_key");
}

/** `texts` has the text at each JSON pointer. */
export function refusePrivateKeys(isoscope: Isoscope, texts: Record<string, string>): void {
  for (const [pointer, text] of Object.entries(texts)) {
    // Numbers such as P-256's p − 3 look like small exponents in hex, but no real key has so long a run of −1.
    if (/f{16}/i.test(text.replace(/[\s:]/g, "")) || !isPrivateKey(isoscope, text)) continue;
    const detail =
      "this has the shape of a private key, so it was not used or sent; if it is a public number, write it in decimal";
    throw new Problem("invalid_request", detail, pointer);
  }
}

/** Asks the core, and blames any refusal on the field at `pointer`. */
export function blamedOn<Answer>(pointer: string, ask: () => Answer): Answer {
  try {
    return ask();
  } catch (failure) {
    const { code, detail } = failure as IsoscopeError;
    throw new Problem(code, detail, pointer);
  }
}

/** A short text keeps its spelling. A long one goes on as the core wrote it. */
const spelling = (typed: string, written: () => string) => (isShort(typed) ? typed : written());

/** An element of F_p that the core has accepted. Every element is a j-invariant, and the core gives that back reduced. */
export const screenElement = (isoscope: Isoscope, p: string, element: string) =>
  spelling(element, () => isoscope.describe({ curve: { p, j: element } }).j_invariant);

export function screenCurve(isoscope: Isoscope, values: CurveValues): CurveValues {
  const { model, p, a, b, extension, modulus } = values;
  const hasB = !unusedBy(values, true).includes("b");
  refusePrivateKeys(isoscope, { "/curve/a": a, ...(hasB && { "/curve/b": b }) });
  const { curve, name, source } = isoscope.describe({ curve: curveOf(values) });
  if (model === "named") {
    if (!source) throw new Problem("invalid_request", "pick one of the named curves", "/curve");
    return valuesOf({ curve, listedAs: spelling(a, () => name ?? "") });
  }
  const written = valuesOf({ curve });
  // The core writes a list of two coefficients as a short curve.
  const writtenA = model === "general" && written.model === "short" ? `${written.a}, ${written.b}` : written.a;
  return {
    model,
    p: spelling(p, () => written.p),
    a: spelling(a, () => writtenA),
    b: hasB ? spelling(b, () => written.b) : "",
    extension: modulus ? "" : extension,
    modulus: spelling(modulus, () => written.modulus),
  };
}

type Pair = CurveValues & Record<"a2" | "b2", string>;

/** A form's curve, and its second one if that is in use. */
export function screenCurves(isoscope: Isoscope, { values, isPair }: { values: Pair; isPair: boolean }): Pair {
  const first = screenCurve(isoscope, values);
  if (!isPair) return { ...first, a2: "", b2: "" };
  try {
    const { a, b } = screenCurve(isoscope, { ...values, a: values.a2, b: values.b2 });
    return { ...first, a2: a, b2: b };
  } catch (failure) {
    const { code, detail, pointer } = failure as IsoscopeError;
    throw pointer ? new Problem(code, detail, pointer.replace(/^\/curve/, "/curves/1")) : failure;
  }
}

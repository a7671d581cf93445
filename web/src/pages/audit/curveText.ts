// Text as a curve. It is read in the browser, and only the curve and its claims go on, since a file may hold a private key too.

import type { Input, Isoscope } from "isoscope";

type Claimed = Pick<Input<"AuditRequest">, "curve" | "generator" | "subgroup_order" | "cofactor">;

const PUBLIC_BLOCKS = /-----BEGIN (EC PARAMETERS|PUBLIC KEY)-----[A-Za-z\d+/=\s]*-----END \1-----/g;

/** A text may also be a whole request, with its `curve` and claims. */
export function claimedIn(text: string): Claimed & { name?: string } {
  try {
    const { curve, generator, subgroup_order, cofactor, name } = JSON.parse(text);
    if (curve) return { curve, generator, subgroup_order, cofactor, name: typeof name === "string" ? name : undefined };
  } catch {
    // The core reads every other form.
  }
  return { curve: text };
}

export function readCurve(isoscope: Isoscope, text: string) {
  const given = claimedIn(text);
  const { curve, equation, source, note, ...described } = isoscope.describe({ curve: given.curve });
  const {
    name = described.name,
    generator = described.generator,
    subgroup_order = described.subgroup_order,
    cofactor = described.cofactor,
  } = given;
  // PEM goes on as it is: a compressed generator that is not on the curve has no other form, and the audit must see it.
  const whole = given.curve !== text ? undefined : source ? name : text.match(PUBLIC_BLOCKS)?.join("\n");
  return {
    name,
    equation,
    source,
    note,
    publicText: whole ?? JSON.stringify({ name, curve, generator, subgroup_order, cofactor }),
  };
}

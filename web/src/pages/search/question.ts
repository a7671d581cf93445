import type { Input } from "isoscope";

import type { Ask } from "../../engine/ask.ts";
import { Problem } from "../../engine/problem.ts";

export const OPENING = {
  family: "weierstrass",
  p: "2^127 - 1",
  a: "-3",
  from: "1",
  step: "1",
  cofactor: "1",
  twist: "1",
};
export type Inputs = typeof OPENING;
/** How far a search has got, as tally.ts writes it. */
export const UNSTARTED = { done: "", fallen: "", counted: "", time: "", found: "" };
export const NO_SEARCH = { family: "", p: "", a: "", from: "", step: "", cofactor: "", twist: "", ...UNSTARTED };

const VARIED: Record<string, Input<"Coefficient">> = { weierstrass: "b", montgomery: "a", edwards: "d" };

export function request({ family, p, a, from, step, cofactor, twist }: Inputs): Input<"SearchRequest"> {
  const curve = { model: family as Input<"Model">, p, ...(family !== "montgomery" && { a }) };
  return { curve, vary: VARIED[family] ?? "b", from, step, cofactor, ...(twist.trim() && { twist_cofactor: twist }) };
}

export type Plan = Awaited<ReturnType<typeof plan>>;

/** Checks a search without running it, and gives its range as numbers. */
export async function plan(inputs: Inputs, ask: Ask) {
  const digits = inputs.step.trim().replace("−", "-");
  if (!/^-?\d+$/.test(digits)) throw new Problem("invalid_request", "the step is a whole number, in digits", "/step");
  const { next, examined, expected } = await ask("search", { ...request(inputs), seconds: 0 });
  const { curve } = await ask("describe", { curve: { p: inputs.p, a: 0, b: 1 } });
  const step = BigInt(digits);
  const first = BigInt(next) - BigInt(examined) * step;
  return {
    expected,
    /** After this many values the curves repeat. */
    length: Number((curve as { p: string }).p),
    /** The request for `count` values, from the one at `index`. */
    part(index: number, count: number): Input<"SearchRequest"> {
      const valueAt = (index: number) => String(first + BigInt(index) * step);
      return { ...request(inputs), from: valueAt(index), to: valueAt(index + count - 1) };
    },
  };
}

/** A link can say anything, so the curve that it calls found is always searched again. */
export const confirm = (part: { request: string }, ask: Ask) =>
  ask("search", JSON.parse(part.request) as Input<"SearchRequest">);

import type { Output } from "isoscope";

import { PRIME_FIELD, curveOf, writtenOut } from "../../curve.ts";
import type { Ask, RequestOf } from "../../engine/ask.ts";
import type { Screen } from "../../engine/useScreenedWork.ts";

export const OPENING = {
  mode: "count",
  model: "short",
  p: "1000003",
  a: "2",
  b: "3",
  ...PRIME_FIELD,
  a2: "",
  b2: "",
  method: "sea",
};
export type Inputs = typeof OPENING;
export type Step = Output<"TraceStep">;

export function countRequest(inputs: Inputs): RequestOf<"count"> {
  return { curve: curveOf(inputs), method: (inputs.method || "auto") as "auto" };
}

export function compareRequest(inputs: Inputs): RequestOf<"isogenous"> {
  return { curves: [curveOf(inputs), curveOf({ ...inputs, a: inputs.a2, b: inputs.b2 })] };
}

export const screen: Screen<keyof Inputs> = async ({ inputs }, ask) => ({
  inputs: { ...inputs, ...(await ask("screenCurves", { values: inputs, isPair: inputs.mode === "compare" })) },
  secret: [],
});

export async function work(inputs: Inputs, ask: Ask) {
  const steps: Step[] = [];
  const listen = ({ step }: Output<"Progress">) => void (step && steps.push(step));
  const isPair = inputs.mode === "compare";
  const answer = isPair
    ? { comparison: await ask("isogenous", compareRequest(inputs)) }
    : { count: await ask("count", countRequest(inputs), listen) };
  const curves = await writtenOut(isPair ? compareRequest(inputs).curves : [curveOf(inputs)], ask);
  return { steps, curves, ...answer };
}

import type { Ask, RequestOf } from "../../engine/ask.ts";

export const OPENING = { p: "419", a: "158", x: "24", k: "419 + 1" };
export type Inputs = typeof OPENING;
export type Ladder = Awaited<ReturnType<typeof work>>;

export function request({ p, a, x, k }: Inputs): RequestOf<"ladder"> {
  return { curve: { model: "montgomery", p, a }, x, scalar: k };
}

export async function work(inputs: Inputs, ask: Ask) {
  const { x, steps, explanation } = await ask("ladder", { ...request(inputs), explain: true });
  if (!steps || !explanation) throw new Error("the ladder was not explained");
  return { result: x, steps, ...explanation };
}

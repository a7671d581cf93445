import { curveOf } from "../../curve.ts";
import type { Ask, RequestOf } from "../../engine/ask.ts";

export const OPENING = { model: "short", p: "761", a: "2", b: "39", method: "sutherland-general", vertices: "2000" };
export type Inputs = typeof OPENING;
export type Answers = Awaited<ReturnType<typeof work>>;

export function requests(inputs: Inputs): { walk: RequestOf<"walk">; volcano: RequestOf<"volcano"> } {
  const [curve, vertices] = [curveOf(inputs), inputs.vertices.trim()];
  // What is no number goes as it is, for the core to refuse.
  const max_vertices = (/^\d{1,15}$/.test(vertices) ? Number(vertices) : vertices) as number;
  return {
    walk: { curve, method: (inputs.method || "auto") as "auto", graph: true },
    volcano: { curve, ...(vertices && { max_vertices }) },
  };
}

export async function work(inputs: Inputs, ask: Ask) {
  const { walk, volcano } = requests(inputs);
  return { walk: await ask("walk", walk), volcano: await ask("volcano", volcano) };
}

import type { Input, Output } from "isoscope";

import { PRIME_FIELD, curveOf, modulusOf, writtenOut } from "../../curve.ts";
import type { Ask, RequestOf, Run } from "../../engine/ask.ts";
import { Problem } from "../../engine/problem.ts";
import type { Screen } from "../../engine/useScreenedWork.ts";
import { bitsOf } from "../../text.ts";

export const OPENING = {
  model: "short",
  p: "761",
  a: "2",
  b: "39",
  ...PRIME_FIELD,
  degree: "2",
  method: "sutherland-general",
  a2: "",
  b2: "",
  /** "yes" keeps a path to the degree that is drawn. */
  along: "",
  vertices: "2000",
};
export type Inputs = typeof OPENING;

export type Level = Output<"EndomorphismsAnswer"> & { level: number; invariants: string[] };

export interface Answers {
  volcano: Output<"VolcanoAnswer">;
  modulus?: string;
  degree: string;
  /** The curve, and the end of a path, for scripts. */
  curves: Input<"Curve">[];
  levels?: Level[];
  walk?: Output<"WalkAnswer">;
  path?: Output<"FindAnswer">;
}

/** The `method` that asks for a path to a second curve, and not for a walk. */
export const PATH = "path";
const PATH_SECONDS = 20;
/** Over a larger field, a count for each level would hold up the picture. */
const MOST_BITS_FOR_LEVELS = 40;

export const degreeOf = (inputs: Inputs) => inputs.degree || "2";

/** Sutherland's tests take 2-isogenies, from a curve over F_p. */
export const hasWalks = (inputs: Inputs) =>
  degreeOf(inputs) === "2" && (inputs.model === "named" || !(inputs.extension || inputs.modulus));

export function requests(inputs: Inputs): { [Route in "walk" | "volcano" | "find"]: RequestOf<Route> } {
  const [curve, vertices] = [curveOf(inputs), inputs.vertices.trim()];
  return {
    walk: { curve, method: (inputs.method || "auto") as "auto", graph: true },
    volcano: { curve, degree: degreeOf(inputs), ...(vertices && { max_vertices: Number(vertices) }) },
    find: {
      curves: [curve, curveOf({ ...inputs, a: inputs.a2, b: inputs.b2 })],
      ...(inputs.along && { degrees: [degreeOf(inputs)] }),
      seconds: PATH_SECONDS,
    },
  };
}

export const screen: Screen<keyof Inputs> = async ({ inputs }, ask) => {
  if (!/^\s*([1-9]\d{0,8})?\s*$/.test(inputs.vertices)) {
    throw new Problem("invalid_request", "this needs a whole number of curves, such as 500", "/max_vertices");
  }
  const curves = await ask("screenCurves", { values: inputs, isPair: inputs.method === PATH });
  return { inputs: { ...inputs, ...curves }, secret: [] };
};

/** The ring and the group of each level that is drawn, for an ordinary curve over a small prime field. */
async function levelsOf({ vertices }: Output<"VolcanoAnswer">, ask: Ask): Promise<Level[] | undefined> {
  const { curve: first } = vertices[0] ?? {};
  if (typeof first !== "object" || first.modulus || bitsOf(first.p) > MOST_BITS_FOR_LEVELS || Number(first.p) <= 3)
    return undefined;
  if ((await ask("supersingular", { curve: first })).supersingular) return undefined;
  const levels: Level[] = [];
  for (const [level, curve] of new Map(vertices.map(({ level, curve }) => [level, curve]))) {
    const { invariants } = await ask("group", { curve });
    levels.push({ level, invariants, ...(await ask("endomorphisms", { curve })) });
  }
  return levels.sort((a, b) => a.level - b.level);
}

export async function work(inputs: Inputs, ask: Ask, { soFar }: Run<Answers>): Promise<Answers> {
  const request = requests(inputs);
  const volcano = await ask("volcano", request.volcano);
  const curves = await writtenOut([request.volcano.curve], ask);
  const graph = {
    volcano,
    curves,
    levels: await levelsOf(volcano, ask),
    modulus: modulusOf(volcano.vertices[0]?.curve),
    degree: degreeOf(inputs),
  };
  soFar(graph);
  if (inputs.method === PATH)
    return { ...graph, path: await ask("find", request.find), curves: await writtenOut(request.find.curves, ask) };
  return !graph.modulus && hasWalks(inputs) ? { ...graph, walk: await ask("walk", request.walk) } : graph;
}

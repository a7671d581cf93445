// Which pictures an answer has, and the scene of each.

import { chain } from "./chain.ts";
import { mountain } from "./mountain.ts";
import type { Answers } from "./question.ts";
import { type Scene, at, decisiveWalks, ofElement } from "./scene.ts";
import { spiral } from "./spiral.ts";
import { floorless, mirror } from "./springs.ts";

export type View = "volcano" | "graph" | "walk" | "path";

export const stepCount = ({ walk, path }: Answers) => (walk ? decisiveWalks(walk)[0] : path?.steps)?.length ?? 0;

/** Whether the path can be drawn on the volcano, since it takes no other degree. */
export const keepsToVolcano = ({ path, degree, volcano }: Answers) =>
  !volcano.floorless && !!path?.steps?.every((step) => String(step.degree) === degree);

/** The first is the default. */
export function viewsOf(answers: Answers): View[] {
  const { walk, path } = answers;
  if (stepCount(answers) === 0) return walk?.graph ? ["graph", "volcano"] : ["volcano"];
  if (path) return keepsToVolcano(answers) ? ["volcano", "path"] : ["path", "volcano"];
  if (!walk?.supersingular) return ["volcano", "walk"];
  return walk.graph ? ["graph", "walk", "volcano"] : ["walk", "volcano"];
}

/** For a frame of this height over width. */
export function sceneOf(answers: Answers, view: View, aspect: number): Scene {
  const { volcano, walk, path } = answers;
  if (walk && view === "graph") return mirror(walk);
  if (walk && view === "walk") return spiral(walk);
  if (view === "path") return chain(at(volcano.vertices, 0), path?.steps ?? [], aspect);
  if (volcano.floorless) return floorless(volcano);
  const route = keepsToVolcano(answers) ? path?.steps?.map(({ j_invariant }) => ofElement(j_invariant).j) : undefined;
  return mountain(volcano, aspect, walk?.supersingular ? undefined : walk, route);
}

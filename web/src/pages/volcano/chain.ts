// A path of isogenies by itself, in rows that turn back as an ox ploughs.

import type { Output } from "isoscope";

import { type Scene, type Vertex, arc, at, ofElement } from "./scene.ts";

const STRIDE = 110;

export function chain(first: Output<"VolcanoVertex">, steps: Output<"FindStep">[], aspect: number): Scene {
  const curves = [first, ...steps];
  const columns = Math.ceil(Math.sqrt(curves.length / aspect));
  const vertices = curves.map(({ j_invariant, curve }, index): Vertex => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    return {
      ...ofElement(j_invariant),
      curve,
      x: STRIDE * (row % 2 === 0 ? column : columns - 1 - column),
      y: STRIDE * row,
      room: STRIDE,
      exits: [index - 1, index + 1].filter((to) => to in curves).map((to) => ({ to })),
    };
  });
  const edges = steps.map(({ degree }, from) => ({
    from,
    to: from + 1,
    degree,
    shape: arc(at(vertices, from), at(vertices, from + 1)),
  }));
  return { vertices, edges, bands: [], walks: [[...curves.keys()]], start: 0 };
}

// What the walks see of a graph too large to draw: their steps, coiled up, and the curves that they pass over.

import {
  type Point,
  type Scene,
  type Vertex,
  type WalkAnswer,
  at,
  decisiveWalks,
  edgesOf,
  ofElement,
  ofPair,
} from "./scene.ts";

/** The length of a step, and the distance between neighbouring coils. */
const [STRIDE, PITCH] = [44, 56];

export function spiral(answer: WalkAnswer): Scene {
  const vertices: Vertex[] = [{ ...ofElement(answer.j_invariant), x: 0, y: 0, room: STRIDE, exits: [] }];
  const attach = (from: number, j: string[], step: number, place: Point, room: number) => {
    at(vertices, from).exits.push({ to: vertices.length });
    return vertices.push({ ...ofPair(j), ...place, room, step, exits: [{ to: from }] }) - 1;
  };
  const arms = decisiveWalks(answer);
  const growth = (PITCH * arms.length) / (2 * Math.PI);
  const walks = arms.map((steps, arm) => {
    const polar = (radius: number, angle: number) => {
      const turned = angle + (2 * Math.PI * arm) / arms.length;
      return { x: 1.25 * radius * Math.cos(turned), y: radius * Math.sin(turned) };
    };
    const path = [0];
    let angle = STRIDE / growth;
    steps.forEach(({ j_invariant, passed_over }, index) => {
      const [from, before] = [at(path, index), angle];
      if (index > 0) angle += STRIDE / (growth * Math.hypot(1, angle));
      path.push(attach(from, j_invariant, index + 1, polar(growth * angle, angle), STRIDE));
      const aside =
        index === 0
          ? polar(PITCH * 0.4, before + Math.PI)
          : polar(growth * before + PITCH * 0.45, (2 * before + angle) / 3);
      if (passed_over) attach(from, passed_over, index + 1, aside, STRIDE / 2);
    });
    return path;
  });
  return { vertices, edges: edgesOf(vertices, 0), bands: [], walks, start: 0 };
}

// The whole supersingular graph. It has no levels, so springs lay it out; Frobenius is the mirror through its middle.

import {
  type SimulationNodeDatum,
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
} from "d3-force";

import { type Scene, type Vertex, type WalkAnswer, arc, at, decisiveWalks, edgesOf, isInFp } from "./scene.ts";

const [TICKS, ROOM] = [220, 40];

export function mirror(answer: WalkAnswer): Scene {
  const graph = answer.graph ?? [];
  const bodies = graph.map((): SimulationNodeDatum => ({}));
  const springs = graph.flatMap(({ neighbors }, source) =>
    neighbors.flatMap((target) => (source < target ? [{ source, target }] : [])),
  );
  const simulation = forceSimulation(bodies)
    .force("springs", forceLink(springs).distance(62).strength(0.4))
    .force("charge", forceManyBody().strength(-190))
    .force("room", forceCollide(ROOM / 2))
    .force("x", forceX().strength(0.015))
    .force("y", forceY().strength(0.07))
    .alphaDecay(1 - 0.001 ** (1 / TICKS))
    .stop();
  for (let tick = 0; tick < TICKS; tick++) {
    simulation.tick();
    graph.forEach(({ conjugate }, index) => {
      const [body, image] = [at(bodies, index), at(bodies, conjugate)];
      const [x, y] = [((body.x ?? 0) + (image.x ?? 0)) / 2, ((body.y ?? 0) - (image.y ?? 0)) / 2];
      Object.assign(body, { x, y });
      Object.assign(image, { x, y: -y });
    });
  }

  const vertices = graph.map(({ j_invariant, neighbors }, index): Vertex => {
    const { x = 0, y = 0 } = at(bodies, index);
    return { j: j_invariant, x, y, room: ROOM, exits: neighbors.map((to) => ({ to })) };
  });
  const edges = edgesOf(vertices, 11);
  // A straight edge along the mirror would run through the vertices between its ends.
  const spine = vertices.filter(({ j }) => isInFp(j));
  edges.forEach((edge, index) => {
    const [from, handle, , to] = edge.shape;
    const isBlocked = () => spine.some(({ x }) => (x - from.x) * (x - to.x) < 0);
    if (from.y === 0 && to.y === 0 && from !== to && isBlocked()) {
      edge.shape = arc(
        from,
        to,
        (index % 2 === 0 ? 1 : -1) * (12 + Math.abs(handle.y) + Math.abs(to.x - from.x) * 0.14),
      );
    }
  });
  const indices = new Map(vertices.map(({ j }, index) => [j.join(), index]));
  const start = indices.get(`${answer.j_invariant},0`) ?? 0;
  const walks = decisiveWalks(answer).map((steps) => [
    start,
    ...steps.map((step) => indices.get(step.j_invariant.join()) ?? start),
  ]);
  return { vertices, edges, bands: [], walks, start };
}

// Supersingular graphs. They have no levels, so springs lay them out.

import {
  type SimulationNodeDatum,
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
} from "d3-force";
import type { Output } from "isoscope";

import {
  type Scene,
  type Vertex,
  type WalkAnswer,
  arc,
  at,
  decisiveWalks,
  edgesOf,
  ofPair,
  verticesOf,
} from "./scene.ts";

const [MOST_TICKS, ROOM] = [220, 40];
/** Ticks times vertices, which keeps a large graph to about a second. */
const MOST_WORK = 150_000;

/** Places the vertices. With `conjugates`, Frobenius is a mirror through the middle. */
function settle(vertices: Vertex[], conjugates: number[] = []): void {
  const ticks = Math.min(MOST_TICKS, Math.ceil(MOST_WORK / vertices.length));
  const bodies = vertices.map((): SimulationNodeDatum => ({}));
  const springs = vertices.flatMap(({ exits }, source) =>
    exits.flatMap(({ to: target }) => (source < target ? [{ source, target }] : [])),
  );
  const simulation = forceSimulation(bodies)
    .force("springs", forceLink(springs).distance(62).strength(0.4))
    .force("charge", forceManyBody().strength(-190))
    .force("room", forceCollide(ROOM / 2))
    .force("x", forceX().strength(0.015))
    .force("y", forceY().strength(0.07))
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .stop();
  for (let tick = 0; tick < ticks; tick++) {
    simulation.tick();
    conjugates.forEach((conjugate, index) => {
      const [body, image] = [at(bodies, index), at(bodies, conjugate)];
      const [x, y] = [((body.x ?? 0) + (image.x ?? 0)) / 2, ((body.y ?? 0) - (image.y ?? 0)) / 2];
      Object.assign(body, { x, y });
      Object.assign(image, { x, y: -y });
    });
  }
  bodies.forEach(({ x = 0, y = 0 }, index) => Object.assign(at(vertices, index), { x, y, room: ROOM }));
}

/** The part of one that is near a curve over an extension. */
export function floorless(volcano: Output<"VolcanoAnswer">): Scene {
  const vertices = verticesOf(volcano);
  settle(vertices);
  return { vertices, edges: edgesOf(vertices, 11), bands: [], walks: [], start: 0 };
}

/** The whole graph of 2-isogenies, with the walks on it. */
export function mirror(answer: WalkAnswer): Scene {
  const graph = answer.graph ?? [];
  const vertices = graph.map(({ j_invariant, neighbors }): Vertex => ({
    ...ofPair(j_invariant),
    x: 0,
    y: 0,
    room: 0,
    exits: neighbors.map((to) => ({ to })),
  }));
  settle(
    vertices,
    graph.map(({ conjugate }) => conjugate),
  );
  const edges = edgesOf(vertices, 11);
  // A straight edge along the mirror would run through the vertices between its ends.
  const spine = vertices.filter(({ isInFp }) => isInFp);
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
  const indices = new Map(vertices.map(({ j }, index) => [j, index]));
  const start = indices.get(answer.j_invariant) ?? 0;
  const walks = decisiveWalks(answer).map((steps) => [
    start,
    ...steps.map((step) => indices.get(ofPair(step.j_invariant).j) ?? start),
  ]);
  return { vertices, edges, bands: [], walks, start };
}

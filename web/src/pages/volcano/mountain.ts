// A volcano as a mountain: the crater a ring, and every tree fanned out on the near slope.

import type { Output } from "isoscope";

import { type Band, type Bezier, type Edge, type Point, type Scene, type Vertex, type WalkAnswer } from "./scene.ts";
import { at, decisiveWalks, edgesOf, levelName, ofPair, verticesOf } from "./scene.ts";

type Volcano = Output<"VolcanoAnswer">;

/** How far a level's line sags, and how round the crater looks, as parts of their half widths. */
const [SAG, ROUNDNESS] = [0.13, 0.32];
/** The part of a level's width that holds vertices. */
const SPAN = 0.92;
/** A step below the floor, as a part of one above it. */
const UNDERGROUND = 0.7;

/** It is drawn to fill a frame of this height over width. `route` is the j-invariants along a path from the start. */
export function mountain(volcano: Volcano, aspect: number, walk?: WalkAnswer, route?: string[]): Scene {
  const vertices = verticesOf(volcano);
  const levels = volcano.vertices.map(({ level }) => level);
  const [top, bottom] = [levels.reduce((a, b) => Math.min(a, b)), levels.reduce((a, b) => Math.max(a, b))];
  // A walk adds vertices under the floor, which hang by themselves.
  const below = (index: number) => [...new Set(exitsOf(vertices, index, "down"))].filter((to) => to < levels.length);
  const roots = alongCrater(
    vertices,
    levels.flatMap((level, index) => (level === top ? [index] : [])),
  );

  const rows = bottom - top;
  const leaves = levels.filter((_, index) => below(index).length === 0).length;
  const foot = Math.max(330, 17 * leaves);
  const summit = rows === 0 ? foot * 0.7 : foot * Math.min(0.55, 0.13 + 0.09 * Math.sqrt(roots.length - 1));
  const walks = walk ? decisiveWalks(walk).map((steps) => follow(vertices, steps, volcano.depth)) : [];
  if (route) walks.push(trace(vertices, route));
  const deepest = vertices.reduce((most, { belowFloor = 0 }) => Math.max(most, belowFloor), 0);
  const free = 2 * foot * aspect - SAG * foot - (2 * ROUNDNESS - SAG) * summit;
  const rise = Math.max(46, Math.min(0.55 * foot, free / Math.max(1, rows + UNDERGROUND * (deepest && deepest + 0.6))));
  const halfWidth = (row: number) => summit + (foot - summit) * (rows === 0 ? 0 : (row / rows) ** 1.2);
  const onSlope = (row: number, across: number): Point => {
    const sag = SAG * halfWidth(row) + (ROUNDNESS - SAG) * summit;
    return { x: across * halfWidth(row), y: row * rise + sag * Math.sqrt(1 - across * across) };
  };

  const ring = top === 0 ? placeOnRing(vertices, roots, summit, volcano.truncated) : undefined;
  let nextLeaf = 0;
  const place = (index: number): number => {
    const [vertex, children] = [at(vertices, index), below(index).map(place)];
    const across =
      children.length === 0
        ? ((2 * nextLeaf++ + 1) / leaves - 1) * SPAN
        : (at(children, 0) + at(children, children.length - 1)) / 2;
    if (vertex.level !== 0) Object.assign(vertex, onSlope(at(levels, index) - top, across));
    return across;
  };
  roots.toSorted((a, b) => at(vertices, a).x - at(vertices, b).x).forEach(place);
  const population = new Map<number, number>();
  for (const level of levels) population.set(level, (population.get(level) ?? 0) + 1);
  levels.forEach((level, index) => {
    const width = 2 * SPAN * halfWidth(level - top);
    at(vertices, index).room = Math.min(rise, width / (population.get(level) ?? 1));
  });

  const drop = Math.max(44, rise * UNDERGROUND);
  hang(vertices, volcano.vertices.length, drop);

  const line = (row: number, lower = 0) =>
    Array.from({ length: 41 }, (_, part) => onSlope(row, -Math.cos((Math.PI * part) / 40))).map(({ x, y }) => ({
      x,
      y: y + lower,
    }));
  const name = (level: number) => levelName(level, volcano.depth);
  const rim = line(0).map(({ x, y }) => ({ x, y: -y }));
  const bands: Band[] = [
    { kind: ring ? "crater" : "slope", top: ring ? rim : line(0), bottom: line(0), label: name(top) },
  ];
  for (let row = 1; row <= rows; row++)
    bands.push({ kind: "slope", top: line(row - 1), bottom: line(row), label: name(top + row) });
  if (deepest > 0) {
    bands.push({ kind: "extension", top: line(rows), bottom: line(rows, (deepest + 0.6) * drop), label: "below" });
  }

  const edges = edgesOf(vertices, foot / 22);
  if (ring) bendAlongRing(edges, ring, summit);
  return { vertices, edges, bands, walks, start: 0, depth: volcano.depth };
}

function exitsOf(vertices: Vertex[], index: number, direction: Output<"Direction">): number[] {
  return at(vertices, index).exits.flatMap((exit) => (exit.direction === direction ? [exit.to] : []));
}

/** The roots in the crater's order, from one end if it is cut. */
function alongCrater(vertices: Vertex[], roots: number[]): number[] {
  const order = new Set([roots.find((root) => exitsOf(vertices, root, "horizontal").length < 2) ?? at(roots, 0)]);
  for (const root of order) {
    const next = exitsOf(vertices, root, "horizontal").find((to) => !order.has(to));
    if (next !== undefined) order.add(next);
  }
  return [...new Set([...order, ...roots])];
}

/** Each root's angle. A whole ring is turned so that no vertex hides another; a cut one has its gap at the back. */
function placeOnRing(vertices: Vertex[], roots: number[], radius: number, mayBeCut: boolean): Map<number, number> {
  const count = roots.length;
  const isCut = mayBeCut && roots.some((root) => exitsOf(vertices, root, "horizontal").length < 2);
  const angle = (index: number) => {
    if (count <= 2) return count === 1 ? Math.PI / 2 : index * Math.PI;
    if (isCut) return Math.PI / 2 + (index / (count - 1) - 0.5) * 1.7 * Math.PI;
    return count % 2 === 1 ? Math.PI / 2 + (2 * Math.PI * index) / count : (2 * Math.PI * (index + 0.25)) / count;
  };
  roots.forEach((root, index) => Object.assign(at(vertices, root), onRing(angle(index), radius)));
  return new Map(roots.map((root, index) => [root, angle(index)]));
}

function onRing(angle: number, radius: number): Point {
  return { x: radius * Math.cos(angle), y: ROUNDNESS * radius * Math.sin(angle) };
}

function bendAlongRing(edges: Edge[], angles: Map<number, number>, radius: number): void {
  const drawn = new Set<string>();
  for (const edge of edges.filter(({ from, to, isHorizontal }) => isHorizontal && from !== to)) {
    const [start = 0, end = 0] = [angles.get(edge.from), angles.get(edge.to)];
    const shortest = Math.atan2(Math.sin(end - start), Math.cos(end - start));
    // On a crater of two, a second edge goes round the other way.
    const sweep = drawn.has(`${edge.from} ${edge.to}`) ? -shortest : shortest;
    drawn.add(`${edge.from} ${edge.to}`);
    const handle = (point: Point, angle: number, sign: number): Point => {
      const tangent = onRing(angle + Math.PI / 2, sign * radius * (4 / 3) * Math.tan(sweep / 4));
      return { x: point.x + tangent.x, y: point.y + tangent.y };
    };
    const [from, , , to] = edge.shape;
    edge.shape = [from, handle(from, start, 1), handle(to, end, -1), to] satisfies Bezier;
  }
}

/**
 * A walk's vertices, adding those below the floor. Isogenies that go up or sideways are defined over F_p, so any other
 * goes down. The list ends early where the walk leaves a truncated component, or moves to a twist at j = 0 or 1728.
 */
function follow(vertices: Vertex[], steps: WalkAnswer["walks"][number], depth: number): number[] {
  const path = [0];
  for (const [index, { j_invariant, passed_over }] of steps.entries()) {
    const from = at(path, index);
    const here = at(vertices, from);
    const reach = (j: string[]) => {
      const invariant = ofPair(j);
      const known = here.exits.find(({ to }) => at(vertices, to).j === invariant.j)?.to;
      if (known !== undefined || invariant.isInFp || (here.level ?? depth) < depth) return known;
      const exits = [{ to: from, direction: "up" as const }];
      const belowFloor = (here.belowFloor ?? 0) + 1;
      here.exits.push({ to: vertices.length, direction: "down" });
      return vertices.push({ ...invariant, x: 0, y: 0, room: 0, exits, belowFloor, step: index + 1 }) - 1;
    };
    const next = reach(j_invariant);
    if (next === undefined) break;
    if (passed_over) reach(passed_over);
    path.push(next);
  }
  return path;
}

/** A path's vertices, as far as it keeps to this volcano's edges. */
function trace(vertices: Vertex[], route: string[]): number[] {
  const path = [0];
  for (const j of route) {
    const exit = at(vertices, at(path, path.length - 1)).exits.find(({ to }) => at(vertices, to).j === j);
    if (!exit) break;
    path.push(exit.to);
  }
  return path;
}

/** Places the vertices from `first` on under their parents, which come before them. */
function hang(vertices: Vertex[], first: number, drop: number): void {
  const isFork = (index: number) => exitsOf(vertices, index, "down").length > 0;
  vertices.forEach((parent, index) => {
    const children = exitsOf(vertices, index, "down").filter((child) => child >= first);
    const goesStraight = children.filter(isFork).length < 2;
    const side = Math.sign(parent.x) * ((parent.belowFloor ?? 0) % 2 === 0 ? 1 : -1) || 1;
    children.forEach((child, nth) => {
      const offset = goesStraight ? nth * side * 0.62 : (nth - 0.5) * 2.4;
      const lift = goesStraight && nth > 0 ? 0.3 : 0;
      Object.assign(at(vertices, child), {
        x: parent.x + offset * drop,
        y: parent.y + (1 - lift) * drop,
        room: drop * 0.6,
      });
    });
  });
}

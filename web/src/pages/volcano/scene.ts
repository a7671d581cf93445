// A graph laid out in the plane, ready to draw at any zoom.

import type { Output } from "isoscope";

import { type Pair, pairText } from "../../text.ts";

export interface Point {
  x: number;
  y: number;
}

/** A j-invariant, as it is written. */
export interface Invariant {
  j: string;
  isInFp: boolean;
}

export interface Vertex extends Point, Invariant {
  /** The distance to the nearest other vertex, roughly: it decides when there is room for a label. */
  room: number;
  /** One for each kernel that is known. */
  exits: { to: number; direction?: Output<"Direction"> }[];
  /** On the volcano: 0 is the crater. */
  level?: number;
  /** Or else how many steps under its floor. */
  belowFloor?: number;
  curve?: Output<"Curve">;
  truncated?: boolean;
  /** For a vertex that only a walk finds: the step that does. */
  step?: number;
}

/** A cubic Bézier curve, so that zooming only moves its four points. */
export type Bezier = [Point, Point, Point, Point];

export interface Edge {
  from: number;
  to: number;
  shape: Bezier;
  isHorizontal?: boolean;
  /** An isogeny that has no dual of its own, as at j = 0 and 1728. */
  isOneWay?: boolean;
  /** On a path, where it may differ from step to step. */
  degree?: number;
}

/** A stratum of the mountain: what lies between two lines, each from left to right. */
export interface Band {
  top: Point[];
  bottom: Point[];
  kind: "crater" | "slope" | "extension";
  label: string;
}

export interface Scene {
  vertices: Vertex[];
  edges: Edge[];
  bands: Band[];
  /** For each walk, its vertices from the start, as far as the scene has them. */
  walks: number[][];
  start: number;
  /** The level of the floor, if it is a volcano. */
  depth?: number;
}

export type WalkAnswer = Output<"WalkAnswer">;

export const ofPair = (j: Pair): Invariant => ({ j: pairText(j), isInFp: j[1] === "0" });
export const ofElement = (j: string): Invariant => ({ j: j.replaceAll("*", ""), isInFp: /^\d+$/.test(j) });

export function verticesOf({ vertices, edges, floorless }: Output<"VolcanoAnswer">): Vertex[] {
  const all = vertices.map(({ j_invariant, level, ...rest }): Vertex => ({
    ...ofElement(j_invariant),
    ...rest,
    ...(!floorless && { level }),
    x: 0,
    y: 0,
    room: 0,
    exits: [],
  }));
  for (const { from, to, direction } of edges) at(all, from).exits.push({ to, ...(!floorless && { direction }) });
  return all;
}

/** The one name of each level, for labels, cards and text. */
export function levelName(level: number, depth: number): string {
  return depth === 0 ? "crater and floor" : level === 0 ? "crater" : level === depth ? "floor" : `level ${level}`;
}

/** Such as "on the crater". It is empty in a graph with no levels. */
export function whereIs({ level, belowFloor }: Vertex, depth = 0): string {
  if (belowFloor) return `${belowFloor} below the floor`;
  return level === undefined ? "" : `on ${level === 0 || level === depth ? "the " : ""}${levelName(level, depth)}`;
}

export function at<Item>(list: readonly Item[], index: number): Item {
  const item = list[index];
  if (item === undefined) throw new RangeError(`no item ${index}`);
  return item;
}

/** The walks up to the step that decides. The others may have gone one further. */
export function decisiveWalks({ walks, deciding_walk }: WalkAnswer) {
  return walks.map((walk) => walk.slice(0, walks[deciding_walk ?? 0]?.length));
}

/** `bend` is how far the middle leaves the straight line, to the left. */
export function arc(from: Point, to: Point, bend = 0): Bezier {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const push = ((4 / 3) * bend) / (Math.hypot(dx, dy) || 1);
  const along = (part: number) => ({ x: from.x + dx * part + dy * push, y: from.y + dy * part - dx * push });
  return [from, along(1 / 3), along(2 / 3), to];
}

function loop(vertex: Point, angle: number, size: number): Bezier {
  const out = (turn: number) => ({
    x: vertex.x + size * Math.cos(angle + turn),
    y: vertex.y + size * Math.sin(angle + turn),
  });
  return [vertex, out(-0.6), out(0.6), vertex];
}

/** A line for each isogeny with its dual, an arrow for each one left over, and a loop for each kernel that returns. */
export function edgesOf(vertices: Vertex[], spread: number): Edge[] {
  const kernels = (from: number, to: number) => at(vertices, from).exits.filter((exit) => exit.to === to).length;
  return vertices.flatMap((vertex, from) =>
    vertex.exits.flatMap(({ to, direction }, exit): Edge[] => {
      const nth = vertex.exits.slice(0, exit).filter((earlier) => earlier.to === to).length;
      const [forward, back, isHorizontal] = [kernels(from, to), kernels(to, from), direction === "horizontal"];
      if (to === from) {
        const angle = -Math.PI / 2 + (nth - (forward - 1) / 2) * Math.min(1.5, 6 / forward);
        return [{ from, to, isHorizontal, shape: loop(vertex, angle, 4 * spread) }];
      }
      if (forward < back || (forward === back && from > to)) return [];
      const shape = arc(vertex, at(vertices, to), (nth - (forward - 1) / 2) * spread);
      return [{ from, to, shape, isHorizontal, isOneWay: nth >= back }];
    }),
  );
}

/** The curve's middle point, and its direction there. */
export function middle([a, b, c, d]: Bezier): [Point, number] {
  const mean = (axis: "x" | "y") => (a[axis] + 3 * b[axis] + 3 * c[axis] + d[axis]) / 8;
  return [{ x: mean("x"), y: mean("y") }, Math.atan2(d.y + c.y - b.y - a.y, d.x + c.x - b.x - a.x)];
}

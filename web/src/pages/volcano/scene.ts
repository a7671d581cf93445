// A graph laid out in the plane, ready to draw at any zoom.

import type { Output } from "isoscope";

import type { Pair } from "../../text.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Vertex extends Point {
  j: Pair;
  /** The distance to the nearest other vertex, roughly: it decides when there is room for a label. */
  room: number;
  /** One for each kernel that is known. */
  exits: { to: number; direction?: Output<"Direction"> }[];
  level?: number;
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
}

/** A stratum of the mountain: what lies between two lines, each from left to right. */
export interface Band {
  top: Point[];
  bottom: Point[];
  kind: "crater" | "slope" | "extension";
  label?: string;
}

export interface Scene {
  vertices: Vertex[];
  edges: Edge[];
  bands: Band[];
  /** For each walk, its vertices from the start, as far as the scene has them. */
  walks: number[][];
  start: number;
}

export type WalkAnswer = Output<"WalkAnswer">;

export const isInFp = (j: Pair) => j[1] === "0";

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
        const angle = -Math.PI / 2 + (nth - (forward - 1) / 2) * 1.5;
        return [{ from, to, isHorizontal, shape: loop(vertex, angle, 4 * spread) }];
      }
      if (forward < back || (forward === back && from > to)) return [];
      const shape = arc(vertex, at(vertices, to), (nth - (forward - 1) / 2) * spread);
      return [{ from, to, shape, isHorizontal, isOneWay: nth >= back }];
    }),
  );
}

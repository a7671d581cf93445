// A scene through the camera. Like marks share one path, and marks out of sight are left out, so that thousands pan smoothly.

import type { ZoomTransform } from "d3-zoom";

import { Labels } from "./Labels.tsx";
import { type Band, type Bezier, type Edge, type Point, type Scene, type Vertex, at, middle } from "./scene.ts";

export interface Marks {
  step: number;
  /** The vertices that the reader has clicked through. The last is selected. */
  trail: number[];
  /** The walk that has come to a dead end, once it has. */
  fallen?: number;
}

interface Props extends Marks {
  scene: Scene;
  view: ZoomTransform;
  width: number;
  height: number;
}

/** Marks share paths to keep the page light, but few enough that a path out of view is skipped whole. */
const MARKS_A_PATH = 64;

export function Drawing({ scene, view, width, height, step, trail, fallen }: Props) {
  const { vertices, edges, bands } = scene;
  const seen = ({ x, y }: Point) => ({ x: view.applyX(x), y: view.applyY(y) });
  const xy = (point: Point) => `${view.applyX(point.x).toFixed(1)} ${view.applyY(point.y).toFixed(1)}`;
  const isInSight = (points: Point[]) => {
    const shown = points.map(seen);
    const spans = (axis: "x" | "y", size: number) =>
      shown.some((p) => p[axis] > -40) && shown.some((p) => p[axis] < size + 40);
    return spans("x", width) && spans("y", height);
  };
  const radius = ({ room }: Vertex) => Math.max(1.2, Math.min(5.5, room * view.k * 0.24));
  const stroke = ({ shape: [a, b, c, d] }: Edge) => `M${xy(a)}C${xy(b)} ${xy(c)} ${xy(d)}`;
  const mark = (vertex: Vertex, r = radius(vertex)) => {
    const [d, s] = [(2 * r).toFixed(1), (1.3 * r).toFixed(1)];
    return vertex.isInFp
      ? `M${xy(vertex)}m-${r.toFixed(1)} 0a1 1 0 0 0 ${d} 0a1 1 0 0 0 -${d} 0`
      : `M${xy(vertex)}m-${s} 0l${s} -${s} ${s} ${s} -${s} ${s}z`;
  };
  const paths = (kind: string, parts: string[]) => (
    <g class={kind}>
      {Array.from({ length: Math.ceil(parts.length / MARKS_A_PATH) }, (_, chunk) => (
        <path d={parts.slice(chunk * MARKS_A_PATH, (chunk + 1) * MARKS_A_PATH).join("")} />
      ))}
    </g>
  );
  const head = (shape: Bezier, isReversed: boolean) => {
    const [{ x, y }, angle] = middle(shape.map(seen) as Bezier);
    const corner = (turn: number, size: number) => {
      const direction = angle + turn + (isReversed ? Math.PI : 0);
      return `${(x + size * Math.cos(direction)).toFixed(1)} ${(y + size * Math.sin(direction)).toFixed(1)}`;
    };
    return `M${corner(0, 6)}L${corner(2.4, 5.5)}L${corner(-2.4, 5.5)}z`;
  };

  const isFound = (index: number) => (at(vertices, index).step ?? 0) <= step;
  const shownEdges = edges.filter(({ shape }) => isInSight(shape));
  const foundEdges = shownEdges.filter(({ from, to }) => isFound(from) && isFound(to));
  const shown = vertices.filter((vertex, index) => isFound(index) && isInSight([vertex]));
  const byEnds = new Map(
    shownEdges.flatMap((edge) => [`${edge.from} ${edge.to}`, `${edge.to} ${edge.from}`].map((key) => [key, edge])),
  );
  const along = (path: number[]) => path.slice(1).flatMap((to, index) => byEnds.get(`${path[index]} ${to}`) ?? []);
  const isRational = ({ from, to }: Edge) => at(vertices, from).isInFp && at(vertices, to).isInFp;

  const selectedIndex = trail.at(-1) ?? scene.start;
  const [start, selected] = [at(vertices, scene.start), at(vertices, selectedIndex)];
  const exits = selected.exits.flatMap(({ to, direction }) => {
    const edge = byEnds.get(`${selectedIndex} ${to}`);
    return edge && direction && isFound(to) ? [{ edge, direction }] : [];
  });
  const walkers = scene.walks.flatMap((walk) => walk.slice(Math.max(0, step - 1), step + 1).toReversed());
  const named = [
    ...walkers,
    selectedIndex,
    scene.start,
    ...selected.exits.map(({ to }) => to),
    ...scene.walks.flatMap((walk) => walk.slice(Math.max(0, step - 12), step)),
  ];
  const words = [
    ...foundEdges.flatMap(({ shape, degree }) => (degree ? [{ shape, text: `degree ${degree}` }] : [])),
    ...(trail.length > 0 ? exits.map(({ edge, direction }) => ({ shape: edge.shape, text: direction })) : []),
  ];
  const stride = Math.min(
    ...scene.walks.flatMap((walk) => (walk[1] === undefined ? [] : at(vertices, walk[1]).room * view.k)),
  );

  return (
    <g class={stride < 22 ? "graph dense" : "graph"}>
      {bands
        .filter(({ top, bottom }) => isInSight([...top, ...bottom]))
        .map((band) => (
          <Stratum band={band} depth={bands.indexOf(band) / bands.length} xy={xy} />
        ))}
      {paths("trail", along(trail).map(stroke))}
      {paths("edges ahead", shownEdges.filter(({ from, to }) => !isFound(from) || !isFound(to)).map(stroke))}
      {paths("edges", foundEdges.filter(({ isHorizontal }) => !isHorizontal).map(stroke))}
      {paths("edges horizontal", foundEdges.filter(({ isHorizontal }) => isHorizontal).map(stroke))}
      {paths(
        "arrows",
        foundEdges.flatMap(({ shape, isOneWay }) => (isOneWay ? head(shape, false) : [])),
      )}
      {scene.walks.map((walk, index) => {
        const taken = along(walk.slice(0, step + 1));
        // A walk that shares its way with a later one is wider, and so shows around it.
        const sharers = scene.walks.slice(index + 1).filter((later) => later[1] !== undefined && later[1] === walk[1]);
        return (
          <g class={`walk walk-${index} under-${sharers.length}`}>
            {paths("rational", taken.filter(isRational).map(stroke))}
            {paths("irrational", taken.filter((edge) => !isRational(edge)).map(stroke))}
          </g>
        );
      })}
      {paths(
        "vertices",
        shown.filter(({ isInFp, truncated }) => isInFp && !truncated).map((vertex) => mark(vertex)),
      )}
      {paths(
        "vertices hollow",
        shown.filter(({ isInFp, truncated }) => !isInFp || truncated).map((vertex) => mark(vertex)),
      )}
      <path class="start" d={mark(start, 9)} />
      {scene.walks.map((walk, index) => {
        const walker = vertices[walk[step] ?? -1];
        if (!walker || step === 0) return null;
        const { x, y } = seen(walker);
        return (
          <g class={`walk-${index}`}>
            <path class="walker" d={mark(walker, 6.5)} />
            {fallen === index && <path class="ground" d={deadEnd(x, y)} />}
          </g>
        );
      })}
      {trail.length > 0 && (
        <g class="selection">
          <path class="ring" d={mark(selected, 12)} />
          {paths(
            "arrows",
            exits.map(({ edge }) => head(edge.shape, edge.from !== selectedIndex)),
          )}
        </g>
      )}
      <Labels
        {...{ width, height, seen, radius, bands, words, shown }}
        scale={view.k}
        named={[...new Set(named)].filter(isFound).map((index) => at(vertices, index))}
        fallen={vertices[scene.walks[fallen ?? -1]?.[step] ?? -1]}
      />
    </g>
  );
}

export const deadEnd = (x: number, y: number) => `M${x - 12} ${y + 12}h24m-19 4h14m-10 4h6`;

/** `depth` runs from 0 at the top to 1. */
function Stratum({
  band: { top, bottom, kind },
  depth,
  xy,
}: {
  band: Band;
  depth: number;
  xy: (point: Point) => string;
}) {
  return (
    <path
      class={`band ${kind}`}
      d={`M${[...top, ...bottom.toReversed()].map(xy).join("L")}z`}
      fill-opacity={kind === "slope" ? 0.75 - 0.55 * depth : undefined}
    />
  );
}

// A scene through the camera. Like marks share one path, and marks out of sight are left out, so that thousands pan smoothly.

import type { ZoomTransform } from "d3-zoom";

import { pairText, shortened } from "../../text.ts";
import { type Band, type Bezier, type Edge, type Point, type Scene, type Vertex, at, isInFp } from "./scene.ts";

export interface Marks {
  step: number;
  /** The vertices that the reader has clicked through. The last is selected. */
  trail: number[];
  /** The walk that has met the floor, once it has. */
  fallen?: number;
}

interface Props extends Marks {
  scene: Scene;
  view: ZoomTransform;
  width: number;
  height: number;
}

const MOST_LABELS = 220;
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
    return isInFp(vertex.j)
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
  const isRational = ({ from, to }: Edge) => isInFp(at(vertices, from).j) && isInFp(at(vertices, to).j);

  const selectedIndex = trail.at(-1) ?? scene.start;
  const [start, selected] = [at(vertices, scene.start), at(vertices, selectedIndex)];
  const exits = selected.exits.flatMap(({ to, direction }) => {
    const edge = byEnds.get(`${selectedIndex} ${to}`);
    return edge && direction && isFound(to) ? [{ edge, direction }] : [];
  });
  const text = ({ j }: Vertex) => pairText(j, (digits) => shortened(digits, 7));
  const labelled = shown.filter((vertex) => vertex.room * view.k > 6.4 * text(vertex).length + 3);
  const stride = Math.min(
    ...scene.walks.flatMap((walk) => (walk[1] === undefined ? [] : at(vertices, walk[1]).room * view.k)),
  );

  return (
    <g class={stride < 22 ? "graph dense" : "graph"}>
      {bands
        .filter(({ top, bottom }) => isInSight([...top, ...bottom]))
        .map((band) => (
          <Stratum band={band} depth={bands.indexOf(band) / bands.length} xy={xy} seen={seen} hasLabel={width >= 500} />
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
        return (
          <g class={`walk walk-${index}`}>
            {paths("rational", taken.filter(isRational).map(stroke))}
            {paths("irrational", taken.filter((edge) => !isRational(edge)).map(stroke))}
          </g>
        );
      })}
      {paths(
        "vertices",
        shown.filter(({ j, truncated }) => isInFp(j) && !truncated).map((vertex) => mark(vertex)),
      )}
      {paths(
        "vertices hollow",
        shown.filter(({ j, truncated }) => !isInFp(j) || truncated).map((vertex) => mark(vertex)),
      )}
      <path class="start" d={mark(start, 9)} />
      {scene.walks.map((walk, index) => {
        const walker = vertices[walk[step] ?? -1];
        if (!walker || step === 0) return null;
        const { x, y } = seen(walker);
        return (
          <g class={`walk-${index}`}>
            <path class="walker" d={mark(walker, 6.5)} />
            {fallen === index && <path class="ground" d={`M${x - 15} ${y + 13}h30m-24 5h18m-12 5h6`} />}
          </g>
        );
      })}
      <g class="labels">
        {(labelled.length > MOST_LABELS ? [] : labelled).map((vertex) => {
          const { x, y } = seen(vertex);
          const isAbove = vertex.level === 0 && vertex.y <= 0;
          return (
            <text x={x} y={isAbove ? y - 11 : y + 19}>
              {text(vertex)}
            </text>
          );
        })}
      </g>
      {trail.length > 0 && (
        <g class="selection">
          <path class="ring" d={mark(selected, 12)} />
          {exits.map(({ edge, direction }) => {
            const [{ x, y }] = middle(edge.shape.map(seen) as Bezier);
            return (
              <>
                <path class="arrows" d={head(edge.shape, edge.from !== selectedIndex)} />
                <text
                  x={x + (x < seen(selected).x ? -9 : 9)}
                  y={y - 3}
                  text-anchor={x < seen(selected).x ? "end" : "start"}
                >
                  {direction}
                </text>
              </>
            );
          })}
        </g>
      )}
    </g>
  );
}

/** The curve's middle point, and its direction there. */
function middle([a, b, c, d]: Bezier): [Point, number] {
  const mean = (axis: "x" | "y") => (a[axis] + 3 * b[axis] + 3 * c[axis] + d[axis]) / 8;
  return [{ x: mean("x"), y: mean("y") }, Math.atan2(d.y + c.y - b.y - a.y, d.x + c.x - b.x - a.x)];
}

interface StratumProps {
  band: Band;
  /** From 0 at the top to 1. */
  depth: number;
  hasLabel: boolean;
  xy: (point: Point) => string;
  seen: (point: Point) => Point;
}

function Stratum({ band: { top, bottom, kind, label }, depth, hasLabel, xy, seen }: StratumProps) {
  const { x, y } = seen(at(bottom, 0));
  return (
    <g class={`band ${kind}`}>
      <path
        d={`M${[...top, ...bottom.toReversed()].map(xy).join("L")}z`}
        fill-opacity={kind === "slope" ? 0.75 - 0.55 * depth : undefined}
      />
      {hasLabel && (
        <text x={x - 9} y={y}>
          {label ?? (
            <>
              over <tspan font-weight="700">F</tspan>
              <tspan dy="3" font-size="10">
                p²
              </tspan>
            </>
          )}
        </text>
      )}
    </g>
  );
}

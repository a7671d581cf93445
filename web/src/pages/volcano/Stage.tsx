// The drawing, worked by pointer and keyboard.

import { useEffect, useRef } from "preact/hooks";

import { Drawing, type Marks } from "./Drawing.tsx";
import { type Point, type Scene, at } from "./scene.ts";
import { useCamera } from "./useCamera.ts";

interface Props extends Marks {
  scene: Scene;
  width: number;
  height: number;
  /** The camera, as a link has it. */
  zoom: string;
  onZoom: (zoom: string) => void;
  onPick: (vertex: number) => void;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** How far from a vertex a click still picks it, in pixels. */
const REACH = 24;

/** The height of a stage that leaves room on the screen for its player and its story. */
export function stageHeight(width: number): number {
  return Math.round(
    width < 500
      ? Math.max(280, Math.min(width * 0.95, innerHeight - 330))
      : Math.max(340, Math.min(560, innerHeight - 385)),
  );
}

export function Stage({ scene, width, height, zoom, onZoom, onPick, ...marks }: Props) {
  const camera = useCamera(scene, width, height, zoom, onZoom);
  const selected = at(scene.vertices, marks.trail.at(-1) ?? scene.start);
  const walker = scene.vertices[scene.walks[0]?.[marks.step] ?? -1];
  // The camera follows a move, and leaves the view of a link as it came.
  const seen = useRef({ scene, walker, selected });
  useEffect(() => {
    const before = seen.current;
    seen.current = { scene, walker, selected };
    if (before.scene !== scene) return;
    if (selected !== before.selected) camera.reveal(selected);
    else if (walker && walker !== before.walker) camera.reveal(walker);
  }, [scene, walker, selected]);

  /** Picks the visible vertex of least finite cost. */
  const pickBest = (cost: (vertex: Point, index: number) => number) => {
    const costs = scene.vertices.map((vertex, index) =>
      (vertex.step ?? 0) <= marks.step ? cost(vertex, index) : Infinity,
    );
    const least = costs.reduce((a, b) => Math.min(a, b));
    if (least < Infinity) onPick(costs.indexOf(least));
  };
  const onClick = ({ clientX, clientY }: MouseEvent) => {
    const { left = 0, top = 0 } = camera.ref.current?.getBoundingClientRect() ?? {};
    pickBest(({ x, y }) => {
      const distance = Math.hypot(camera.view.applyX(x) - clientX + left, camera.view.applyY(y) - clientY + top);
      return distance < REACH ? distance : Infinity;
    });
  };
  const move = (way: Point) =>
    pickBest(({ x, y }, index) => {
      const [dx, dy] = [x - selected.x, y - selected.y];
      const [ahead, aside] = [dx * way.x + dy * way.y, Math.abs(dx * way.y - dy * way.x)];
      const isNeighbor = selected.exits.some(({ to }) => to === index);
      return ahead <= 0 ? Infinity : isNeighbor && ahead > aside / 2 ? -1 / (1 + aside) : ahead + 3 * aside;
    });
  const zoomBy = (factor: number) => camera.zoomBy(factor, marks.trail.length > 0 ? selected : (walker ?? selected));
  const onKeyDown = (event: KeyboardEvent) => {
    const way = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (way && event.shiftKey) camera.panBy(-60 * way.x, -60 * way.y);
    else if (way) move(way);
    else if ("+=-".includes(event.key)) zoomBy(event.key === "-" ? 1 / 1.6 : 1.6);
    else if (event.key === "0") camera.reset();
    else return;
    event.preventDefault();
  };

  return (
    <div class="stage">
      <svg
        class="drawing"
        ref={camera.ref}
        viewBox={`0 0 ${width} ${height}`}
        height={height}
        role="application"
        aria-label="The graph. Arrow keys move between vertices, and with Shift they pan. Plus and minus zoom, and zero shows it all."
        tabindex={0}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        <Drawing scene={scene} view={camera.view} width={width} height={height} {...marks} />
      </svg>
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => zoomBy(1.6)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => zoomBy(1 / 1.6)}>
          −
        </button>
        <button type="button" onClick={camera.reset}>
          Fit
        </button>
      </div>
    </div>
  );
}

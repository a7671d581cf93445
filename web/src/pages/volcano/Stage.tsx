// The drawing, worked by pointer and keyboard.

import { useEffect } from "preact/hooks";

import { useWidth } from "../../parts/useWidth.ts";
import { Drawing, type Marks } from "./Drawing.tsx";
import { type Point, type Scene, at } from "./scene.ts";
import { useCamera } from "./useCamera.ts";

interface Props extends Marks {
  scene: Scene;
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

export function Stage({ scene, onPick, ...marks }: Props) {
  const [frame, width] = useWidth();
  const height = Math.round(Math.max(360, Math.min(560, width * 0.68)));
  const camera = useCamera(scene, width, height);
  const selected = at(scene.vertices, marks.trail.at(-1) ?? scene.start);
  const walker = scene.vertices[scene.walks[0]?.[marks.step] ?? -1];
  useEffect(() => walker && camera.reveal(walker), [walker]);
  useEffect(() => camera.reveal(selected), [selected]);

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
    <div class="stage" ref={frame}>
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

import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Point, Scene } from "./scene.ts";

/** The zoom at which a small graph stops growing to fill the frame, and at which the reader's does. */
const [LARGEST_FIT, LARGEST] = [1.5, 6];

interface Bounds extends Point {
  width: number;
  height: number;
}

/**
 * Pan and zoom for an svg of this size. `written` is the view in a link: the zoom over that of the whole, and the middle as
 * parts of the scene's width and height. So a link shows the same place in a frame of any size. Empty, it is the whole.
 */
export function useCamera(
  scene: Scene,
  width: number,
  height: number,
  written: string,
  onMove: (written: string) => void,
) {
  const ref = useRef<SVGSVGElement>(null);
  const bounds = useMemo(() => boundsOf(scene), [scene]);
  const whole = useMemo(() => fit(bounds, scene.bands.length > 0, width, height), [bounds, width, height]);
  const write = (transform: ZoomTransform) => {
    const [x, y] = transform.invert([width / 2, height / 2]);
    const parts = [transform.k / whole.k, (x - bounds.x) / bounds.width, (y - bounds.y) / bounds.height];
    return parts.map((part) => Number(part.toFixed(5))).join("_");
  };
  const view = useMemo(() => {
    const [factor = NaN, across = NaN, down = NaN] = written.split("_").map(Number);
    if (!(factor > 0 && Math.abs(across) + Math.abs(down) < 1000)) return whole;
    const k = Math.max(whole.k / 2, Math.min(factor * whole.k, LARGEST));
    return centred(
      { x: bounds.x + across * bounds.width, y: bounds.y + down * bounds.height },
      k,
      width / 2,
      height / 2,
    );
  }, [written, whole]);

  const report = useRef<(transform: ZoomTransform) => void>(undefined);
  report.current = (transform) => transform !== view && onMove(write(transform));
  const behaviour = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .extent([
          [0, 0],
          [width, height],
        ])
        .scaleExtent([whole.k / 2, LARGEST])
        .clickDistance(4)
        // The wheel and one finger scroll the page, until the reader has taken hold of the figure.
        .filter(function (event: MouseEvent | TouchEvent) {
          if ("touches" in event) return event.touches.length > 1 || zoomTransform(this).k > whole.k;
          return event.type === "wheel" ? event.ctrlKey || document.activeElement === this : event.button === 0;
        })
        .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => report.current?.(transform)),
    [whole],
  );
  const svg = () => select(ref.current as SVGSVGElement);
  useLayoutEffect(() => void svg().call(behaviour).on("dblclick.zoom", null), [behaviour]);
  useLayoutEffect(() => behaviour.transform(svg(), view), [behaviour, view]);

  return {
    ref,
    view,
    reset: () => onMove(""),
    zoomBy: (factor: number, about: Point) => behaviour.scaleBy(svg(), factor, view.apply([about.x, about.y])),
    panBy: (x: number, y: number) => behaviour.translateBy(svg(), x / view.k, y / view.k),
    reveal(point: Point) {
      const [x, y] = view.apply([point.x, point.y]);
      if (x < 8 || y < 8 || x > width - 8 || y > height - 8) behaviour.translateTo(svg(), point.x, point.y);
    },
  };
}

function boundsOf({ vertices, edges, bands }: Scene): Bounds {
  const loops = edges.filter(({ from, to }) => from === to).flatMap(({ shape }) => shape);
  const points = [...vertices, ...loops, ...bands.flatMap(({ top, bottom }) => [...top, ...bottom])];
  const range = (axis: "x" | "y") =>
    [Math.min, Math.max].map((pick) => points.reduce((best, point) => pick(best, point[axis]), points[0]?.[axis] ?? 0));
  const [[left = 0, right = 0], [top = 0, bottom = 0]] = [range("x"), range("y")];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left || 1, height: bottom - top || 1 };
}

const centred = (point: Point, k: number, x: number, y: number) =>
  zoomIdentity.translate(x, y).scale(k).translate(-point.x, -point.y);

/** The margins of a frame: at its left, which has the names of any levels, at its right, and above and below together. */
export function margins(hasLevels: boolean, width: number) {
  const isNarrow = width < 500;
  return { left: hasLevels ? (isNarrow ? 42 : 60) : 30, right: hasLevels && isNarrow ? 8 : 30, vertical: 56 };
}

function fit(bounds: Bounds, hasLevels: boolean, width: number, height: number): ZoomTransform {
  const { left, right, vertical } = margins(hasLevels, width);
  const k = Math.min((width - left - right) / bounds.width, (height - vertical) / bounds.height, LARGEST_FIT);
  return centred(bounds, k, (width + left - right) / 2, height / 2);
}

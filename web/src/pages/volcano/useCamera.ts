import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Point, Scene } from "./scene.ts";

/** The zoom at which a small graph stops growing to fill the frame. */
const LARGEST_FIT = 1.5;

/** Pan and zoom for an svg of this size, starting with the whole scene in view. */
export function useCamera(scene: Scene, width: number, height: number) {
  const ref = useRef<SVGSVGElement>(null);
  const whole = useMemo(() => fit(scene, width, height), [scene, width, height]);
  const [moved, setMoved] = useState<{ from: ZoomTransform; to: ZoomTransform }>();
  const behaviour = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .extent([
          [0, 0],
          [width, height],
        ])
        .scaleExtent([whole.k / 2, 5])
        .clickDistance(4)
        // The wheel and one finger scroll the page, until the reader has taken hold of the figure.
        .filter(function (event: MouseEvent | TouchEvent) {
          if ("touches" in event) return event.touches.length > 1 || zoomTransform(this).k > whole.k;
          return event.type === "wheel" ? event.ctrlKey || document.activeElement === this : event.button === 0;
        })
        .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => setMoved({ from: whole, to: transform })),
    [whole],
  );
  const svg = () => select(ref.current as SVGSVGElement);
  const reset = () => behaviour.transform(svg(), whole);
  useLayoutEffect(() => {
    svg().call(behaviour).on("dblclick.zoom", null);
    reset();
  }, [behaviour]);

  const view = moved?.from === whole ? moved.to : whole;
  return {
    ref,
    view,
    reset,
    zoomBy: (factor: number, about: Point) => behaviour.scaleBy(svg(), factor, view.apply([about.x, about.y])),
    panBy: (x: number, y: number) => behaviour.translateBy(svg(), x / view.k, y / view.k),
    reveal(point: Point) {
      const [x, y] = zoomTransform(ref.current as SVGSVGElement).apply([point.x, point.y]);
      if (x < 8 || y < 8 || x > width - 8 || y > height - 8) behaviour.translateTo(svg(), point.x, point.y);
    },
  };
}

function fit({ vertices, edges, bands }: Scene, width: number, height: number): ZoomTransform {
  const loops = edges.filter(({ from, to }) => from === to).flatMap(({ shape }) => shape);
  const points = [...vertices, ...loops, ...bands.flatMap(({ top, bottom }) => [...top, ...bottom])];
  const range = (axis: "x" | "y") =>
    [Math.min, Math.max].map((pick) => points.reduce((best, point) => pick(best, point[axis]), points[0]?.[axis] ?? 0));
  const [[left = 0, right = 0], [top = 0, bottom = 0]] = [range("x"), range("y")];
  const margin = width < 500 ? 14 : bands.length > 0 ? 68 : 34;
  const k = Math.min((width - 2 * margin) / (right - left), (height - 56) / (bottom - top), LARGEST_FIT);
  return zoomIdentity
    .translate(width / 2, height / 2)
    .scale(k)
    .translate(-(left + right) / 2, -(top + bottom) / 2);
}

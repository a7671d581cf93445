import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** An element's width, so that a figure can be drawn for it with text at its true size. */
export function useWidth() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(ref.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (ref.current) observer.observe(ref.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, width || 640] as const;
}

/** As in narrow.css. */
const NARROW = "(max-width: 700px)";

export function useIsNarrow(): boolean {
  const [isNarrow, setNarrow] = useState(() => matchMedia(NARROW).matches);
  useLayoutEffect(() => {
    const query = matchMedia(NARROW);
    query.onchange = () => setNarrow(query.matches);
    return () => void (query.onchange = null);
  }, []);
  return isNarrow;
}

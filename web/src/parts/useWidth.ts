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

/** The widths of narrow.css: at the first the page is a phone's, and at the second its columns are stacked. */
export const [PHONE, ONE_COLUMN] = [700, 900];

export function useIsNarrow(width = PHONE): boolean {
  const narrow = `(max-width: ${width}px)`;
  const [isNarrow, setNarrow] = useState(() => matchMedia(narrow).matches);
  useLayoutEffect(() => {
    const query = matchMedia(narrow);
    query.onchange = () => setNarrow(query.matches);
    return () => void (query.onchange = null);
  }, []);
  return isNarrow;
}

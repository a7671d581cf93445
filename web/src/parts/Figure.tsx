import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

import { saveSvg } from "../save.ts";

interface Props {
  /** Of the saved file. */
  name: string;
  tools?: ComponentChildren;
  caption: ComponentChildren;
  children: ComponentChildren;
}

/** A frame around an `svg.drawing`. */
export function Figure({ name, tools, caption, children }: Props) {
  const ref = useRef<HTMLElement>(null);
  const save = () => {
    const svg = ref.current?.querySelector<SVGSVGElement>("svg.drawing");
    if (svg) saveSvg(name, svg);
  };
  return (
    <figure ref={ref} data-name={name}>
      <div class="tools">
        {tools}
        <button type="button" class="plain" onClick={save}>
          Save SVG
        </button>
      </div>
      {children}
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** For a drawing that is wider than a phone. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="scroller" role="region" aria-label={label} tabindex={0}>
      {children}
    </div>
  );
}

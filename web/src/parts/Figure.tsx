import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

import { saveFigure } from "../saveFigure.ts";
import { notify } from "./Notice.tsx";

/** What a mark means. The mark is drawn about the origin, within 24 by 16. */
export type KeyItem = [words: ComponentChildren, mark: ComponentChildren];

interface Props {
  /** Of the saved file. */
  name: string;
  tools?: ComponentChildren;
  /** What the picture shows at this step. It stays on one screen with the picture and the player. */
  story?: ComponentChildren;
  /** Whatever else stands beside the picture. */
  cards?: ComponentChildren;
  legend?: (KeyItem | false | undefined)[];
  caption: ComponentChildren;
  children: ComponentChildren;
}

/** A frame around an `svg.drawing`. */
export function Figure({ name, tools, story, cards, legend = [], caption, children }: Props) {
  const ref = useRef<HTMLElement>(null);
  const save = (format: "svg" | "png") =>
    ref.current && saveFigure(name, ref.current, format).catch(() => notify("The figure could not be saved"));
  const items = legend.filter((item) => !!item);
  return (
    <figure ref={ref} data-name={name} class={story ? "told" : undefined}>
      <div class="picture">
        {tools && <div class="tools">{tools}</div>}
        {children}
      </div>
      {story && (
        <div class="cards">
          <div class="story" aria-live="polite">
            {story}
          </div>
          {cards}
        </div>
      )}
      <figcaption>
        {items.length > 0 && (
          <ul class="legend" aria-label="Key">
            {items.map(([words, mark]) => (
              <li>
                <svg class="swatch" viewBox="-12 -8 24 16" aria-hidden="true">
                  {mark}
                </svg>
                <span>{words}</span>
              </li>
            ))}
          </ul>
        )}
        <p>{caption}</p>
        <div class="saves">
          <button type="button" class="plain" onClick={() => save("svg")}>
            Save SVG
          </button>
          <button type="button" class="plain" onClick={() => save("png")}>
            Save PNG
          </button>
        </div>
      </figcaption>
    </figure>
  );
}

export const LINE = "M-10 0H10";

/** A key's item for a line in the tone of a class. */
export const toneKey = (words: ComponentChildren, tone: string): KeyItem => [
  words,
  <path class={`tone ${tone}`} d={LINE} />,
];

import { Scroller } from "../../parts/Figure.tsx";
import { Num } from "../../parts/maths.tsx";
import { shortened } from "../../text.ts";
import type { Circuit } from "./circuit.ts";

const [COLUMN, ROW, WIDTH, HEIGHT] = [128, 64, 108, 40];
const place = ({ column, row }: { column: number; row: number }) => ({ x: 74 + column * COLUMN, y: 34 + row * ROW });

export function Wiring({ circuit: { boxes, notes } }: { circuit: Circuit }) {
  const wires = boxes.flatMap((box) =>
    boxes
      .filter(({ name }) => box.from.includes(name))
      .map((source) => {
        const [start, end] = [place(source), place(box)];
        const [top, bottom] = [start.y + HEIGHT / 2, end.y - HEIGHT / 2];
        const d = `M${start.x} ${top}C${start.x} ${(top + bottom) / 2} ${end.x} ${(top + bottom) / 2} ${end.x} ${bottom}`;
        return <path class={`wire ${source.kind || box.kind}`} d={d} />;
      }),
  );
  return (
    <>
      <Scroller label="One step of the ladder">
        <svg
          class="drawing circuit"
          viewBox="0 0 686 506"
          role="img"
          aria-label="The values that flow through this step; the list below has them in full"
        >
          {wires}
          {boxes.map((box) => {
            const { x, y } = place(box);
            return (
              <g class={`box ${box.kind}`} data-name={box.name}>
                <rect x={x - WIDTH / 2} y={y - HEIGHT / 2} width={WIDTH} height={HEIGHT} rx={6} />
                <text class="formula" x={x} y={y - 5}>
                  {box.formula}
                </text>
                <text class="value" x={x} y={y + 13}>
                  {shortened(box.value, 13)}
                </text>
              </g>
            );
          })}
          {notes.map((note) => (
            <text class={`remark ${note.kind ?? ""}`} x={place(note).x} y={place(note).y + 4}>
              {note.text}
            </text>
          ))}
        </svg>
      </Scroller>
      <details>
        <summary>These values as a list</summary>
        <dl class="facts">
          {boxes.map(({ formula, value }) => (
            <>
              <dt>{formula}</dt>
              <dd>
                <Num value={value} most={40} />
              </dd>
            </>
          ))}
        </dl>
      </details>
    </>
  );
}

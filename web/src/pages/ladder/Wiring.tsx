import { Num } from "../../parts/maths.tsx";
import { useWidth } from "../../parts/useWidth.ts";
import { shortened } from "../../text.ts";
import type { Box, Circuit } from "./circuit.ts";

const [HEIGHT, WIDEST_COLUMN, TOP] = [36, 160, 52];
/** Of a digit of a value. */
const DIGIT = 7.9;

export function Wiring({ circuit: { boxes, notes } }: { circuit: Circuit }) {
  const [frame, width] = useWidth();
  const isNarrow = width < 500;
  const rowHeight = isNarrow ? 49 : 58;
  const columnWidth = Math.min(WIDEST_COLUMN, (width - 8) / 4);
  const boxWidth = columnWidth - (isNarrow ? 10 : 36);
  const place = ({ column, row }: Pick<Box, "column" | "row">) => ({
    x: width / 2 + (column - 1.5) * columnWidth,
    y: TOP + row * rowHeight,
  });
  const height = place({ column: 0, row: Math.max(...notes.map(({ row }) => row)) }).y + 14;

  /** A wire that skips a row runs down the gap between the first two columns, which is the only place that has one. */
  const wire = (source: Box, target: Box) => {
    const [start, end] = [place(source), place(target)];
    const [top, bottom] = [start.y + HEIGHT / 2, end.y - HEIGHT / 2];
    const bend = (x0: number, y0: number, x1: number, y1: number) =>
      `C${x0} ${(y0 + y1) / 2} ${x1} ${(y0 + y1) / 2} ${x1} ${y1}`;
    const isBlocked = boxes.some(
      ({ column, row }) => row > source.row && row < target.row && [source.column, target.column].includes(column),
    );
    if (!isBlocked) return `M${start.x} ${top}${bend(start.x, top, end.x, bottom)}`;
    const gap = rowHeight - HEIGHT;
    // Each source has a track of its own there.
    const x =
      place({ column: 0.5, row: 0 }).x + ((((source.row + 2 * source.column) % 3) - 1) * (columnWidth - boxWidth)) / 4;
    return `M${start.x} ${top}${bend(start.x, top, x, top + gap)}V${bottom - gap}${bend(x, bottom - gap, end.x, bottom)}`;
  };
  return (
    <div ref={frame}>
      <svg
        class="drawing circuit"
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label="The values that flow through this step; the list under it has them in full"
      >
        {boxes.flatMap((box) =>
          boxes
            .filter(({ name }) => box.from.includes(name))
            .map((source) => <path class={`wire ${source.kind}`} d={wire(source, box)} />),
        )}
        {boxes.map((box) => {
          const { x, y } = place(box);
          return (
            <g class={`box ${box.kind}`} data-name={box.name}>
              <rect x={x - boxWidth / 2} y={y - HEIGHT / 2} width={boxWidth} height={HEIGHT} rx={6} />
              <text class="formula" x={x} y={y - 5}>
                {box.formula}
              </text>
              <text class="value" x={x} y={y + 13}>
                {shortened(box.value, Math.floor((boxWidth - 4) / DIGIT))}
              </text>
            </g>
          );
        })}
        {notes.map(({ text, side, row, kind }) => {
          const { x, y } = place({ column: 2 * side + 0.5, row });
          return (
            <text class={`remark ${kind}`} x={x} y={y + 3}>
              {text}
            </text>
          );
        })}
      </svg>
    </div>
  );
}

export function ValueList({ circuit: { boxes } }: { circuit: Circuit }) {
  return (
    <details>
      <summary>These values as a list</summary>
      <dl class="facts">
        {boxes.map(({ formula, value }) => (
          <>
            <dt>{formula}</dt>
            <dd>
              <Num value={value} most={18} />
            </dd>
          </>
        ))}
      </dl>
    </details>
  );
}

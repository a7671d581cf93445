import type { Output } from "isoscope";

import { Figure } from "../../parts/Figure.tsx";
import { M } from "../../parts/maths.tsx";
import type { Ladder } from "./question.ts";
import { registersAfter } from "./registers.ts";

const [LEFT, TOP, SIZE] = [22, 40, 290];

/** A toy curve's points, with the registers moving over them. */
export function Plot({ ladder, plot, step }: { ladder: Ladder; plot: Output<"Plot">; step: number }) {
  const p = Number(ladder.p);
  // y and −y are drawn as mirror images.
  const place = ([x = 0, y = 0]: number[]) => [
    LEFT + (x / (p - 1)) * SIZE,
    TOP + SIZE / 2 - ((y > p / 2 ? y - p : y) / p) * SIZE,
  ];
  const infinity = [LEFT + SIZE / 2, 17];
  const both = (affine: string | null) => {
    const points = plot.points.filter(([x]) => String(x) === affine).map(place);
    return [points[0] ?? infinity, points.at(-1) ?? infinity];
  };
  const caption = (
    <>
      The points of <M>{`${plot.b === 1 ? "" : plot.b}y² = x³ + ${ladder.a}x² + x`}</M>
      {plot.b !== 1 && ", the twist that holds P"}. A register has no <M>y</M>, so it stands for a point and its
      negative. The square is <M>P</M>.
    </>
  );
  return (
    <Figure name="points" caption={caption}>
      <svg
        class="drawing plot"
        viewBox={`0 0 ${SIZE + 2 * LEFT} ${SIZE + TOP + 24}`}
        role="img"
        aria-label="The curve’s points, and the two registers among them"
      >
        <path class="axis" d={`M${LEFT} ${TOP}v${SIZE}m0 -${SIZE / 2}h${SIZE}`} />
        <text class="tick" x={LEFT} y={TOP + SIZE + 17}>
          0
        </text>
        <text class="tick" x={LEFT + SIZE - 6} y={TOP + SIZE + 17}>
          {p - 1}
        </text>
        <text class="remark" x={LEFT + SIZE / 2 - 42} y={21}>
          infinity
        </text>
        <path
          class="points"
          stroke-width={p < 100 ? 5 : p < 1000 ? 3 : 2}
          d={[infinity, ...plot.points.map(place)].map((point) => `M${point}h.01`).join("")}
        />
        {both(ladder.x).map(([x = 0, y = 0]) => (
          <rect class="base" x={x - 9} y={y - 9} width={18} height={18} rx={2} />
        ))}
        {registersAfter(ladder, step).map(({ affine }, register) =>
          both(affine).map(([x, y], sign) => (
            <g key={`${register}${sign}`} class={`mover register-${register}`} transform={`translate(${x} ${y})`}>
              <circle r={6} />
              {sign === 0 && (
                <text x={11} y={-6}>
                  R{"₀₁"[register]}
                </text>
              )}
            </g>
          )),
        )}
      </svg>
    </Figure>
  );
}

import type { Output } from "isoscope";

import { Figure } from "../../parts/Figure.tsx";
import { Player } from "../../parts/Player.tsx";
import { Room, about, around, baselineIn } from "../../parts/labels.ts";
import { M } from "../../parts/maths.tsx";
import type { Ladder } from "./question.ts";
import { registersAfter } from "./registers.ts";

const [LEFT, TOP, SIZE] = [22, 40, 290];

interface Props {
  ladder: Ladder;
  plot: Output<"Plot">;
  step: number;
  onStep: (step: number) => void;
}

/** A toy curve's points, with the registers moving over them. */
export function Plot({ ladder, plot, step, onStep }: Props) {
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
  const room = new Room(SIZE + 2 * LEFT, SIZE + TOP + 2);
  room.block(about(LEFT + SIZE / 2 - 42, 16, 56, 22));
  const registers = registersAfter(ladder, step).map(({ affine }) => both(affine));
  for (const [x = 0, y = 0] of registers.flat()) room.block(about(x, y, 12, 12));
  const names = registers.map(([[x = 0, y = 0] = []]) => room.take(around(x, y, 20, 7).toReversed()));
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
        {registers.map((places, register) => (
          <g key={register} class={`register-${register}`}>
            {places.map(([x, y], sign) => (
              <circle key={sign} class="mover" r={6} transform={`translate(${x} ${y})`} />
            ))}
            {names[register] && (
              <text class="name" {...baselineIn(names[register])}>
                R{"₀₁"[register]}
              </text>
            )}
          </g>
        ))}
      </svg>
      {ladder.steps.length > 0 && <Player step={step} last={ladder.steps.length} unit="Bit" onStep={onStep} />}
    </Figure>
  );
}

// The ladder itself: a rung for each bit, with the multiples that the two registers hold.

import { useWidth } from "../../parts/useWidth.ts";
import type { Ladder } from "./question.ts";
import { prefix } from "./registers.ts";

const [HEIGHT, LEFT, RAILS] = [176, 46, [134, 76]] as const;

export function Rungs({ ladder, step, onStep }: { ladder: Ladder; step: number; onStep: (step: number) => void }) {
  const [frame, width] = useWidth();
  const count = Math.min(ladder.steps.length + 1, Math.floor((width - LEFT) / 62));
  const first = Math.max(0, Math.min(step - Math.floor(count / 2), ladder.steps.length + 1 - count));
  const gap = Math.min(120, (width - LEFT - 8) / count);
  const x = (index: number) => LEFT + (index - first + 0.5) * gap;
  const label = (value: bigint) => (value < 100_000n ? String(value) : `…${String(value).slice(-4)}`);
  const rung = (index: number) => {
    const [done, n] = [ladder.steps[index - 1], prefix(ladder, index)];
    const wire = (from: number, to: number) => {
      const [start, end] = [Math.max(LEFT, x(index - 1) + 24), x(index) - 24];
      return `M${start} ${RAILS[from]}C${(start + end) / 2} ${RAILS[from]} ${(start + end) / 2} ${RAILS[to]} ${end} ${RAILS[to]}`;
    };
    const registers = [done?.r0.affine ?? null, done ? done.r1.affine : ladder.x];
    return (
      <g
        key={index}
        class={`rung ${index === step ? "now" : index > step ? "later" : ""}`}
        onClick={() => onStep(index)}
      >
        <rect class="backdrop" x={x(index) - gap / 2 + 2} y={6} width={gap - 4} height={HEIGHT - 12} rx={8} />
        <text class="bit" x={x(index)} y={31}>
          {done?.bit}
        </text>
        {done?.swap && (
          <text class="aside" x={x(index)} y={53}>
            swap
          </text>
        )}
        {done && index > first && (
          <>
            <path class="wire xdbl" d={wire(done.bit, done.bit)} />
            <path class="wire xadd" d={wire(0, 1 - done.bit) + wire(1, 1 - done.bit)} />
          </>
        )}
        <path class="bar" d={`M${x(index)} ${RAILS[1] + 13}V${RAILS[0] - 13}`} />
        {RAILS.map((y, register) => (
          <g class={`register-${register}`}>
            <rect class="cell" x={x(index) - 24} y={y - 13} width={48} height={26} rx={13} />
            <text class="value" x={x(index)} y={y + 4}>
              {label(n + BigInt(register))}
            </text>
          </g>
        ))}
        {registers.includes(null) && (
          <text class="aside" x={x(index)} y={RAILS[0] + 29}>
            R{"₀₁"[registers.indexOf(null)]} = ∞
          </text>
        )}
      </g>
    );
  };
  return (
    <div ref={frame}>
      <svg
        class="drawing rungs"
        viewBox={`0 0 ${width} ${HEIGHT}`}
        role="img"
        aria-label="The scalar’s bits, and the multiples of P in both registers after each"
      >
        <text class="heading" x={14} y={33}>
          bit
        </text>
        {RAILS.map((y, register) => (
          <text class={`heading register-${register}`} x={14} y={y + 5}>
            R{"₀₁"[register]}
          </text>
        ))}
        {Array.from({ length: count }, (_, index) => rung(first + index))}
      </svg>
    </div>
  );
}

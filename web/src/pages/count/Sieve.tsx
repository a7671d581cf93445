// A count as it goes: the candidates that are left after each small prime, and what that prime showed.

import { useWidth } from "../../parts/useWidth.ts";
import { Dial, residueText } from "../../parts/Dial.tsx";
import type { Step } from "./question.ts";

const [LEFT, TOP, CELL] = [52, 30, 108];

/** The first `shown` of the steps are known. */
export function Sieve({ steps, shown }: { steps: Step[]; shown: number }) {
  const [frame, width] = useWidth();
  const bars = width < 500 ? 110 : 190;
  const slot = Math.min(110, (width - LEFT - 14) / Math.max(steps.length, 1));
  const ceiling = Math.max(1, ...steps.map(({ candidates_log2 }) => candidates_log2));
  const y = (bits: number) => TOP + bars * (1 - bits / ceiling);
  const stride = 2 ** Math.max(1, Math.ceil(Math.log2(ceiling / 5)));
  const ticks = Array.from({ length: Math.floor(ceiling / stride) + 1 }, (_, index) => index * stride);
  const columns = slot >= 72 ? steps.length : Math.max(1, Math.floor((width - 16) / 78));
  const dialsTop = TOP + bars + (slot >= 72 ? 44 : 70);
  const dialX = (index: number) =>
    slot >= 72 ? LEFT + (index + 0.5) * slot : 8 + ((index % columns) + 0.5) * ((width - 16) / columns);
  const height = dialsTop + Math.ceil(steps.length / Math.max(columns, 1)) * CELL - 24;
  return (
    <div ref={frame}>
      <svg
        class="drawing sieve"
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label={`The traces that are left after each of ${shown} small primes`}
      >
        {ticks.map((bits) => (
          <>
            <path class="axis" d={`M${LEFT} ${y(bits)}H${width - 14}`} />
            <text class="tick" x={LEFT - 8} y={y(bits) + 4}>
              {ceiling <= 13 || bits === 0 ? (
                2 ** bits
              ) : (
                <>
                  2
                  <tspan dy={-5} font-size={9}>
                    {bits}
                  </tspan>
                </>
              )}
            </text>
          </>
        ))}
        <text class="remark" x={width - 14} y={16}>
          traces still possible
        </text>
        {steps.map(({ prime, modulus, kind, residues, candidates_log2 }, index) => (
          <g key={index} class={`step ${kind} ${index >= shown ? "later" : index === shown - 1 ? "now" : ""}`}>
            <rect
              x={LEFT + (index + 0.16) * slot}
              y={y(candidates_log2) - 1}
              width={slot * 0.68}
              height={y(0) - y(candidates_log2) + 1}
              rx={2}
            />
            {slot >= 20 && slot < 72 && (
              <text class="prime" x={LEFT + (index + 0.5) * slot} y={y(0) + 16}>
                {prime}
              </text>
            )}
            <g transform={`translate(${dialX(index)} ${dialsTop + Math.floor(index / columns) * CELL})`}>
              <Dial modulus={modulus} residues={index < shown ? residues : []} radius={25} />
              <text class="name" y={44}>
                mod {modulus}
              </text>
              {index < shown && (
                <text class="residues" y={62}>
                  {residueText(residues)}
                </text>
              )}
            </g>
          </g>
        ))}
      </svg>
    </div>
  );
}

// A bar for the candidates that each small prime has ruled out.

import { useWidth } from "../../parts/useWidth.ts";
import type { Tally } from "./tally.ts";

const PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23];
const [LEFT, RIGHT, TOP, ROW] = [112, 76, 8, 24];

export function Fallen({ tally: { fallen, counted } }: { tally: Tally }) {
  const [frame, width] = useWidth();
  const larger = Object.entries(fallen).filter(([prime]) => !PRIMES.includes(Number(prime)));
  const rows = [
    ...PRIMES.map((prime) => ({ title: `fell to ${prime}`, kind: "fallen", curves: fallen[prime] ?? 0 })),
    { title: "to larger primes", kind: "fallen", curves: larger.reduce((sum, [, curves]) => sum + curves, 0) },
    { title: "counted in full", kind: "survivors", curves: counted },
  ];
  const scale = (width - LEFT - RIGHT) / Math.max(10, ...rows.map(({ curves }) => curves));
  const description = rows.map(({ title, curves }) => `${curves} ${title}`).join(", ");
  return (
    <div ref={frame}>
      <svg
        class="drawing fallen-bars"
        viewBox={`0 0 ${width} ${2 * TOP + rows.length * ROW}`}
        role="img"
        aria-label={description}
      >
        {rows.map(({ title, kind, curves }, index) => (
          <g class={kind} transform={`translate(${LEFT} ${TOP + index * ROW})`}>
            <text class="name" x={-8} y={16}>
              {title}
            </text>
            <rect y={4} width={Math.max(1, curves * scale)} height={16} />
            <text x={curves * scale + 7} y={16}>
              {curves.toLocaleString("en")}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}

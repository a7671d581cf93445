import type { Output } from "isoscope";

import { Figure, Scroller } from "../../parts/Figure.tsx";
import { Player } from "../../parts/Player.tsx";
import { Certainty, Fp, Num } from "../../parts/maths.tsx";
import { indexIn } from "../../link.ts";
import { counted } from "../../text.ts";
import { Dial, residueText } from "./Dial.tsx";

type Comparison = Output<"IsogenousAnswer">;

const [LEFT, COLUMN, ROWS] = [74, 96, [78, 186]] as const;

interface Props {
  comparison: Comparison;
  position: string;
  onStep: (step: number) => void;
}

export function Comparing({ comparison, position, onStep }: Props) {
  const { evidence } = comparison;
  const telling = evidence.kind === "traces_differ" ? evidence : undefined;
  // A prime that passed can still tell, once one trace is known exactly.
  const primes = [...comparison.passed, ...(telling ? [telling] : [])];
  const last = primes.length + (telling ? 0 : 1);
  const step = indexIn(position, last, last);
  const caption = (
    <>
      <b>The early abort.</b> Two curves are isogenous over <Fp /> exactly when their traces are equal. The check
      compares them modulo small primes, and stops at the first that tells them apart. Only a pair that passes them all
      is counted.
    </>
  );
  return (
    <div class="beside">
      <Figure name="comparison" caption={caption}>
        <Player step={step} last={last} unit="Check" onStep={onStep} />
        <Scroller label="The comparison">
          <svg
            class="drawing comparison"
            viewBox={`0 0 ${LEFT + 7 * COLUMN + 20} 290`}
            role="img"
            aria-label={`Both traces modulo ${counted(primes.length, "small prime")}`}
          >
            {["first", "second"].map((name, curve) => (
              <text class="remark" x={38} y={(ROWS[curve] ?? 0) + 4}>
                {name}
              </text>
            ))}
            {primes.map((column, index) => (
              <g
                class={`step ${column === telling ? "differs" : "agrees"} ${index >= step ? "later" : ""}`}
                transform={`translate(${LEFT + (index + 0.5) * COLUMN} 0)`}
              >
                {column === telling && <rect class="backdrop" x={-44} y={8} width={88} height={274} rx={8} />}
                <text class="name" y={32}>
                  mod {column.prime}
                </text>
                {column.residues.map((residues, curve) => (
                  <g transform={`translate(0 ${ROWS[curve]})`}>
                    <Dial modulus={column.prime} residues={index < step ? residues : []} radius={30} />
                    {index < step && (
                      <text class="residues" y={50}>
                        {residueText(residues)}
                      </text>
                    )}
                  </g>
                ))}
                {index < step && (
                  <text class="name outcome" y={268}>
                    {column === telling ? "abort" : "go on"}
                  </text>
                )}
              </g>
            ))}
            {!telling && (
              <g
                class={`step ${comparison.isogenous ? "agrees" : "differs"} ${step < last ? "later" : ""}`}
                transform={`translate(${LEFT + (primes.length + 0.5) * COLUMN + 6} 0)`}
              >
                <rect class="backdrop" x={-48} y={8} width={96} height={274} rx={8} />
                <text class="name" y={ROWS[0] + 4}>
                  count one
                </text>
                <text class="name" y={ROWS[1] - 4}>
                  try its order
                </text>
                <text class="name" y={ROWS[1] + 13}>
                  on the other
                </text>
                <text class="name outcome" y={268}>
                  {comparison.isogenous ? "it fits" : "it fails"}
                </text>
              </g>
            )}
          </svg>
        </Scroller>
      </Figure>
      <div class="cards">
        <p class="verdict" role="status">
          <b class={comparison.isogenous ? "yes" : "no"}>{comparison.isogenous ? "Isogenous." : "Not isogenous."}</b>{" "}
          {evidence.kind === "traces_differ" ? (
            `Modulo ${evidence.prime}, the first trace is ${listed(evidence.residues[0])} and the second is ${listed(evidence.residues[1])}`
          ) : evidence.kind === "common_order" ? (
            <>
              Both have <Num value={evidence.order} /> points
            </>
          ) : (
            <>
              The {evidence.curve === 0 ? "first" : "second"} has <Num value={evidence.order} /> points, and the other
              does not
            </>
          )}
          ; <Certainty {...comparison} />.
        </p>
      </div>
    </div>
  );
}

const listed = (residues: number[] = []) =>
  residues.length === 1 ? String(residues[0]) : `in {${residues.join(", ")}}`;

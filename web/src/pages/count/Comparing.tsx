import type { Output } from "isoscope";

import { Figure } from "../../parts/Figure.tsx";
import { Player } from "../../parts/Player.tsx";
import { Certainty, M, Num } from "../../parts/maths.tsx";
import { useWidth } from "../../parts/useWidth.ts";
import { indexIn } from "../../link.ts";
import { counted } from "../../text.ts";
import { Dial, residueText } from "../../parts/Dial.tsx";

type Comparison = Output<"IsogenousAnswer">;

const [LEFT, COLUMN, ROWS, HEIGHT] = [56, 98, [78, 186], 290] as const;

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
  const [frame, width] = useWidth();
  const columns = Math.max(1, Math.floor((width - LEFT) / COLUMN));
  const lines = Math.ceil(last / columns);
  const cell = (index: number) =>
    `translate(${LEFT + ((index % columns) + 0.5) * COLUMN} ${Math.floor(index / columns) * HEIGHT})`;
  const caption = (
    <>
      <b>The early abort.</b> Two curves are isogenous over their field exactly when their traces are equal. The check
      compares them modulo small primes, and stops at the first that tells them apart. Only a pair that passes them all
      is counted.
    </>
  );
  return (
    <Figure
      name="comparison"
      story={<Story comparison={comparison} check={step > 0 ? (comparison.passed[step - 1] ?? "last") : undefined} />}
      caption={caption}
    >
      <Player step={step} last={last} unit="Check" onStep={onStep} />
      <div ref={frame}>
        <svg
          class="drawing comparison"
          viewBox={`0 0 ${width} ${lines * HEIGHT}`}
          role="img"
          aria-label={`Both traces modulo ${counted(primes.length, "small prime")}`}
        >
          {Array.from({ length: 2 * lines }, (_, index) => (
            <text class="remark" x={30} y={Math.floor(index / 2) * HEIGHT + (ROWS[index % 2] ?? 0) + 4}>
              {index % 2 === 0 ? "first" : "second"}
            </text>
          ))}
          {primes.map((column, index) => (
            <g
              class={`step ${column === telling ? "differs" : "agrees"} ${index >= step ? "later" : ""}`}
              transform={cell(index)}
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
              transform={cell(primes.length)}
            >
              <rect class="backdrop" x={-48} y={8} width={96} height={274} rx={8} />
              <text class="name" y={ROWS[0] + 4}>
                count one
              </text>
              <text class="name" y={ROWS[1] - 4}>
                try its order
              </text>
              <text class="name" y={ROWS[1] + 17}>
                on the other
              </text>
              <text class="name outcome" y={268}>
                {comparison.isogenous ? "it fits" : "it fails"}
              </text>
            </g>
          )}
        </svg>
      </div>
    </Figure>
  );
}

/** `check` is the prime that has just passed, or the check that decides. */
function Story({ comparison, check }: { comparison: Comparison; check?: Comparison["passed"][number] | "last" }) {
  const { evidence } = comparison;
  if (!check) {
    return (
      <p>
        Two curves are <em>isogenous</em> when they have the same number of points, and so the same <em>trace</em>{" "}
        <M>t</M>. Each dial will show what <M>t</M> can be modulo a small prime.
      </p>
    );
  }
  if (check !== "last") {
    return (
      <p>
        Modulo {check.prime}, the first trace is {listed(check.residues[0])} and the second is{" "}
        {listed(check.residues[1])}. They may still be equal.
      </p>
    );
  }
  return (
    <p class="verdict">
      <b class={comparison.isogenous ? "yes" : "no"}>{comparison.isogenous ? "Isogenous." : "Not isogenous."}</b>{" "}
      {evidence.kind === "traces_differ" ? (
        `Modulo ${evidence.prime}, the first trace is ${listed(evidence.residues[0])} and the second is ${listed(evidence.residues[1])}`
      ) : evidence.kind === "common_order" ? (
        <>
          Both have <Num value={evidence.order} /> points
        </>
      ) : (
        <>
          The {evidence.curve === 0 ? "first" : "second"} has <Num value={evidence.order} /> points, and the other does
          not
        </>
      )}
      ; <Certainty {...comparison} />.
    </p>
  );
}

const listed = (residues: number[] = []) =>
  residues.length === 1 ? String(residues[0]) : `in {${residues.join(", ")}}`;

import { Figure } from "../../parts/Figure.tsx";
import { useWidth } from "../../parts/useWidth.ts";
import { counted } from "../../text.ts";
import type { Arrivals } from "./stints.ts";

const [LEFT, RIGHT, TOP, ROW] = [76, 76, 8, 24];

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

export function PointsArriving({ arrivals: { workers, steps }, isSolved }: { arrivals: Arrivals; isSolved: boolean }) {
  const [frame, width] = useWidth();
  const totals = workers.map(sum);
  // While the walks go on, the bars have room to grow.
  const scale =
    (width - LEFT - RIGHT) /
    (isSolved ? Math.max(1, ...totals) : 4 ** Math.ceil(Math.log2(Math.max(2, ...totals)) / 2));
  const story = (
    <>
      <p>
        {counted(workers.length, "worker")} {isSolved ? "took" : "have taken"} {counted(steps, "step")}, and reported{" "}
        {counted(sum(totals), "distinguished point")}.
      </p>
      {isSolved && (
        <p class="verdict">
          <b class="yes">Two walks reported the same point.</b> Its two names give the logarithm.
        </p>
      )}
    </>
  );
  const caption = (
    <>
      <b>Many walks at once.</b> A walk reports only the rare points that pass a fixed test, which are called
      distinguished. Two walks that meet stay together, so both report the next such point. Each piece of a bar is one
      report from a worker.
    </>
  );
  return (
    <Figure name="distinguished-points" story={story} caption={caption}>
      <div ref={frame}>
        <svg
          class="drawing fallen-bars"
          viewBox={`0 0 ${width} ${2 * TOP + workers.length * ROW}`}
          role="img"
          aria-label={`Distinguished points from each worker: ${totals.join(", ")}`}
        >
          {workers.map((counts, index) => (
            <g class="survivors" transform={`translate(${LEFT} ${TOP + index * ROW})`}>
              <text class="name" x={-8} y={16}>
                worker {index + 1}
              </text>
              {counts.map((count, stint) => (
                <rect
                  x={sum(counts.slice(0, stint)) * scale}
                  y={4}
                  width={Math.max(0, count * scale - 1)}
                  height={16}
                />
              ))}
              <text x={sum(counts) * scale + 7} y={16}>
                {sum(counts).toLocaleString("en")}
              </text>
            </g>
          ))}
        </svg>
      </div>
    </Figure>
  );
}

import { Figure, toneKey } from "../../parts/Figure.tsx";
import { Player } from "../../parts/Player.tsx";
import { M, Num } from "../../parts/maths.tsx";
import { useWidth } from "../../parts/useWidth.ts";
import { counted, shortenedElement } from "../../text.ts";
import type { Rho, Stop } from "./parts.ts";

const [HEIGHT, MARGIN] = [340, 18];
const MOVES = [
  { words: "adds P", tone: "walk-0" },
  { words: "adds Q", tone: "walk-1" },
  { words: "doubles", tone: "walk-2" },
] as const;

interface Props {
  rho: Rho;
  step: number;
  onStep: (step: number) => void;
}

export function RhoWalk({ rho, step, onStep }: Props) {
  const { stops, tail, modulus } = rho;
  const [frame, width] = useWidth();
  const last = stops.length - 1;
  const radius = Math.min(105, width / 3);
  const [middle, top] = [width / 2 + radius / 4, MARGIN + radius];
  // The tail rises to the loop's left side, as in the letter.
  const place = (index: number) => {
    const [angle, below] = [(2 * Math.PI * (index - tail)) / (last - tail), 1 - index / tail];
    return index < tail
      ? [middle - radius - (radius / 2) * below ** 2, top + (HEIGHT - MARGIN - top) * below]
      : [middle - radius * Math.cos(angle), top - radius * Math.sin(angle)];
  };
  const [x, y] = place(step);
  const caption = (
    <>
      <b>Pollard’s rho,</b> in the subgroup of order <Num value={modulus} />. Each move depends only on the point, so a
      walk that meets itself goes round for ever. Among <M>n</M> points that takes about <M>√n</M> steps.
    </>
  );
  return (
    <Figure
      name="rho"
      story={<Story rho={rho} step={step} />}
      legend={MOVES.map(({ words, tone }) => toneKey(words, tone))}
      caption={caption}
    >
      <Player step={step} last={last} unit="Step" onStep={onStep} />
      <div ref={frame}>
        <svg
          class="drawing rho"
          viewBox={`0 0 ${width} ${HEIGHT}`}
          role="img"
          aria-label={`A tail of ${counted(tail, "step")} that runs into a loop of ${last - tail}`}
        >
          <path class="ahead" d={`M${stops.map((_, index) => place(index)).join("L")}`} />
          {stops.slice(0, step).map(({ move }, index) => (
            <path class={`move ${MOVES[move]?.tone}`} d={`M${place(index)}L${place(index + 1)}`} />
          ))}
          <path
            class="stops"
            d={stops
              .slice(0, step + 1)
              .map((_, index) => `M${place(index)}h.01`)
              .join("")}
          />
          <circle class="now" cx={x} cy={y} r={9} />
        </svg>
      </div>
    </Figure>
  );
}

const Sum = ({ stop: { a, b } }: { stop: Stop }) => <M>{`${a}P + ${b}Q`}</M>;

function Story({ rho: { stops, tail, modulus, cofactor, residue }, step }: Omit<Props, "onStep">) {
  const [stop, before, met] = [stops[step], stops[step - 1], stops[tail]];
  if (!stop || !met) return null;
  return (
    <>
      {!before && cofactor !== "1" && (
        <p>
          Here <M>P</M> and <M>Q</M> have been multiplied by <Num value={cofactor} />.
        </p>
      )}
      <p>
        {before ? `Step ${step} ${MOVES[before.move]?.words}, and comes to` : "The walk starts at"} <Sum stop={stop} />{" "}
        = {shortenedElement(stop.name, 9)}. {!before && "Its x modulo 3 picks the next move."}
      </p>
      {step === stops.length - 1 && (
        <p class="verdict">
          <b class="yes">The walk has met itself.</b> Step {tail} knew this point as <Sum stop={met} />. With{" "}
          <M>Q = kP</M>, the two names give <M>{`${stop.a} + ${stop.b}k ≡ ${met.a} + ${met.b}k`}</M>, so <M>k</M> ≡{" "}
          {residue} modulo {modulus}.
        </p>
      )}
    </>
  );
}

import { Figure } from "../../parts/Figure.tsx";
import { Player } from "../../parts/Player.tsx";
import { M } from "../../parts/maths.tsx";
import { RADIUS, VIEW_BOX, edges, order, place } from "../../parts/ring.ts";
import type { Hop, toyExchange } from "./question.ts";

type Legs = ReturnType<typeof toyExchange>;

const TITLES = [
  "Alice, from the base curve",
  "Bob, from the base curve",
  "Alice, from Bob’s key",
  "Bob, from Alice’s key",
];
const party = (leg: number) => (leg % 2 === 0 ? "alice" : "bob");

export const stepCount = (legs: Legs) => legs.flatMap(({ hops }) => hops).length;

interface Props {
  legs: Legs;
  step: number;
  onStep: (step: number) => void;
}

export function Walks({ legs, step, onStep }: Props) {
  let left = step;
  const shown = legs.map((leg) => {
    const hops = leg.hops.slice(0, Math.max(left, 0));
    left -= leg.hops.length;
    return { ...leg, hops, isBegun: hops.length > 0 || left >= 0, isDone: left >= 0 };
  });
  const role = (a: string) => {
    const leg = shown.findLastIndex(({ isDone, end }) => isDone && end === a);
    return leg === 3 ? "shared" : leg >= 0 ? `reached ${party(leg)}` : a === "0" ? "base" : "";
  };
  const legend = (
    <span class="legend">
      <span class="alice">Alice</span>
      <span class="bob">Bob</span>
    </span>
  );
  const caption = (
    <>
      <b>Two ways to one curve.</b> Each of the 27 curves is named by its <M>A</M>, and each arrow is an isogeny of the
      degree on it. Solid walks make the public keys; dashed ones start from the other party’s.
    </>
  );
  return (
    <div class="beside">
      <Figure name="exchange-419" tools={legend} caption={caption}>
        <svg class="drawing toy-keys walks" viewBox={VIEW_BOX} role="img" aria-label="The walks of both parties">
          <path class="axis" d={edges.map(({ a, b }) => `M${place(a)}L${place(b)}`).join("")} />
          {shown.flatMap(({ hops }, leg) => hops.map((hop) => <Arrow hop={hop} leg={leg} />))}
          {order.map((a) => (
            <g class={role(a)} transform={`translate(${place(a, RADIUS + 13)})`}>
              <circle r={14} />
              <text y={3.8}>{a}</text>
            </g>
          ))}
        </svg>
        {stepCount(legs) > 0 && <Player step={step} last={stepCount(legs)} unit="Step" onStep={onStep} />}
      </Figure>
      <div class="cards">
        <Verdict legs={legs} done={shown.filter(({ isDone }) => isDone).length} />
        {shown.map(({ start, hops, isBegun }, leg) => (
          <section class={`card ${party(leg)}`} aria-label={TITLES[leg]}>
            <h2>{TITLES[leg]}</h2>
            <p class="number">{isBegun ? [start, ...hops.map(({ to }) => to)].join(" → ") : "…"}</p>
          </section>
        ))}
      </div>
    </div>
  );
}

/** It bends toward the middle, each leg a little differently, so that a way out and back can be told apart. */
function Arrow({ hop: { from, to, degree }, leg }: { hop: Hop; leg: number }) {
  const [[x0, y0], [x1, y1]] = [place(from, RADIUS - 3), place(to, RADIUS - 3)];
  const pull = (degree === 3 ? 0.7 : 0.9) - 0.09 * leg;
  const [x, y] = [(pull * (x0 + x1)) / 2, (pull * (y0 + y1)) / 2];
  // Steps of degree 5 all cross near the centre, so their labels sit before it.
  const t = degree === 5 ? 0.3 : 0.5;
  const along = (start: number, middle: number, end: number) =>
    (1 - t) ** 2 * start + 2 * t * (1 - t) * middle + t ** 2 * end;
  const heading = (Math.atan2(y1 - y, x1 - x) * 180) / Math.PI;
  return (
    <g class={`hop ${party(leg)} ${leg > 1 ? "second" : ""}`}>
      <path class="way" d={`M${x0},${y0}Q${x},${y} ${x1},${y1}`} />
      <path class="head" d="M2,0-9,4.5V-4.5Z" transform={`translate(${x1},${y1}) rotate(${heading})`} />
      <g transform={`translate(${along(x0, x, x1)},${along(y0, y, y1)})`}>
        <circle r={7.5} />
        <text y={3.8}>{degree}</text>
      </g>
    </g>
  );
}

function Verdict({ legs: [hers, his, herShared, hisShared], done }: { legs: Legs; done: number }) {
  const at = (a: string) => <M>{`A = ${a}`}</M>;
  return (
    <p class="verdict" aria-live="polite">
      {done < 2 ? (
        <>Each starts on the base curve, {at("0")}, and takes the steps of their private key.</>
      ) : done < 4 ? (
        <>
          Alice publishes {at(hers.end)} and Bob {at(his.end)}. Each now takes the same steps again, from the other’s
          curve.
        </>
      ) : herShared.end === hisShared.end ? (
        <>
          <b class="yes">Both reach {at(herShared.end)}.</b> The order of the steps does not matter.{" "}
          {hers.end === "0" || his.end === "0"
            ? "But a key of no steps hides nothing, so a real exchange refuses the public key 0."
            : "An onlooker sees only the public keys, and not the ways to them."}
        </>
      ) : (
        <b class="no">They end on different curves. Please report it.</b>
      )}
    </p>
  );
}

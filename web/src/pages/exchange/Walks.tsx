import { Figure, LINE, toneKey } from "../../parts/Figure.tsx";
import { Player } from "../../parts/Player.tsx";
import { Room, about } from "../../parts/labels.ts";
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
  const legend = [toneKey("Alice", "alice"), toneKey("Bob", "bob")];
  legend.push(["from the other’s key", <path class="tone dashed" d={LINE} />]);
  const caption = (
    <>
      <b>Two ways to one curve.</b> Each circle is a curve <M>y² = x³ + Ax² + x</M> modulo the prime <M>p</M> = 419,
      named by its <M>A</M>. Each arrow is an isogeny, of the degree on it.
    </>
  );
  const leg = shown.findLastIndex(({ hops }) => hops.length > 0);
  const cards = shown.map(({ start, hops, isBegun }, leg) => (
    <section class={`card brief ${party(leg)}`} aria-label={TITLES[leg]}>
      <h2>{TITLES[leg]}</h2>
      <p class="number">{isBegun ? [start, ...hops.map(({ to }) => to)].join(" → ") : "…"}</p>
    </section>
  ));
  const story = (
    <Story legs={legs} done={shown.filter(({ isDone }) => isDone).length} leg={leg} hop={shown[leg]?.hops.at(-1)} />
  );
  const labels = degreeLabels(shown.map(({ hops }) => hops));
  return (
    <Figure name="exchange-419" story={story} cards={cards} legend={legend} caption={caption}>
      <svg class="drawing toy-keys walks" viewBox={VIEW_BOX} role="img" aria-label="The walks of both parties">
        <path class="axis" d={edges.map(({ a, b }) => `M${place(a)}L${place(b)}`).join("")} />
        {shown.flatMap(({ hops }, leg) => hops.map((hop) => <Arrow hop={hop} leg={leg} />))}
        {labels.map(({ x, y, degree, leg }) => (
          <g class={`hop ${party(leg)}`} transform={`translate(${x},${y})`}>
            <circle r={7.5} />
            <text y={3.8}>{degree}</text>
          </g>
        ))}
        {order.map((a) => (
          <g class={role(a)} transform={`translate(${place(a, RADIUS + 13)})`}>
            <circle r={14} />
            <text y={3.8}>{a}</text>
          </g>
        ))}
      </svg>
      {stepCount(legs) > 0 && <Player step={step} last={stepCount(legs)} unit="Step" onStep={onStep} />}
    </Figure>
  );
}

/** It bends toward the middle, each leg a little differently, so that a way out and back can be told apart. */
function bow({ from, to, degree }: Hop, leg: number) {
  const [start, end] = [place(from, RADIUS - 3), place(to, RADIUS - 3)];
  const pull = (degree === 3 ? 0.7 : 0.9) - 0.09 * leg;
  return { start, end, handle: [(pull * (start[0] + end[0])) / 2, (pull * (start[1] + end[1])) / 2] as const };
}

function Arrow({ hop, leg }: { hop: Hop; leg: number }) {
  const { start, handle, end } = bow(hop, leg);
  const heading = (Math.atan2(end[1] - handle[1], end[0] - handle[0]) * 180) / Math.PI;
  return (
    <g class={`hop ${party(leg)} ${leg > 1 ? "second" : ""}`}>
      <path class="way" d={`M${start}Q${handle} ${end}`} />
      <path class="head" d="M2,0-9,4.5V-4.5Z" transform={`translate(${end}) rotate(${heading})`} />
    </g>
  );
}

/** Each arrow's degree, at the first free place along it. */
function degreeLabels(legs: Hop[][]) {
  const room = new Room(2 * RADIUS, 2 * RADIUS);
  return legs.flatMap((hops, leg) =>
    hops.flatMap((hop) => {
      const { start, handle, end } = bow(hop, leg);
      const along = (t: number, axis: 0 | 1) =>
        RADIUS + (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * handle[axis] + t ** 2 * end[axis];
      // Steps of degree 5 all cross near the centre, so their labels sit before it.
      const parts = [...(hop.degree === 5 ? [] : [0.5]), 0.3, 0.7, 0.2, 0.8, 0.4, 0.6];
      const box = room.take(parts.map((t) => about(along(t, 0), along(t, 1), 16)));
      return box
        ? [{ x: box.x + box.width / 2 - RADIUS, y: box.y + box.height / 2 - RADIUS, degree: hop.degree, leg }]
        : [];
    }),
  );
}

function Story({
  legs: [hers, his, herShared, hisShared],
  done,
  leg,
  hop,
}: {
  legs: Legs;
  done: number;
  leg: number;
  hop?: Hop;
}) {
  const at = (a: string) => <M>{`A = ${a}`}</M>;
  if (done === 4) {
    return (
      <p class="verdict">
        {herShared.end === hisShared.end ? (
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
  if (!hop) {
    return (
      <p>
        These are the 27 supersingular curves <M>y² = x³ + Ax² + x</M> modulo 419. Alice and Bob both start on the{" "}
        <em>base curve</em>, {at("0")}. Each step is an <em>isogeny</em>: a map to another curve, whose <em>degree</em>{" "}
        is how many points it sends to one.
      </p>
    );
  }
  const endings = [
    "That is her public key.",
    "That is his public key. Each now takes the same steps again, from the other’s.",
    "That is her shared key.",
  ];
  return (
    <p>
      <b class={`register ${party(leg)}`}>{leg % 2 === 0 ? "Alice" : "Bob"}</b> stepped{" "}
      {hop.direction > 0 ? "forward" : "back"} by degree {hop.degree}, from {at(hop.from)} to {at(hop.to)}.{" "}
      {done > leg && endings[leg]}
    </p>
  );
}

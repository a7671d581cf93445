import examples from "virtual:examples";

import { Figure } from "../../parts/Figure.tsx";
import { Fp, M } from "../../parts/maths.tsx";

const RADIUS = 172;
const { toyKeys } = examples;

/** The keys in the order of their 3-isogenies, which run through them all. */
const ring = new Set(["0"]);
for (const a of ring) {
  const next = toyKeys.find((key) => key.a === a)?.isogenies[0]?.keys.find((other) => !ring.has(other));
  if (next) ring.add(next);
}
const order = [...ring];

function place(a: string, radius = RADIUS) {
  const angle = (2 * Math.PI * order.indexOf(a)) / order.length;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)] as const;
}

/** Figure 1 of the CSIDH paper, from the core's answers. */
export function ToyKeys({ selected, onPick }: { selected?: string; onPick: (a: string) => void }) {
  const legend = (
    <span class="legend">
      {[3, 5, 7].map((degree) => (
        <span class={`degree-${degree}`}>degree {degree}</span>
      ))}
    </span>
  );
  const caption = (
    <>
      <b>
        Every valid key over <Fp /> for <M>p</M> = 419.
      </b>{" "}
      Only {toyKeys.length} of the 419 values of <M>A</M> are supersingular, and isogenies of degree 3, 5 and 7 join
      them, as in Figure 1 of the CSIDH paper. Pick one to validate it.
    </>
  );
  return (
    <Figure name="keys-419" tools={legend} caption={caption}>
      <svg
        class="drawing toy-keys"
        viewBox="-215 -208 430 416"
        role="group"
        aria-label="The valid keys over the field of 419 elements"
      >
        {toyKeys.flatMap(({ a, isogenies }) =>
          isogenies.flatMap(({ degree, keys }) =>
            keys
              .filter((other) => order.indexOf(a) < order.indexOf(other))
              .map((other) => (
                <path
                  class={`isogeny degree-${degree} ${selected === a || selected === other ? "lit" : ""}`}
                  d={`M${place(a)}L${place(other)}`}
                />
              )),
          ),
        )}
        {order.map((a) => (
          <g
            class={a === selected ? "key lit" : "key"}
            transform={`translate(${place(a, RADIUS + 13)})`}
            role="button"
            tabindex={0}
            onClick={() => onPick(a)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" && event.key !== " ") return;
              event.preventDefault();
              onPick(a);
            }}
          >
            <circle r={14} />
            <text y={3.8}>{a}</text>
          </g>
        ))}
      </svg>
    </Figure>
  );
}

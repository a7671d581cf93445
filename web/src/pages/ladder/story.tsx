// What the page says of the registers and the result.

import type { Output } from "isoscope";

import { Fp, M, Num } from "../../parts/maths.tsx";
import type { Ladder } from "./question.ts";
import { VIEWS, type View, prefix, registersAfter } from "./registers.ts";

const Name = ({ register }: { register: number }) => <b class={`register register-${register}`}>R{"₀₁"[register]}</b>;

/** What the bit did, and the points that the registers then hold. */
export function Registers({ ladder, step }: { ladder: Ladder; step: number }) {
  const [n, done] = [prefix(ladder, step), ladder.steps[step - 1]];
  return (
    <section aria-label="Registers">
      {ladder.on_twist && (
        <p>
          <M>P</M> is on the curve’s <em>twist</em>, since no <M>y</M> in <Fp /> fits its <M>x</M>. The ladder works
          there just the same.
        </p>
      )}
      {done ? (
        <p>
          Bit {step} is a {done.bit}, so <Name register={done.bit} /> was doubled, and <Name register={1 - done.bit} />{" "}
          became the sum of the two.
        </p>
      ) : (
        <p>
          Two <em>registers</em> each hold a point. They start as <M>P</M> and as <em>infinity</em>, ∞, the point that
          adds nothing. <M>[n]P</M> is <M>P</M> added up <M>n</M> times.
        </p>
      )}
      <dl class="facts">
        {registersAfter(ladder, step).map(({ affine }, register) => (
          <>
            <dt>
              <Name register={register} /> = [<Num value={String(n + BigInt(register))} most={9} />]<M>P</M>
            </dt>
            <dd>
              {affine === null ? (
                "infinity"
              ) : (
                <>
                  <M>x</M> = <Num value={affine} most={11} />
                </>
              )}
            </dd>
          </>
        ))}
      </dl>
    </section>
  );
}

/** All that is needed to recompute a step's boxes. */
export function Constants({ ladder, step, view }: { ladder: Ladder; step: number; view: View }) {
  const constant = (name: string, value: string) => (
    <>
      <M>{name}</M> = <Num value={value} most={9} />
    </>
  );
  const point = ({ x, z, affine }: Output<"Register">) => (
    <>
      (<Num value={x} most={7} /> : <Num value={z} most={7} />
      ), {affine === null ? "infinity" : <>so {constant("x", affine)}</>}
    </>
  );
  return (
    <section aria-label="This step">
      <p>
        All is modulo {constant("p", ladder.p)}, with {constant("x(P)", ladder.x)} and {constant("A", ladder.a)}
        {view === "classic" && <>, so that {constant("a₂₄ = (A + 2)/4", ladder.a24)}</>}. A pair <M>(X : Z)</M> is the
        point with <M>x = X/Z</M>. After bit {step}:
      </p>
      <dl class="facts">
        {VIEWS[view](ladder, step).map((register, index) => (
          <>
            <dt>
              <Name register={index} />
            </dt>
            <dd>{point(register)}</dd>
          </>
        ))}
      </dl>
    </section>
  );
}

export function Outcome({ ladder, onOrder }: { ladder: Ladder; onOrder: () => void }) {
  const order = BigInt(ladder.p) + 1n;
  if (prefix(ladder, ladder.steps.length) !== order) {
    return (
      <p class="verdict">
        The ladder ends with <M>[k]P</M> at{" "}
        {ladder.result === null ? (
          "infinity"
        ) : (
          <>
            <M>x</M> = <Num value={ladder.result} most={23} />
          </>
        )}
        .{" "}
        <button type="button" class="plain" onClick={onOrder}>
          Try k = p + 1
        </button>
      </p>
    );
  }
  return ladder.result === null ? (
    <p class="verdict">
      <b class="yes">It reaches infinity.</b> A valid key’s curve and its twist both have <M>p + 1</M> points, so{" "}
      <M>[p + 1]P</M> must vanish. One chosen point proves nothing, which is why validation draws its own.
    </p>
  ) : (
    <p class="verdict">
      <b class="no">It misses infinity.</b> <M>[p + 1]P</M> has <M>x</M> = <Num value={ladder.result} />, so the curve
      does not have <M>p + 1</M> points, and <M>A</M> is no valid key.
    </p>
  );
}

export function Doliskani({ ladder: { doliskani, x } }: { ladder: Ladder }) {
  const equations = [
    { sides: doliskani.fixed, names: [<M>X</M>, <M>wZ</M>] },
    {
      sides: doliskani.scaled,
      names: [
        <M>4wZ</M>,
        <span class="formula">
          (4<i class="conjugate">w</i>)
          <sup>
            2
            <sup>
              <i>m</i>
            </sup>
          </sup>
        </span>,
      ],
    },
  ].map((equation) => ({ ...equation, holds: String(equation.sides[0]) === String(equation.sides[1]) }));
  return (
    <section class="essay" aria-label="Doliskani’s identity">
      <div>
        <h2>Doliskani’s identity</h2>
        <p>
          The ladder computes more than a point: its <M>Z</M> is a division polynomial in disguise. Run it for <M>p</M>{" "}
          itself, <M>m</M> bits long, from some <M>w</M> in <Fp squared />, and call the result <M>(X : Z)</M>. On a
          supersingular curve both equations hold for every nonzero <M>w</M>; on an ordinary one, for hardly any.
        </p>
        <p>
          Here <M>w</M> = <Num value={[x, "1"]} />, with <M>u²</M> = <Num value={doliskani.u_squared} />.{" "}
          {equations.every(({ holds }) => holds) ? (
            <b class="yes">Both hold.</b>
          ) : (
            <b class="no">The identity fails, so the curve is ordinary.</b>
          )}
        </p>
      </div>
      <div class="equations">
        {equations.map(({ sides, names, holds }) => (
          <div class="equation">
            <span>
              {names[0]}
              <Num value={sides[0] ?? []} most={9} />
            </span>
            <b class={holds ? "yes" : "no"}>{holds ? "=" : "≠"}</b>
            <span>
              {names[1]}
              <Num value={sides[1] ?? []} most={9} />
            </span>
          </div>
        ))}
      </div>
    </section>
  );
}

import type { Output } from "isoscope";

import { Figure, toneKey } from "../../parts/Figure.tsx";
import { Player } from "../../parts/Player.tsx";
import { Factors } from "../../parts/Factors.tsx";
import { Certainty, M, Num } from "../../parts/maths.tsx";
import { residueText } from "../../parts/Dial.tsx";
import { Sieve } from "./Sieve.tsx";
import type { Step } from "./question.ts";

type Count = Output<"CountAnswer">;

const KINDS = { elkies: "Elkies", atkin: "Atkin", schoof: "Schoof" };
const SHORT_CUTS: Partial<Record<Count["method"], string>> = {
  naive: "The field is small enough to try every x.",
  bsgs: "Baby steps and giant steps found the order directly.",
  cm: "The curve has complex multiplication by a small discriminant, as at j = 0 and 1728, so a formula gives its order.",
  supersingular: "The curve is supersingular, which leaves so few possible orders that each was tried.",
  subfield: "Its j-invariant lies in a smaller field, so its order follows from a count over that one.",
  satoh: "The characteristic is small, so the curve was lifted to the p-adic numbers, where Frobenius gives its trace.",
};

const METHODS: Partial<Record<Count["method"], string>> = {
  naive: "trying every x",
  bsgs: "baby steps and giant steps",
  schoof: "Schoof’s algorithm",
  sea: "SEA",
  cm: "complex multiplication",
  supersingular: "the few supersingular orders",
  subfield: "way of a subfield",
  satoh: "Satoh’s canonical lift",
};

const WARNINGS: Partial<Record<Output<"Warning">, string>> = {
  anomalous: "It is anomalous: p divides its order, so logarithms on it are easy.",
  small_embedding_degree: "A pairing moves its logarithms into its field, or a small extension of that.",
  small_subgroup: "No prime factor of its order has 200 bits, so it is too small for cryptography.",
  weak_twist: "Logarithms are easier on its twist, so check every point that you receive.",
};

interface Props {
  steps: Step[];
  step: number;
  /** None while the count runs. */
  count?: Count;
  onStep: (step: number) => void;
}

export function Counting({ steps, step, count, onStep }: Props) {
  const legend = Object.entries(KINDS).map(
    ([kind, name]) => steps.some((step) => step.kind === kind) && toneKey(`${name} prime`, kind),
  );
  const caption = (
    <>
      <b>The sieve.</b> Each dial is the trace <M>t</M> modulo a small prime or its power, with a hand at every value
      that it can still have. When few candidates are left, a search on the curve’s points picks the true one.
    </>
  );
  if (count && steps.length === 0) {
    return (
      <div class="beside">
        <p class="card">{SHORT_CUTS[count.method]} Choose SEA to watch small primes corner the trace instead.</p>
        <Order count={count} />
      </div>
    );
  }
  const done = steps[step - 1];
  const story = done ? (
    <Lesson step={done} />
  ) : (
    <p>
      The <em>trace</em> <M>t</M> says how far the number of points is from the field’s size plus 1. Each step learns
      what <M>t</M> can be modulo one small prime <M>ℓ</M>, and so rules out most of the values that are left.
    </p>
  );
  return (
    <Figure name="sieve" story={story} cards={count && <Order count={count} />} legend={legend} caption={caption}>
      {count && <Player step={step} last={steps.length} unit="Prime" onStep={onStep} />}
      <Sieve steps={steps} shown={step} />
    </Figure>
  );
}

function Lesson({ step: { prime, modulus, kind, residues, candidates_log2 } }: { step: Step }) {
  const reasons = {
    elkies: `The curve has a rational isogeny of degree ${prime}, and Frobenius multiplies its kernel by a number that fixes the trace.`,
    atkin: `The curve has no rational isogeny of degree ${prime}, so only the order of Frobenius on the kernels shows.`,
    schoof: `Frobenius was computed on the whole ${prime}-torsion.`,
  };
  return (
    <section class="card first" aria-label="This prime">
      <h2 class={kind}>
        <M>ℓ</M> = {prime}: {KINDS[kind]}
      </h2>
      <p>{reasons[kind]}</p>
      <p>
        Modulo {modulus}, <M>t</M> is {residueText(residues)}
        {residues.length > 2 && " values"}.{" "}
        {candidates_log2 === 0 ? (
          "One trace is left."
        ) : (
          <>
            About{" "}
            {candidates_log2 < 14 ? (
              Math.round(2 ** candidates_log2).toLocaleString("en")
            ) : (
              <>
                2<sup>{Math.round(candidates_log2)}</sup>
              </>
            )}{" "}
            traces are left.
          </>
        )}
      </p>
    </section>
  );
}

function Order({ count }: { count: Count }) {
  return (
    <section class="card" aria-label="The count">
      <h2>The count</h2>
      <p class="headline" role="status">
        <Num value={count.order} most={15} /> points
      </p>
      <dl class="facts">
        <dt>Factors</dt>
        <dd>
          <Factors factors={count.factors} rest={count.unfactored} />
        </dd>
        <dt>
          Trace <M>t</M>
        </dt>
        <dd>
          <Num value={count.trace} most={19} />
        </dd>
        <dt>Twist</dt>
        <dd>
          <Factors factors={count.twist_factors} rest={count.twist_unfactored} />
        </dd>
        <dt>
          <M>j</M>
        </dt>
        <dd>
          <Num value={count.j_invariant} most={19} />
        </dd>
      </dl>
      <p class="note">
        The curve is {count.supersingular ? "supersingular" : "ordinary"}. The count is by {METHODS[count.method]},{" "}
        <Certainty {...count} />.
      </p>
      {count.warnings.map((warning) => (
        <p class="note warning" key={warning}>
          <b class="no">Warning.</b> {WARNINGS[warning]}
        </p>
      ))}
    </section>
  );
}

import examples from "virtual:examples";

import { type Commands, curl, flags } from "../../commands.ts";
import { curveFaults } from "../../curve.ts";
import { useScreenedWork } from "../../engine/useScreenedWork.ts";
import { BROKEN_A, REAL_KEY } from "../../keys.ts";
import { indexIn, linkTo, oneOf, only } from "../../link.ts";
import type { Page } from "../../pageState.ts";
import { PrimeField } from "../../parts/CurveFields.tsx";
import { Figure, toneKey } from "../../parts/Figure.tsx";
import { Field, Form, type Preset } from "../../parts/Form.tsx";
import { OpenedLink, Withheld } from "../../parts/LinkNotes.tsx";
import { Player } from "../../parts/Player.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { Result } from "../../parts/Result.tsx";
import { Switch } from "../../parts/Switch.tsx";
import { M } from "../../parts/maths.tsx";
import { useLink } from "../../useLink.ts";
import { Plot } from "./Plot.tsx";
import { Rungs } from "./Rungs.tsx";
import { ValueList, Wiring } from "./Wiring.tsx";
import { circuit } from "./circuit.ts";
import { type Inputs, type Ladder, OPENING, request, screen, work } from "./question.ts";
import { type View, prefix } from "./registers.ts";
import { Constants, Doliskani, Outcome, Registers } from "./story.tsx";

const real = { p: "ctidh-512", x: "2", k: "p + 1" };
const EXAMPLES: [string, Partial<Inputs>][] = [
  ["A valid toy key", {}],
  ["An invalid one", { a: "159" }],
  ["A tiny field", { p: "59", a: "6", x: "2", k: "23" }],
  ["Curve25519", { p: "2^255 - 19", a: "486662", x: "9", k: "2^252 + 27742317777372353535851937790883648493" }],
  ["A real 512-bit key", { ...real, a: REAL_KEY.a }],
  ["One digit wrong", { ...real, a: BROKEN_A }],
];
const FAULTS = { ...curveFaults("/curve"), "/x": "x", "/scalar": "k" };
const STEPS = { classic: "xDBL and xADD", lanes: "The 4-way step" };

const PAGE: Page<keyof Inputs | "view" | "step"> = {
  name: "ladder",
  opening: { ...OPENING, view: "", step: "0" },
  textFields: ["p", "a", "x", "k"],
};

export function LadderPage() {
  const link = useLink(PAGE);
  const { values, edit, fill, move } = link;
  const job = useScreenedWork(link, screen, work, only(OPENING, values), { inputs: OPENING, result: examples.ladder });
  const isScalarSecret = job.secret.length > 0;
  const change = (changes: Record<string, string>) => edit({ ...changes, step: "" });
  const presets = EXAMPLES.map(([title, inputs]): Preset => [
    title,
    linkTo("ladder", { ...OPENING, ...inputs, view: values.view, step: "0" }),
  ]);
  const isNegative = job.state.is === "done" && job.last?.result.scalar.startsWith("-");
  return (
    <>
      <h1>Climb the Montgomery ladder</h1>
      <p class="lede">
        To multiply a point <M>P</M> on <M>y² = x³ + Ax² + x</M> or on its twist, keep two neighbouring multiples of it.
        Each bit of the scalar doubles one and adds the two. Their difference is always <M>P</M>, and that is why{" "}
        <M>x</M> alone is enough.
      </p>
      <OpenedLink link={link} />
      <Form work={job} faults={FAULTS} presets={presets} canFold>
        <PrimeField value={values.p} onChange={change} />
        <Field name="a" label={<M>A</M>} value={values.a} onChange={change} />
        <Field name="x" label={<M>x(P)</M>} value={values.x} onChange={change} />
        <Field
          name="k"
          label={
            <>
              Scalar <M>k</M>
            </>
          }
          value={values.k}
          note={
            isNegative
              ? "This is negative. A point and its negative have the same x, so the ladder reads the bits of −k."
              : undefined
          }
          onChange={change}
        />
      </Form>
      {isScalarSecret && (
        <Withheld share={{ label: "Share the scalar", onShare: link.share }}>
          A long scalar may be a private key, so it stays in this browser, out of the link and the commands.
        </Withheld>
      )}
      <Result work={job}>
        {(inputs, ladder) => {
          const last = ladder.steps.length;
          const step = indexIn(values.step, last, last);
          const view = oneOf(["classic", "lanes"] as const, values.view);
          const go = (step: number) => move({ step: String(step) });
          return (
            <>
              <Figure
                name="ladder"
                story={<Registers ladder={ladder} step={step} />}
                cards={
                  <section class="card" aria-label="Result">
                    <h2>After the last bit</h2>
                    <Outcome ladder={ladder} onOrder={() => fill({ k: "p + 1", step: "" })} />
                  </section>
                }
                legend={[toneKey("doubled", "xdbl"), toneKey("added", "xadd")]}
                caption={
                  <>
                    <b>The ladder.</b> Each rung holds <M>n</M> and <M>n + 1</M>, where <M>n</M> is the bits read so
                    far. The bit names the register that is doubled. Where it differs from the bit before, a program{" "}
                    <em>swaps</em> the two.
                  </>
                }
              >
                <Rungs ladder={ladder} step={step} onStep={go} />
                {last > 0 && <Player step={step} last={last} unit="Bit" onStep={go} />}
              </Figure>
              <Inside ladder={ladder} step={step} view={view} onStep={go} onView={(view) => move({ view })} />
              <div class={ladder.plot && "beside"}>
                <Doliskani ladder={ladder} />
                {ladder.plot && <Plot ladder={ladder} plot={ladder.plot} step={step} onStep={go} />}
              </div>
              {job.state.is !== "running" && !isScalarSecret && <Reproduce commands={commands(inputs, ladder)} />}
            </>
          );
        }}
      </Result>
    </>
  );
}

interface InsideProps {
  ladder: Ladder;
  step: number;
  view: View;
  onStep: (step: number) => void;
  onView: (view: string) => void;
}

function Inside({ ladder, step, view, onStep, onView }: InsideProps) {
  // Before the first bit, the step that is about to run.
  const shown = Math.max(step, 1);
  const flow = ladder.steps[shown - 1]?.flow;
  if (!flow) {
    const reason =
      ladder.steps.length === 0
        ? "The scalar is 0, so there are no steps."
        : "The point with x = 0 has order 2. Differential addition fails for it, so its multiples come from parity.";
    return <p class="card">{reason}</p>;
  }
  const caption =
    view === "classic" ? (
      <>
        <b>Inside bit {shown}.</b> The same six products and four squarings run for either bit. The bit only says which
        register goes on the left.
      </>
    ) : (
      <>
        <b>Bit {shown} on four lanes,</b> after Hışıl, Eğrice and Yassı. Each column is a <em>lane</em> of one vector,
        so each filled row is one multiplication. The points are those of xDBL and xADD, with <M>X</M> and <M>Z</M> both
        multiplied by one number.
      </>
    );
  const wired = circuit(ladder, shown, flow, view);
  return (
    <Figure
      name={view}
      tools={<Switch label="Formulas" value={view} choices={STEPS} onChange={onView} />}
      story={<Constants ladder={ladder} step={shown} view={view} />}
      cards={<ValueList circuit={wired} />}
      legend={[toneKey("doubling (xDBL)", "xdbl"), toneKey("addition (xADD)", "xadd")]}
      caption={caption}
    >
      <Wiring circuit={wired} />
      <Player step={shown} first={1} last={ladder.steps.length} unit="Bit" onStep={onStep} />
    </Figure>
  );
}

function commands(inputs: Inputs, ladder: Ladder): Commands {
  const { p, a, x } = ladder;
  const k = prefix(ladder, ladder.steps.length);
  return {
    isoscope: `isoscope ladder ${flags({ p: inputs.p, a: inputs.a, x: inputs.x, scalar: inputs.k, trace: true })}`,
    curl: curl("ladder", { ...request(inputs), trace: true }),
    Sage: `p = ${p}
K = GF((p, 2), "u")  # P may be on the twist
Q = ${k} * EllipticCurve(K, [0, ${a}, 0, 1, 0]).lift_x(K(${x}))
print("infinity" if Q.is_zero() else Q[0])`,
    PARI: `p = ${p};
one = ffgen([p, 2])^0;  \\\\ P may be on the twist
E = ellinit([0, ${a}, 0, 1, 0] * one); X = ${x} * one;
Q = ellmul(E, [X, ellordinate(E, X)[1]], ${k});
print(if(#Q == 1, "infinity", Q[1]))`,
  };
}

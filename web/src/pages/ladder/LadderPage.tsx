import examples from "virtual:examples";

import { type Commands, curl, flags } from "../../commands.ts";
import { curveFaults } from "../../curve.ts";
import { useWork } from "../../engine/useWork.ts";
import { BROKEN_A, REAL_KEY } from "../../keys.ts";
import { indexIn, linkTo, oneOf, only, useLink } from "../../link.ts";
import { PrimeField } from "../../parts/CurveFields.tsx";
import { Figure } from "../../parts/Figure.tsx";
import { Field, Form } from "../../parts/Form.tsx";
import { Player } from "../../parts/Player.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { Result } from "../../parts/Result.tsx";
import { Switch } from "../../parts/Switch.tsx";
import { M } from "../../parts/maths.tsx";
import { Plot } from "./Plot.tsx";
import { Rungs } from "./Rungs.tsx";
import { Wiring } from "./Wiring.tsx";
import { classic, fourWay } from "./circuit.ts";
import { type Inputs, type Ladder, OPENING, request, work } from "./question.ts";
import { prefix } from "./registers.ts";
import { Doliskani, Outcome, Registers } from "./story.tsx";

const preset = (changes: Partial<Inputs>) => linkTo("ladder", { ...OPENING, ...changes });
const real = { p: "ctidh-512", x: "2", k: `${examples.params.find(({ name }) => name === "ctidh-512")?.p} + 1` };
const PRESETS: [string, string][] = [
  ["A valid toy key", preset({})],
  ["An invalid one", preset({ a: "159" })],
  ["A tiny field", preset({ p: "59", a: "6", x: "2", k: "23" })],
  ["Curve25519", preset({ p: "2^255 - 19", a: "486662", x: "9", k: "2^252 + 27742317777372353535851937790883648493" })],
  ["A real 512-bit key", preset({ ...real, a: REAL_KEY.a })],
  ["One digit wrong", preset({ ...real, a: BROKEN_A })],
];
const FAULTS = { ...curveFaults("/curve"), "/x": "x", "/scalar": "k" };
const STEPS = { classic: "xDBL and xADD", lanes: "The 4-way step" };

export function LadderPage() {
  const [values, change] = useLink("ladder", { ...OPENING, view: "", step: "" });
  const job = useWork(work, only(OPENING, values), { inputs: OPENING, result: examples.ladder });
  const edit = (changes: Record<string, string>) => change({ ...changes, step: "" });
  return (
    <>
      <h1>Climb the Montgomery ladder</h1>
      <p class="lede">
        To multiply a point <M>P</M> on <M>y² = x³ + Ax² + x</M>, keep two neighbouring multiples of it. Each bit of the
        scalar doubles one and adds the two. Their difference is always <M>P</M>, and that is why <M>x</M> alone is
        enough.
      </p>
      <Form work={job} faults={FAULTS} presets={PRESETS}>
        <PrimeField value={values.p} onChange={edit} />
        <Field name="a" label={<M>A</M>} value={values.a} onChange={edit} />
        <Field name="x" label={<M>x(P)</M>} value={values.x} onChange={edit} />
        <Field
          name="k"
          label={
            <>
              Scalar <M>k</M>
            </>
          }
          value={values.k}
          onChange={edit}
        />
      </Form>
      <Result work={job}>
        {(inputs, ladder) => {
          const last = ladder.steps.length;
          const step = indexIn(values.step, last, last);
          const view = oneOf(["classic", "lanes"] as const, values.view);
          const go = (step: number) => change({ step: String(step) });
          return (
            <>
              <Figure
                name="ladder"
                tools={<Outcome ladder={ladder} onOrder={(k) => edit({ k })} />}
                caption={
                  <>
                    Each rung holds <M>n</M> and <M>n + 1</M>, where <M>n</M> is the bits read so far. The bit names the
                    register that is <span class="xdbl">doubled</span>; the other becomes the{" "}
                    <span class="xadd">sum</span>.
                  </>
                }
              >
                <Rungs ladder={ladder} step={step} onStep={go} />
                {last > 0 && <Player step={step} last={last} unit="Bit" onStep={go} />}
              </Figure>
              <div class="beside">
                <Inside ladder={ladder} step={step} view={view} onView={(view) => change({ view })} />
                <div class="cards">
                  <Registers ladder={ladder} step={step} />
                  {ladder.plot && <Plot ladder={ladder} plot={ladder.plot} step={step} />}
                </div>
              </div>
              <Doliskani ladder={ladder} />
              <Reproduce commands={commands(inputs, ladder)} />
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
  view: keyof typeof STEPS;
  onView: (view: string) => void;
}

function Inside({ ladder, step, view, onView }: InsideProps) {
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
        <b>Inside bit {shown}.</b> The same six products and four squarings run for either bit. Only the swap differs,
        and it happens when the bit is not the one before.
      </>
    ) : (
      <>
        <b>Bit {shown} on four lanes,</b> after Hışıl, Eğrice and Yassı: the three filled rows are its only
        multiplications. In the last, lane 0 takes <M>s</M> and not <M>s²</M>. Its points are the same, with other
        projective factors.
      </>
    );
  return (
    <Figure
      name={view}
      tools={<Switch label="Formulas" value={view} choices={STEPS} onChange={onView} />}
      caption={caption}
    >
      <Wiring circuit={view === "classic" ? classic(ladder, shown, flow) : fourWay(flow)} />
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

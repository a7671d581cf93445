import examples from "virtual:examples";

import { type Commands, curl, flags } from "../../commands.ts";
import { current, useWork } from "../../engine/useWork.ts";
import { indexIn, linkTo, only } from "../../link.ts";
import type { Page } from "../../pageState.ts";
import { Field, Form, type Preset } from "../../parts/Form.tsx";
import { OpenedLink } from "../../parts/LinkNotes.tsx";
import { Printed } from "../../parts/Printed.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { M, Num } from "../../parts/maths.tsx";
import { counted, listed } from "../../text.ts";
import { useLink, usePublished } from "../../useLink.ts";
import { PohligHellman } from "./PohligHellman.tsx";
import { PointsArriving } from "./PointsArriving.tsx";
import { RhoWalk } from "./RhoWalk.tsx";
import { type Inputs, OPENING, type Posed, type Solved, pointText, pose, request, solve } from "./question.ts";

const FRESH = { prime: "0", step: "0" };
const EXAMPLES: [string, Partial<Inputs>][] = [
  ["A toy", {}],
  ["A prime order", { curve: "y^2 = x^3 + x + 14 mod 1009" }],
  ["A smooth order", { curve: "y^2 = x^3 + x mod 2^127 - 1" }],
  ["A real weak curve", { curve: "y^2 = x^3 - 3*x + 5 mod 2^96 - 17" }],
  ["Many walks", { curve: "y^2 = x^3 - 3*x + 4 mod 2^52 - 47" }],
  ["Bitcoin’s curve", { curve: "secp256k1" }],
];
const PRESETS = EXAMPLES.map(([title, inputs]): Preset => [title, linkTo("log", { ...OPENING, ...inputs, ...FRESH })]);
const TIMES = { 30: "30 seconds", 300: "5 minutes", 3600: "An hour" };
const FAULTS = { "/curve": "curve", "/base": "base", "/point": "point" };
const TYPED = { curve: OPENING.curve, base: OPENING.base, point: OPENING.point };

const PAGE: Page<keyof Inputs | keyof typeof FRESH> = {
  name: "log",
  opening: { ...OPENING, ...FRESH },
  textFields: ["curve", "base", "point"],
  choices: { seconds: /^\d{1,9}(\.\d+)?$/ },
};

export function LogPage() {
  const link = useLink(PAGE);
  const { values, edit, move } = link;
  const posing = useWork(pose, link.missing.length > 0 ? undefined : only(TYPED, values), {
    example: { inputs: TYPED, result: examples.posedLogarithm },
    isLocal: true,
  });
  const [posed, seconds] = [current(posing), values.seconds || OPENING.seconds];
  // A text may hold a private key too. The link gets only the curve and the points that were read from it.
  usePublished(
    link,
    posed && {
      curve: posed.curve,
      base: values.base.trim() && pointText(posed.base),
      point: values.point.trim() && pointText(posed.point),
    },
  );
  const solving = useWork(solve, posed && { text: JSON.stringify(request(posed, seconds)) }, {
    example: {
      inputs: { text: JSON.stringify(request(examples.posedLogarithm, OPENING.seconds)) },
      result: examples.logarithm,
    },
    startsAtOnce: true,
  });
  const solved = current(solving);
  const arrivals = (solved ?? solving.part)?.arrivals;
  const { parts, rho } = solved?.parts ?? {};
  const change = (changes: Record<string, string>) => edit({ ...changes, ...FRESH });
  const last = (rho?.stops.length ?? 1) - 1;
  return (
    <>
      <h1>Find a logarithm</h1>
      <p class="lede">
        Given points <M>P</M> and <M>Q = kP</M>, what is <M>k</M>? A private key is such a <M>k</M>. It is safe only if
        the order of <M>P</M> has a very large prime factor.
      </p>
      <OpenedLink link={link} />
      <Form work={posed ? solving : posing} faults={FAULTS} presets={PRESETS} canFold>
        <Field
          name="curve"
          label="A name, an equation, Sage, PARI, PEM or JSON"
          kind="lines"
          wraps
          rows={1}
          value={values.curve}
          onChange={change}
        />
        <Field name="base" label="P, as x, y or in hex" value={values.base} placeholder="Pick one" onChange={change} />
        <Field name="point" label="Q" value={values.point} placeholder="Pick a multiple" onChange={change} />
        <Field name="seconds" label="Search for" value={seconds} choices={TIMES} onChange={change} />
      </Form>
      <div class="result">
        {posed && <Printed>The curve is {posed.curve}.</Printed>}
        {posed && <Outcome posed={posed} answer={solved?.answer} />}
        {arrivals && <PointsArriving arrivals={arrivals} isSolved={!!solved?.answer?.found} />}
        {parts && parts.length > 0 && (
          <PohligHellman
            parts={parts}
            step={indexIn(values.prime, parts.length, parts.length)}
            onStep={(prime) => move({ prime: String(prime) })}
          />
        )}
        {rho && (
          <RhoWalk rho={rho} step={indexIn(values.step, last, last)} onStep={(step) => move({ step: String(step) })} />
        )}
        {posed && <Reproduce commands={commands(posed, seconds)} />}
      </div>
    </>
  );
}

function Outcome({ posed, answer }: { posed: Posed; answer?: Solved["answer"] }) {
  const point = (written: Posed["point"]) =>
    typeof written === "string" ? (
      written
    ) : (
      <>
        (<Num value={written[0] ?? ""} />, <Num value={written[1] ?? ""} />)
      </>
    );
  return (
    <section aria-label="Logarithm">
      <p class="verdict" role="status">
        <M>P</M> = {point(posed.base)} and <M>Q</M> = {point(posed.point)}.{" "}
        {answer?.log !== undefined ? (
          <b>
            <M>k</M> = <Num value={answer.log} most={31} />.
          </b>
        ) : (
          answer && <b class={answer.finished ? "no" : "unsure"}>{answer.summary}</b>
        )}
      </p>
      {answer?.log !== undefined && answer.steps > 0 && (
        <p class="note">Random walks took {counted(answer.steps, "step")}.</p>
      )}
      {posed.misfit && <p class="no">{posed.misfit}</p>}
      {posed.unread.length > 0 && <p class="unsure">Not read: {listed(posed.unread)}.</p>}
    </section>
  );
}

function commands(posed: Posed, seconds: string): Partial<Commands> {
  const [base, point] = [posed.base, posed.point].map((point) => pointText(point).replace(", ", ","));
  return {
    isoscope: `isoscope log ${flags({ curve: posed.curve, base, point, seconds })}`,
    curl: curl("log", request(posed, seconds)),
  };
}

import type { Input } from "isoscope";
import { useContext } from "preact/hooks";
import examples from "virtual:examples";

import { type Commands, curl, curveFlags, flags, preamble } from "../../commands.ts";
import { CURVE_TEXT_FIELDS, MODELS, curveFaults, unusedBy } from "../../curve.ts";
import { useScreenedWork } from "../../engine/useScreenedWork.ts";
import { PlaceContext } from "../../engine/useWork.ts";
import { REAL_KEY } from "../../keys.ts";
import { indexIn, linkTo, namesOf, only } from "../../link.ts";
import type { Page } from "../../pageState.ts";
import { CurveFields } from "../../parts/CurveFields.tsx";
import { Field, Form } from "../../parts/Form.tsx";
import { OpenedLink } from "../../parts/LinkNotes.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { M } from "../../parts/maths.tsx";
import { useLink } from "../../useLink.ts";
import { Comparing } from "./Comparing.tsx";
import { Counting } from "./Counting.tsx";
import { type Inputs, OPENING, compareRequest, countRequest, screen, work } from "./question.ts";

/** A count opens on its first step, and a pair on its verdict. */
const preset = (changes: Partial<Inputs>) =>
  linkTo("count", { ...OPENING, ...changes, step: changes.mode === "compare" ? "" : "0" });
const named = { model: "named", p: "", b: "", method: "auto" };
const pair = { mode: "compare", method: "" };
const PRESETS: [string, string][] = [
  ["A toy count", preset({})],
  ["127 bits", preset({ p: "2^127 - 1", a: "-3", b: "7" })],
  ["P-256", preset({ ...named, a: "P-256" })],
  ["A toy pair", preset({ ...pair, a2: "2", b2: "42" })],
  ["An isogenous pair", preset({ ...pair, a2: "40", b2: "41" })],
  ["A 255-bit pair", preset({ ...pair, p: "2^255 - 19", a: "-3", b: "7", a2: "-3", b2: "12" })],
  ["Curve25519 and Ed25519", preset({ ...named, ...pair, a: "Curve25519", a2: "Ed25519" })],
  ["Two 512-bit keys", preset({ ...pair, model: "montgomery", p: "ctidh-512", a: "0", b: "", a2: REAL_KEY.a })],
];
const MODES = { count: "Count its points", compare: "Compare two curves" };
const METHODS = {
  auto: "The fastest",
  sea: "SEA",
  schoof: "Schoof’s",
  bsgs: "Baby steps, giant steps",
  naive: "Every x",
};
const FAULTS = {
  ...curveFaults("/curve"),
  ...curveFaults("/curves/0"),
  ...curveFaults("/curves/1", "2"),
  "/method": "method",
};
/** The WebAssembly module has the modular polynomials that a count of about this many bits needs. */
const COMFORTABLE_BITS = 300;

const PAGE: Page<keyof Inputs | "step"> = {
  name: "count",
  opening: { ...OPENING, step: "0" },
  textFields: CURVE_TEXT_FIELDS,
  choices: { mode: Object.keys(MODES), model: MODELS },
  inUse: (values) => namesOf(values).filter((name) => !unusedBy(values, values.mode === "compare").includes(name)),
};

export function CountPage() {
  const link = useLink(PAGE);
  const { values, edit, move } = link;
  const job = useScreenedWork(link, screen, work, only(OPENING, values), { inputs: OPENING, result: examples.count });
  const change = (changes: Record<string, string>) => edit({ ...changes, step: "" });
  const go = (step: number) => move({ step: String(step) });
  const isPair = values.mode === "compare";
  const changeMode = ({ mode = "" }: Record<string, string>) =>
    change({ mode, a2: values.a2 || values.a, b2: values.b2 || values.b, method: values.method || "auto" });
  const last = job.state.is === "running" ? undefined : job.last;
  const isSlow =
    useContext(PlaceContext).where === "browser" && (job.steps[0]?.candidates_log2 ?? 0) > COMFORTABLE_BITS / 2;
  return (
    <>
      <h1>Count a curve’s points</h1>
      <p class="lede">
        A curve over a field of <M>q</M> elements has <M>q + 1 − t</M> points, and <M>|t| ≤ 2√q</M>. The
        Schoof–Elkies–Atkin algorithm corners the trace <M>t</M> one small prime at a time. The same primes soon tell
        apart two curves that are not isogenous.
      </p>
      <OpenedLink link={link} />
      <Form
        work={job}
        faults={
          values.model === "named"
            ? { "/curve": "a", "/curves/0": "a", "/curves/1": "a2", "/method": "method" }
            : FAULTS
        }
        presets={PRESETS}
        canFold
      >
        <Field name="mode" label="Question" value={values.mode || "count"} choices={MODES} onChange={changeMode} />
        <CurveFields
          values={values}
          missing={link.missing}
          second={isPair ? { a: values.a2, b: values.b2 } : undefined}
          onChange={change}
        />
        {!isPair && (
          <Field name="method" label="Method" value={values.method || "auto"} choices={METHODS} onChange={change} />
        )}
      </Form>
      <div class="result">
        {job.state.is === "running" && isSlow && (
          <p class="note">
            Past {COMFORTABLE_BITS} bits a browser may take many minutes: it lacks the larger tables that the server and
            the command line have.
          </p>
        )}
        {!last && job.steps.length > 0 && <Counting steps={job.steps} step={job.steps.length} onStep={go} />}
        {last?.result.count && (
          <Counting
            {...last.result}
            step={indexIn(values.step, last.result.steps.length, last.result.steps.length)}
            onStep={go}
          />
        )}
        {last?.result.comparison && (
          <Comparing comparison={last.result.comparison} position={values.step} onStep={go} />
        )}
        {last && <Reproduce commands={commands(last.inputs, last.result.curves)} />}
      </div>
    </>
  );
}

function commands(inputs: Inputs, written: Input<"Curve">[]): Commands {
  const { Sage, PARI } = preamble(...written);
  if (inputs.mode !== "compare") {
    const { curve, method } = countRequest(inputs);
    return {
      isoscope: `isoscope count ${curveFlags(curve)} ${flags({ method })}`,
      curl: curl("count", { curve, method }),
      Sage: `${Sage}print(E.order())`,
      PARI: `${PARI}print(ellcard(E))`,
    };
  }
  const { curves } = compareRequest(inputs);
  const whole = (curve: Input<"Curve">) => flags({ curve: typeof curve === "string" ? curve : JSON.stringify(curve) });
  return {
    isoscope: `isoscope isogenous ${curves.map(whole).join(" ")}`,
    curl: curl("isogenous", { curves }),
    Sage: `${Sage}print(E.is_isogenous(F))`,
    PARI: `${PARI}print(ellcard(E) == ellcard(F))`,
  };
}

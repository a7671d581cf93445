import type { Output } from "isoscope";
import examples from "virtual:examples";

import { type Commands, curl, curveFlags, flags, preamble } from "../../commands.ts";
import { CURVE_TEXT_FIELDS, MODELS, curveFaults, unusedBy, valuesOf } from "../../curve.ts";
import { useScreenedWork } from "../../engine/useScreenedWork.ts";
import { current } from "../../engine/useWork.ts";
import { BROKEN_A, REAL_KEY } from "../../keys.ts";
import { linkTo, namesOf, only } from "../../link.ts";
import type { Page } from "../../pageState.ts";
import { CurveFields } from "../../parts/CurveFields.tsx";
import { Field, Form, type Preset } from "../../parts/Form.tsx";
import { OpenedLink } from "../../parts/LinkNotes.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { Result } from "../../parts/Result.tsx";
import { M } from "../../parts/maths.tsx";
import { useLink } from "../../useLink.ts";
import { Explorer, type Position } from "./Explorer.tsx";
import { Levels } from "./Levels.tsx";
import { type Answers, type Inputs, OPENING, PATH, degreeOf, hasWalks, requests, screen, work } from "./question.ts";
import { at } from "./scene.ts";

const FRESH = { step: "0", trail: "", zoom: "" };

const single = { model: "montgomery", b: "", method: "sutherland" };
const EXAMPLES: [string, Partial<Inputs>][] = [
  ["A small one", {}],
  ["A deep one", { p: "28697", a: "1739", b: "20134" }],
  ["A wide crater", { p: "3557", a: "1", b: "5" }],
  ["1,984 curves", { p: "1005617", a: "29", b: "17" }],
  ["j = 0", { p: "769", a: "0", b: "1" }],
  ["The single walk", { ...single, p: "419", a: "22" }],
  ["Supersingular", { p: "541", a: "1", b: "16" }],
  ["A real 512-bit key", { ...single, p: "ctidh-512", a: REAL_KEY.a }],
  ["One digit wrong", { ...single, p: "ctidh-512", a: BROKEN_A, vertices: "60" }],
  ["Degree 3", { p: "1303", a: "2", b: "9", degree: "3" }],
  ["Over Fₚ²", { p: "431", extension: "2", a: "1", b: "0", degree: "3" }],
  ["A path", { p: "1000003", a: "2", b: "3", a2: "40", b2: "41", method: PATH }],
];
const WALKS = { "sutherland-general": "Sutherland’s three walks", sutherland: "The single walk" };
const DEGREES = Object.fromEntries([2, 3, 5, 7, 11, 13, 17, 19].map((degree) => [degree, String(degree)]));
const FAULTS = {
  ...curveFaults("/curve"),
  ...curveFaults("/curves/0"),
  ...curveFaults("/curves/1", "2"),
  "/method": "method",
  "/degree": "degree",
  "/max_vertices": "vertices",
};

const PAGE: Page<keyof Inputs | keyof Position> = {
  name: "volcano",
  opening: { ...OPENING, ...FRESH, view: "" },
  textFields: [...CURVE_TEXT_FIELDS, "vertices"],
  choices: { model: MODELS, along: ["yes"], method: [...Object.keys(WALKS), "auto", PATH] },
  inUse: (values) => namesOf(values).filter((name) => !unusedBy(values, values.method === PATH).includes(name)),
};

export function VolcanoPage() {
  const link = useLink(PAGE);
  const { values, edit, move } = link;
  const job = useScreenedWork(link, screen, work, only(OPENING, values), { inputs: OPENING, result: examples.volcano });
  const change = (changes: Record<string, string>) => edit({ along: "", ...changes, ...FRESH });
  const isPath = values.method === PATH;
  const presets = EXAMPLES.map(([title, inputs]): Preset => [
    title,
    linkTo("volcano", { ...OPENING, ...inputs, ...FRESH }),
  ]);
  const methods = {
    // A named curve may lie over an extension, where there are no walks.
    ...(hasWalks(values) && !current(job)?.modulus ? WALKS : { [OPENING.method]: "The graph alone" }),
    [PATH]: "A path to another curve",
  };
  const method = Object.hasOwn(methods, values.method)
    ? values.method
    : (job.last?.result.walk?.method ?? OPENING.method);
  const changeMethod = ({ method = "" }: Record<string, string>) =>
    change({ method, ...(method === PATH && { a2: values.a2 || values.a, b2: values.b2 || values.b }) });
  return (
    <>
      <h1>Walk down a volcano</h1>
      <p class="lede leading">
        Joined by their isogenies, ordinary elliptic curves form <em>volcanoes</em>, and a walk down one soon comes to a
        dead end. Supersingular curves have no dead end, so a walk tells the two apart.
      </p>
      <OpenedLink link={link} />
      <Form work={job} faults={FAULTS} presets={presets} canFold>
        <CurveFields
          values={values}
          missing={link.missing}
          second={isPath ? { a: values.a2, b: values.b2 } : undefined}
          onChange={change}
        />
        <Field
          name="degree"
          label={
            <>
              Degree <M>ℓ</M>
            </>
          }
          value={degreeOf(values)}
          choices={DEGREES}
          onChange={change}
        />
        <Field name="method" label="Show" value={method} choices={methods} onChange={changeMethod} />
        <Field name="vertices" label="Most curves" value={values.vertices} kind="narrow" onChange={change} />
      </Form>
      <Result work={job}>
        {(inputs, answers) => {
          const pathTo = (curve: Output<"Curve">) => {
            const { a, b } = valuesOf({ curve });
            const start = valuesOf({ curve: at(answers.volcano.vertices, 0).curve });
            change({ ...start, a2: a, b2: b, method: PATH, along: "yes", view: "" });
          };
          return (
            <>
              <Explorer
                answers={answers}
                // A selection and a camera belong to one graph, and the old one is still shown while the next is computed.
                position={job.state.is === "running" ? { ...values, ...FRESH } : values}
                onMove={move}
                onStart={(curve) => change({ ...valuesOf({ curve }), method: OPENING.method })}
                onPath={pathTo}
              />
              {answers.levels && <Levels levels={answers.levels} degree={answers.degree} />}
              {job.state.is !== "running" && <Reproduce commands={commands(inputs, answers)} />}
            </>
          );
        }}
      </Result>
    </>
  );
}

function commands(inputs: Inputs, answers: Answers): Commands {
  const { volcano, walk, find } = requests(inputs);
  const curve = curveFlags(volcano.curve);
  const { Sage, PARI } = preamble(...answers.curves);
  const degree = Number(answers.degree);
  const whole = find.curves.map((curve) => flags({ curve: typeof curve === "string" ? curve : JSON.stringify(curve) }));
  const lines = (...lines: unknown[]) => lines.filter(Boolean).join("\n");
  const roots = `subst(polmodular(${degree}), y, E.j)`;
  return {
    isoscope: lines(
      `isoscope volcano ${curve} ${flags({ degree, "max-vertices": volcano.max_vertices ?? 2000 })}`,
      answers.walk && `isoscope volcano ${curve} ${flags({ walk: true, method: walk.method })}`,
      answers.path && `isoscope find ${whole.join(" ")}${find.degrees ? ` --degrees ${degree}` : ""}`,
    ),
    curl: lines(curl("volcano", volcano), answers.walk && curl("walk", walk), answers.path && curl("find", find)),
    Sage: lines(
      `${Sage}print([phi.codomain().j_invariant() for phi in E.isogenies_prime_degree(${degree})])`,
      answers.path ? "print(E.is_isogenous(F))" : "print(E.is_supersingular())",
    ),
    PARI: lines(
      `${PARI}print(lift(polrootsmod(${roots})))`,
      answers.path ? "print(ellcard(E) == ellcard(F))" : "print(ellissupersingular(E))",
    ),
  };
}

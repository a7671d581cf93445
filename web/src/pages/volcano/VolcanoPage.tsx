import { useMemo } from "preact/hooks";
import examples from "virtual:examples";

import { type Commands, curl, curveFlags, flags, preamble } from "../../commands.ts";
import { curveFaults } from "../../curve.ts";
import { useWork } from "../../engine/useWork.ts";
import { BROKEN_A, REAL_KEY } from "../../keys.ts";
import { indexIn, linkTo, oneOf, only, useLink } from "../../link.ts";
import { CurveFields } from "../../parts/CurveFields.tsx";
import { Figure } from "../../parts/Figure.tsx";
import { Field, Form } from "../../parts/Form.tsx";
import { Player } from "../../parts/Player.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { Result } from "../../parts/Result.tsx";
import { Switch } from "../../parts/Switch.tsx";
import { Fp } from "../../parts/maths.tsx";
import { Inspector } from "./Inspector.tsx";
import { Stage } from "./Stage.tsx";
import { mirror } from "./mirror.ts";
import { mountain } from "./mountain.ts";
import { type Answers, type Inputs, OPENING, requests, work } from "./question.ts";
import { at, decisiveWalks } from "./scene.ts";
import { spiral } from "./spiral.ts";
import { Caption, Verdict, type View, Walkers } from "./story.tsx";

const FRESH = { view: "", step: "", trail: "" };
type Position = typeof FRESH;
const MOST_TRAIL = 64;

const preset = (changes: Partial<Inputs>) => linkTo("volcano", { ...OPENING, ...changes });
const single = { model: "montgomery", b: "", method: "sutherland" };
const PRESETS: [string, string][] = [
  ["A small volcano", preset({})],
  ["A deep one", preset({ p: "28697", a: "1739", b: "20134" })],
  ["A wide crater", preset({ p: "3557", a: "1", b: "5" })],
  ["1,984 curves", preset({ p: "1005617", a: "29", b: "17" })],
  ["j = 0", preset({ p: "769", a: "0", b: "1" })],
  ["The single walk", preset({ ...single, p: "419", a: "22" })],
  ["Supersingular", preset({ p: "541", a: "1", b: "16" })],
  ["A real 512-bit key", preset({ ...single, p: "ctidh-512", a: REAL_KEY.a })],
  ["One digit wrong", preset({ ...single, p: "ctidh-512", a: BROKEN_A, vertices: "60" })],
];
const METHODS = { "sutherland-general": "Sutherland’s three walks", sutherland: "The single walk" };
const FAULTS = { ...curveFaults("/curve"), "/method": "method", "/max_vertices": "vertices" };

export function VolcanoPage() {
  const [values, change] = useLink("volcano", { ...OPENING, ...FRESH });
  const job = useWork(work, only(OPENING, values), { inputs: OPENING, result: examples.volcano });
  const edit = (changes: Record<string, string>) => change({ ...changes, ...FRESH });
  return (
    <>
      <h1>Walk down a volcano</h1>
      <p class="lede">
        Join elliptic curves by their isogenies of degree 2. Ordinary curves form <em>volcanoes</em>: a crater, with
        trees that end on a floor. Supersingular curves have no floor, so a walk that looks for one tells the two apart.
      </p>
      <Form work={job} faults={FAULTS} presets={PRESETS}>
        <CurveFields values={values} onChange={edit} />
        <Field name="method" label="Test" value={values.method} choices={METHODS} onChange={edit} />
        <Field name="vertices" label="Most curves" value={values.vertices} kind="narrow" onChange={edit} />
      </Form>
      <Result work={job}>
        {(inputs, answers) => (
          <>
            <Explorer answers={answers} position={values} onMove={change} onEdit={edit} />
            <Reproduce commands={commands(inputs)} />
          </>
        )}
      </Result>
    </>
  );
}

interface ExplorerProps {
  answers: Answers;
  position: Position;
  onMove: (changes: Partial<Position>) => void;
  onEdit: (changes: Partial<Inputs>) => void;
}

function Explorer({ answers, position, onMove, onEdit }: ExplorerProps) {
  const { volcano, walk } = answers;
  const last = decisiveWalks(walk)[0]?.length ?? 0;
  const views: View[] = walk.supersingular ? ["graph", "walk", "volcano"] : ["volcano", "walk"];
  const offered = views.filter((view) => (view !== "graph" || walk.graph) && (view !== "walk" || last > 0));
  const view = oneOf(offered, position.view);
  const scene = useMemo(
    () =>
      view === "graph"
        ? mirror(walk)
        : view === "walk"
          ? spiral(walk)
          : mountain(volcano, walk.supersingular ? undefined : walk),
    [answers, view],
  );
  const step = indexIn(position.step, last, last);
  const trail = position.trail
    .split(".")
    .map((text) => indexIn(text, scene.vertices.length - 1, -1))
    .filter((index) => index >= 0);
  const selected = trail.at(-1) ?? scene.start;
  const pick = (vertex: number) => {
    const isStep = at(scene.vertices, selected).exits.some(({ to }) => to === vertex);
    onMove({ trail: [...(isStep ? [...trail.slice(-MOST_TRAIL, -1), selected] : []), vertex].join(".") });
  };
  const titles = {
    volcano: walk.supersingular ? (
      <>
        Its part over <Fp />
      </>
    ) : (
      "The volcano"
    ),
    graph: "The whole graph",
    walk: "Along the walk",
  };
  const choices = Object.fromEntries(offered.map((view) => [view, titles[view]]));
  return (
    <div class="beside">
      <Figure
        name={view}
        tools={
          <Switch
            label="Picture"
            value={view as string}
            choices={choices}
            onChange={(view) => onMove({ view, trail: "" })}
          />
        }
        caption={<Caption view={view} scene={scene} answers={answers} />}
      >
        <Stage
          scene={scene}
          step={step}
          trail={trail}
          fallen={step === last ? walk.deciding_walk : undefined}
          onPick={pick}
        />
        {last > 0 && <Player step={step} last={last} unit="Step" onStep={(step) => onMove({ step: String(step) })} />}
      </Figure>
      <div class="cards">
        <Verdict walk={walk} step={step} last={last} />
        {last > 0 && <Walkers walk={walk} step={step} />}
        <Inspector
          scene={scene}
          index={selected}
          step={step}
          onPick={pick}
          onStart={(curve) => onEdit({ ...curve, model: "short", method: "sutherland-general" })}
        />
      </div>
    </div>
  );
}

function commands(inputs: Inputs): Commands {
  const { volcano, walk } = requests(inputs);
  const [curve, { Sage, PARI }] = [curveFlags(walk.curve), preamble(walk.curve)];
  return {
    isoscope: `isoscope volcano ${curve} ${flags({ "max-vertices": volcano.max_vertices ?? 2000 })}
isoscope volcano ${curve} ${flags({ walk: true, method: walk.method })}`,
    curl: `${curl("volcano", volcano)}\n${curl("walk", walk)}`,
    Sage: `${Sage}print([phi.codomain().j_invariant() for phi in E.isogenies_prime_degree(2)])\nprint(E.is_supersingular())`,
    PARI: `${PARI}print(lift(polrootsmod(subst(polmodular(2), y, lift(E.j)), p)))\nprint(ellissupersingular(E))`,
  };
}

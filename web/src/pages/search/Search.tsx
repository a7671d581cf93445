import type { Output } from "isoscope";
import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";

import { type Commands, curl, flags } from "../../commands.ts";
import { useScreenedWork } from "../../engine/useScreenedWork.ts";
import { PlaceContext, current, useWork } from "../../engine/useWork.ts";
import { linkTo, only } from "../../link.ts";
import { PrimeField } from "../../parts/CurveFields.tsx";
import { Figure, toneKey } from "../../parts/Figure.tsx";
import { Field, Form, type Preset } from "../../parts/Form.tsx";
import { OpenedLink } from "../../parts/LinkNotes.tsx";
import { Printed } from "../../parts/Printed.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { Status } from "../../parts/Status.tsx";
import { Certainty, M, Num } from "../../parts/maths.tsx";
import { counted, duration } from "../../text.ts";
import type { Link } from "../../useLink.ts";
import { Fallen } from "./Fallen.tsx";
import { progressOf, remember } from "./progress.ts";
import { type Inputs, type NO_SEARCH, OPENING, UNSTARTED, confirm, plan, request, screen } from "./question.ts";
import { type Tally, pastFind, tallyIn, written } from "./tally.ts";
import { useSearch } from "./useSearch.ts";

const preset = (changes: Partial<Inputs>) => linkTo("audit", { mode: "search", ...OPENING, ...changes });
const MONTGOMERY = { family: "montgomery", from: "6", step: "4", cofactor: "8", twist: "4" };
const PRESETS: Preset[] = [
  ["A toy", preset({ p: "1000003" })],
  ["A prime order", preset({ twist: "" })],
  ["And a prime twist", preset({})],
  ["The same at 256 bits", preset({ p: "2^256 - 189" })],
  ["The last steps to Curve25519", preset({ ...MONTGOMERY, p: "2^255 - 19", from: "486002" })],
];
export const FAMILIES = {
  weierstrass: "y² = x³ + ax + b, for each b",
  montgomery: "y² = x³ + Ax² + x, for each A",
  edwards: "ax² + y² = 1 + dx²y², for each d",
};
const LETTERS: Record<string, string> = { weierstrass: "b", montgomery: "A", edwards: "d" };
const FAULTS = {
  "/curve": "family",
  "/curve/p": "p",
  "/curve/a": "a",
  "/vary": "family",
  "/from": "from",
  "/step": "step",
  "/cofactor": "cofactor",
  "/twist_cofactor": "twist",
};

export function Search({ onAudit, ...link }: Link<keyof typeof NO_SEARCH> & { onAudit: (curve: string) => void }) {
  const { values, edit, move } = link;
  const planning = useScreenedWork(link, screen, plan, only(OPENING, values));
  const [planned, tally] = [current(planning), tallyIn(values)];
  const run = useSearch(planned, tally, (tally) => move(written(tally)));
  const last = planned && tally.isFound ? { request: JSON.stringify(planned.part(tally.done - 1, 1)) } : undefined;
  const confirming = useWork(confirm, last);
  const change = (changes: Record<string, string>) => edit({ ...changes, ...progressOf({ ...values, ...changes }) });
  const goOn = () => {
    edit(written(pastFind(tally)));
    run.start();
  };
  useLayoutEffect(() => planned && remember({ ...values, ...planned.inputs }), [planned, values]);
  const letter = LETTERS[values.family] ?? "b";
  const isOver = tally.isFound || tally.done >= (planned?.length ?? 0);
  const { where } = useContext(PlaceContext);
  const place = where === "server" ? "on the server" : `on ${counted(run.workers, "worker")}`;

  const tools = (
    <>
      {/* It keeps its place and the focus at the end, so a late press of Stop cannot clear the result. */}
      <button
        type="button"
        class="action"
        aria-disabled={isOver}
        onClick={isOver ? undefined : run.isRunning ? run.stop : run.start}
      >
        {isOver ? "Done" : run.isRunning ? "Stop" : tally.done > 0 ? "Resume" : "Start"}
      </button>
      {!run.isRunning && tally.done > 0 && (
        <button type="button" class="plain" onClick={() => edit(UNSTARTED)}>
          Clear
        </button>
      )}
      <span class="note" role="status">
        {run.isRunning && `Searching ${place}…`}
      </span>
    </>
  );
  const found = current(confirming);
  const valueAt = (index: number) => (
    <>
      <M>{letter}</M> = <Num value={planned?.valueAt(index) ?? ""} />
    </>
  );
  const story = planned && (
    <>
      {found && (
        <Found answer={found} letter={letter} onAudit={onAudit} onGoOn={goOn}>
          {tally.since === 0
            ? "It is the first."
            : tally.done - tally.since > 1 && <>It is the first from {valueAt(tally.since)} on.</>}
        </Found>
      )}
      {tally.isFound && !found && <Status work={confirming} />}
      {run.problem && (
        <Status work={{ state: { is: "refused", where, problem: run.problem }, again: run.start, cancel: run.stop }} />
      )}
      {isOver && !tally.isFound && (tally.skipped === 0 || tally.done > tally.since) && (
        <p class="verdict">
          {tally.skipped === 0 ? (
            "Every value has been tried, and no more qualify."
          ) : (
            <>No value from {valueAt(tally.since)} on qualifies.</>
          )}
        </p>
      )}
      {tally.skipped > 0 && (
        <p class="unsure skipped">
          The link skips the first {counted(tally.skipped, "value")}. This page has not examined{" "}
          {tally.skipped === 1 ? "it" : "them"}, so an earlier curve may qualify.{" "}
          {!run.isRunning && (
            <button type="button" class="plain" onClick={() => edit(UNSTARTED)}>
              Go back to the first value
            </button>
          )}
        </p>
      )}
      <Pace tally={tally} expected={planned.expected} isOver={isOver} />
    </>
  );
  const caption = (
    <>
      <b>Where the candidates fell.</b> A curve is given up at the first small prime that divides its order
      {values.twist.trim() && ", or its twist’s,"} and should not, or should and does not. Only the rest are counted in
      full.
    </>
  );
  return (
    <>
      <OpenedLink link={link} />
      <Form work={planning} faults={FAULTS} presets={PRESETS} canFold>
        <Field name="family" label="Curves" value={values.family} choices={FAMILIES} onChange={change} />
        <PrimeField value={values.p} onChange={change} />
        {values.family !== "montgomery" && <Field name="a" label={<M>a</M>} value={values.a} onChange={change} />}
        <Field
          name="from"
          label={
            <>
              First <M>{letter}</M>
            </>
          }
          value={values.from}
          onChange={change}
        />
        <Field name="step" label="Step" value={values.step} onChange={change} />
        <Field name="cofactor" label="Cofactor" value={values.cofactor} onChange={change} />
        <Field name="twist" label="Twist’s cofactor" value={values.twist} placeholder="any" onChange={change} />
      </Form>
      <div class="result">
        {planned && (
          <>
            <Printed>
              {FAMILIES[values.family as keyof typeof FAMILIES]} from {planned.inputs.from}, in steps of{" "}
              {planned.inputs.step}, with p = {planned.inputs.p}
              {values.family !== "montgomery" && ` and a = ${planned.inputs.a}`}. The cofactor is{" "}
              {planned.inputs.cofactor}, and the twist’s is {planned.inputs.twist.trim() || "any"}.
            </Printed>
            <Figure
              name="search"
              tools={tools}
              story={story}
              legend={[toneKey("ruled out", "fallen"), toneKey("counted", "survivors")]}
              caption={caption}
            >
              <Fallen tally={tally} />
            </Figure>
            <Reproduce
              commands={commands(
                tally.since > 0 ? { ...planned.inputs, from: planned.valueAt(tally.since) } : planned.inputs,
              )}
            />
          </>
        )}
      </div>
    </>
  );
}

function Pace({
  tally: { done, skipped, milliseconds },
  expected,
  isOver,
}: {
  tally: Tally;
  expected: number;
  isOver: boolean;
}) {
  const odds = `About one in ${Number(expected.toPrecision(2)).toLocaleString("en")} qualifies.`;
  const examined = done - skipped;
  if (examined === 0 || milliseconds === 0) {
    return (
      <p aria-live="off">
        {odds} {done === 0 && "Press Start to try them in order."}
      </p>
    );
  }
  const rate = Number(((1000 * examined) / milliseconds).toPrecision(3));
  return (
    <div aria-live="off">
      <dl class="facts">
        <dt>Examined</dt>
        <dd>
          {examined.toLocaleString("en")} in {duration(milliseconds)}
        </dd>
        <dt>Rate</dt>
        <dd>{rate.toLocaleString("en")} a second</dd>
        <dt>Expected</dt>
        <dd>{duration((expected * milliseconds) / examined)} for a find</dd>
      </dl>
      <p class="note">
        {odds}{" "}
        {!isOver &&
          "Each is a fresh chance, so the wait to expect does not shrink. This page’s link resumes from here."}
      </p>
    </div>
  );
}

interface FoundProps {
  answer: Output<"SearchAnswer">;
  letter: string;
  onAudit: (curve: string) => void;
  onGoOn: () => void;
  /** What is known of the values before it. */
  children: ComponentChildren;
}

function Found({
  answer: { value, curve, order, twist_order, error_log2 },
  letter,
  onAudit,
  onGoOn,
  children,
}: FoundProps) {
  return (
    <>
      {value && order && twist_order ? (
        <p class="verdict">
          <b class="yes">
            <M>{letter}</M> = <Num value={value} /> qualifies.
          </b>{" "}
          Its order is <Num value={order} /> and its twist’s <Num value={twist_order} />,{" "}
          <Certainty proven={false} error_log2={error_log2} />. {children}
        </p>
      ) : (
        <p class="verdict no">This link calls a curve found that does not qualify.</p>
      )}
      <div class="actions">
        {curve && (
          <button type="button" class="plain" onClick={() => onAudit(JSON.stringify(curve))}>
            Audit it
          </button>
        )}
        <button type="button" class="plain" onClick={onGoOn}>
          Look for the next
        </button>
      </div>
    </>
  );
}

function commands(inputs: Inputs): Partial<Commands> {
  const { curve, twist_cofactor, ...rest } = request(inputs);
  return {
    isoscope: `isoscope search ${flags({ ...curve, ...rest, ...(twist_cofactor && { "twist-cofactor": twist_cofactor }) })}`,
    curl: curl("search", request(inputs)),
  };
}

import { createContext } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";

import { keepLast } from "../recent.ts";
import type { Ask, Engine, Progress, Run, Where } from "./ask.ts";
import { inBrowser, workersIn } from "./browser.ts";
import { type Problem, asProblem } from "./problem.ts";

export interface Place {
  engine: Engine;
  where: Where;
  moveTo: (where: Where) => void;
  token: string;
  setToken: (token: string) => void;
}

export const THIS_BROWSER: Place = { engine: inBrowser, where: "browser", moveTo() {}, token: "", setToken() {} };
export const PlaceContext = createContext(THIS_BROWSER);

export type Job<Inputs, Result> = (inputs: Inputs, ask: Ask, run: Run<Result>) => Promise<Result>;

/** What is still shown of a question whose run has not come to its end. */
export type Remains = "an earlier result" | "a part";

export type State =
  | { is: "idle" | "example" }
  | { is: "running"; where: Where; progress?: Progress }
  | { is: "done"; where: Where; backend: string; milliseconds: number; isRecalled?: boolean }
  | { is: "cancelled"; remains?: Remains }
  | { is: "refused"; where: Where; problem: Problem; remains?: Remains };

export interface Answered<Inputs, Result> {
  inputs: Inputs;
  result: Result;
}

export interface Work<Inputs, Result> {
  state: State;
  /** The latest result, with the inputs that it answers. While work runs they may not be the current ones. */
  last?: Answered<Inputs, Result>;
  /** What a running count has reported. */
  steps: NonNullable<Progress["step"]>[];
  /** The answer so far of work that is running, or was cancelled. */
  interim?: Progress["answer"];
  /** What a running job has given to `soFar`. */
  part?: Result;
  cancel: () => void;
  again: () => void;
}

export type Controls = Pick<Work<unknown, unknown>, "state" | "cancel" | "again">;

export interface WorkOptions<Inputs, Result> {
  /** The job's known result for some inputs. */
  example?: Answered<Inputs, Result>;
  /** The inputs may hold a secret, so the job runs in the browser whatever the switch says. */
  isLocal?: boolean;
  /** Each run has a result of its own, such as fresh keys or a time, so an earlier one is never shown. */
  isUnrepeatable?: boolean;
  /** The inputs come from work that has already waited for the typing to pause. */
  startsAtOnce?: boolean;
}

/** The result for the current inputs. An old verdict must never stand beside a new question. */
export const current = <Result>({ state, last }: Work<unknown, Result>) =>
  state.is === "running" ? undefined : last?.result;

/** Typing within this many milliseconds starts one job, not several. */
const PAUSE = 200;

type Outcome<Inputs, Result> = Pick<Work<Inputs, Result>, "state" | "last" | "steps" | "interim" | "part"> & {
  key?: string;
};

type Memory<Inputs, Result> = Record<"known" | "cancelled", Map<string, Outcome<Inputs, Result>>>;

/** Each job's latest outcomes, so that going back to a question does not start it again. */
const memories = new WeakMap<object, Memory<unknown, unknown>>();
const MOST_RESULTS = 8;

/** Runs `job` whenever the inputs or the place change. */
export function useWork<Inputs, Result>(
  job: Job<Inputs, Result>,
  inputs: Inputs | undefined,
  { example, isLocal, isUnrepeatable, startsAtOnce }: WorkOptions<Inputs, Result> = {},
): Work<Inputs, Result> {
  const chosen = useContext(PlaceContext);
  const { engine, where } = isLocal ? THIS_BROWSER : chosen;
  const [rerun, setRerun] = useState({ count: 0, question: "" });
  const text = useMemo(() => JSON.stringify(inputs), [inputs === undefined, ...Object.values(inputs ?? {})]);
  const worked = example && text === JSON.stringify(example.inputs) ? example : undefined;
  const isExample = where === "browser" && rerun.count === 0 && worked !== undefined;
  const question = `${where} ${text}`;
  const key = `${rerun.count} ${question}`;
  const memory = (memories.get(job) ?? { known: new Map(), cancelled: new Map() }) as Memory<Inputs, Result>;
  if (!isUnrepeatable) memories.set(job, memory);
  const { known, cancelled } = memory;
  const recalled = rerun.question === question ? undefined : (known.get(question) ?? cancelled.get(question));
  const [outcome, setOutcome] = useState<Outcome<Inputs, Result>>({ state: { is: "idle" }, steps: [] });
  const cancel = useRef(() => {});

  useEffect(() => {
    if (isExample || inputs === undefined) return setOutcome({ state: { is: "idle" }, steps: [], last: worked });
    if (recalled) return setOutcome({ ...recalled, key });
    const controller = new AbortController();
    const { signal } = controller;
    const report = (change: (old: Outcome<Inputs, Result>) => Partial<Outcome<Inputs, Result>>) =>
      signal.aborted || setOutcome((old) => ({ ...old, key, ...change(old) }));
    let ran = { where: "browser" as Where, backend: "", milliseconds: 0 };
    let answered = -Infinity;
    let part: Answered<Inputs, Result> | undefined;
    const ask: Ask = async (route, request, onProgress) => {
      const { answer, ...reply } = await engine(route, request, signal, (progress) => {
        onProgress?.(progress);
        report(({ steps, interim }) => ({
          interim: progress.answer ?? interim,
          state: { is: "running", where, progress },
          steps: progress.step ? [...steps, progress.step] : steps,
        }));
      });
      // Questions that run side by side count once.
      const milliseconds = Math.min(reply.milliseconds, performance.now() - answered);
      [ran, answered] = [{ ...reply, milliseconds: ran.milliseconds + milliseconds }, performance.now()];
      return answer as never;
    };
    const finish = (result: Result) => {
      if (signal.aborted) return;
      const [state, last] = [{ is: "done", ...ran } as const, { inputs, result }];
      known.set(question, { state: { ...state, isRecalled: true }, last, steps: [] });
      keepLast(known, MOST_RESULTS);
      report(() => ({ state, last, interim: undefined }));
    };
    /** What is known of these inputs stays on the page. */
    const endEarly = (state: State & { is: "cancelled" | "refused" }) => {
      const earlier = (known.get(`browser ${text}`) ?? known.get(`server ${text}`))?.last ?? worked;
      const isInputAtFault = state.is === "refused" && state.problem.pointer !== "";
      const last = earlier ?? (isInputAtFault ? undefined : part);
      const remains: Remains | undefined = last && (earlier ? "an earlier result" : "a part");
      const ended = { state: { ...state, remains }, last };
      // Coming back to a question does not start again what the reader has cancelled.
      if (state.is === "cancelled" && !earlier) cancelled.set(question, { ...ended, steps: [] });
      keepLast(cancelled, MOST_RESULTS);
      report(() => ({ ...ended, part: undefined }));
    };
    const soFar = (result: Result) => {
      part = { inputs, result };
      report(() => ({ part: result }));
    };
    const run: Run<Result> = { where, workers: workersIn(where), clock: () => ran.milliseconds, soFar };
    const start = () =>
      job(inputs, ask, run).then(finish, (failure) => endEarly({ is: "refused", where, problem: asProblem(failure) }));
    report(() => ({ state: { is: "running", where }, steps: [], interim: undefined, part: undefined }));
    const pausing = startsAtOnce ? "input[type=password]" : "input[type=text], input[type=password], textarea";
    const timer = setTimeout(start, document.activeElement?.matches(pausing) ? PAUSE : 0);
    const stop = () => {
      clearTimeout(timer);
      controller.abort();
    };
    cancel.current = () => {
      endEarly({ is: "cancelled" });
      stop();
    };
    return stop;
  }, [key, engine]);

  const actions = { cancel: () => cancel.current(), again: () => setRerun({ count: rerun.count + 1, question }) };
  if (inputs === undefined) return { state: { is: "idle" }, steps: [], ...actions };
  if (isExample) return { state: { is: "example" }, last: example, steps: [], ...actions };
  // The effect has not yet seen these inputs.
  if (outcome.key !== key) {
    return { ...(recalled ?? { state: { is: "running", where }, last: outcome.last, steps: [] }), ...actions };
  }
  return { ...outcome, ...actions };
}

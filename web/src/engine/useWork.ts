import { createContext } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Ask, Engine, Progress } from "./ask.ts";
import { inBrowser } from "./browser.ts";
import { type Problem, asProblem } from "./problem.ts";

export interface Place {
  engine: Engine;
  where: "browser" | "server";
  moveTo: (where: Place["where"]) => void;
  token: string;
  setToken: (token: string) => void;
}

export const THIS_BROWSER: Place = { engine: inBrowser, where: "browser", moveTo() {}, token: "", setToken() {} };
export const PlaceContext = createContext(THIS_BROWSER);

/** `clock` is the time that the core has taken so far. */
export type Job<Inputs, Result> = (inputs: Inputs, ask: Ask, clock: () => number) => Promise<Result>;

export type State =
  | { is: "idle" | "example" | "cancelled" }
  | { is: "running"; progress?: Progress }
  | { is: "done"; backend: string; milliseconds: number }
  | { is: "refused"; problem: Problem };

export interface Work<Inputs, Result> {
  state: State;
  /** The latest result, with the inputs that it answers. While work runs they are not the current ones. */
  last?: { inputs: Inputs; result: Result };
  /** What a running count has reported. */
  steps: NonNullable<Progress["step"]>[];
  /** The answer so far of work that is running, or was cancelled. */
  interim?: Progress["answer"];
  cancel: () => void;
  again: () => void;
}

export type Controls = Pick<Work<unknown, unknown>, "state" | "cancel" | "again">;

/** The result for the current inputs. An old verdict must never stand beside a new question. */
export const current = <Result>({ state, last }: Work<unknown, Result>) =>
  state.is === "running" ? undefined : last?.result;

/** Typing within this many milliseconds starts one job, not several. */
const PAUSE = 200;

type Outcome<Inputs, Result> = Pick<Work<Inputs, Result>, "state" | "last" | "steps" | "interim"> & { key?: string };

/** Each job's latest results, so that going back to one does not compute it again. */
const results = new WeakMap<object, Map<string, unknown>>();
const MOST_RESULTS = 8;

/** Runs `job` whenever the inputs or the place change. `example` is its known result for some inputs. */
export function useWork<Inputs, Result>(
  job: Job<Inputs, Result>,
  inputs: Inputs | undefined,
  example?: { inputs: Inputs; result: Result },
): Work<Inputs, Result> {
  const { engine, where } = useContext(PlaceContext);
  const [reruns, setReruns] = useState(0);
  const text = useMemo(() => JSON.stringify(inputs), [inputs === undefined, ...Object.values(inputs ?? {})]);
  const isExample = where === "browser" && reruns === 0 && example && text === JSON.stringify(example.inputs);
  const question = `${where} ${text}`;
  const key = `${reruns} ${question}`;
  const known = (results.get(job) ?? new Map()) as Map<string, Outcome<Inputs, Result>>;
  results.set(job, known);
  const [outcome, setOutcome] = useState<Outcome<Inputs, Result>>({ state: { is: "idle" }, steps: [] });
  const cancel = useRef(() => {});

  useEffect(() => {
    if (isExample || inputs === undefined) return setOutcome({ state: { is: "idle" }, steps: [], last: example });
    const recalled = known.get(question);
    if (recalled) return setOutcome({ ...recalled, key });
    const controller = new AbortController();
    const { signal } = controller;
    const report = (change: (old: Outcome<Inputs, Result>) => Partial<Outcome<Inputs, Result>>) =>
      signal.aborted || setOutcome((old) => ({ ...old, key, ...change(old) }));
    const end = (state: State) => report(() => ({ state, last: undefined }));
    let [backend, milliseconds] = ["", 0];
    const ask: Ask = async (route, request, onProgress) => {
      const reply = await engine(route, request, signal, (progress) => {
        onProgress?.(progress);
        report(({ steps, interim }) => ({
          interim: progress.answer ?? interim,
          state: { is: "running", progress },
          steps: progress.step ? [...steps, progress.step] : steps,
        }));
      });
      [backend, milliseconds] = [reply.backend, milliseconds + reply.milliseconds];
      return reply.answer as never;
    };
    const finish = (result: Result) => {
      if (signal.aborted) return;
      const done = {
        state: { is: "done", backend, milliseconds },
        last: { inputs, result },
        interim: undefined,
      } as const;
      known.set(question, { ...done, steps: [] });
      for (const old of [...known.keys()].slice(0, -MOST_RESULTS)) known.delete(old);
      report(() => done);
    };
    const start = () =>
      job(inputs, ask, () => milliseconds).then(finish, (failure) =>
        end({ is: "refused", problem: asProblem(failure) }),
      );
    report(() => ({ state: { is: "running" }, steps: [], interim: undefined }));
    const timer = setTimeout(
      start,
      document.activeElement?.matches("input[type=text], input[type=password], textarea") ? PAUSE : 0,
    );
    const stop = () => {
      clearTimeout(timer);
      controller.abort();
    };
    cancel.current = () => {
      end({ is: "cancelled" });
      stop();
    };
    return stop;
  }, [key, engine]);

  const again = () => {
    known.delete(question);
    setReruns(reruns + 1);
  };
  const actions = { cancel: () => cancel.current(), again };
  if (inputs === undefined) return { state: { is: "idle" }, steps: [], ...actions };
  if (isExample) return { state: { is: "example" }, last: example, steps: [], ...actions };
  // The effect has not yet seen these inputs.
  if (outcome.key !== key) {
    return { ...(known.get(question) ?? { state: { is: "running" }, last: outcome.last, steps: [] }), ...actions };
  }
  return { ...outcome, ...actions };
}

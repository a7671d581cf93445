import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";

import { type Ask, type Engine, Problem, type Progress } from "./ask.ts";
import { inBrowser } from "./browser.ts";

export interface Place {
  engine: Engine;
  where: "browser" | "server";
  token: string;
  setToken: (token: string) => void;
}

export const THIS_BROWSER: Place = { engine: inBrowser, where: "browser", token: "", setToken() {} };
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
  cancel: () => void;
  again: () => void;
}

/** Typing within this many milliseconds starts one job, not several. */
const PAUSE = 200;

/** Runs `job` whenever the inputs or the place change. `example` is its known result for some inputs. */
export function useWork<Inputs, Result>(
  job: Job<Inputs, Result>,
  inputs: Inputs | undefined,
  example?: { inputs: Inputs; result: Result },
): Work<Inputs, Result> {
  const { engine, where } = useContext(PlaceContext);
  const [reruns, setReruns] = useState(0);
  const text = JSON.stringify(inputs);
  const isExample = where === "browser" && reruns === 0 && example && text === JSON.stringify(example.inputs);
  const key = `${where} ${reruns} ${text}`;
  type Outcome = Pick<Work<Inputs, Result>, "state" | "last" | "steps"> & { key?: string };
  const [outcome, setOutcome] = useState<Outcome>({ state: { is: "idle" }, steps: [] });
  const cancel = useRef(() => {});

  useEffect(() => {
    if (isExample || inputs === undefined) return setOutcome({ state: { is: "idle" }, steps: [], last: example });
    const controller = new AbortController();
    const { signal } = controller;
    const report = (change: (old: Outcome) => Partial<Outcome>) =>
      signal.aborted || setOutcome((old) => ({ ...old, key, ...change(old) }));
    const end = (state: State) => report(() => ({ state, last: undefined }));
    let [backend, milliseconds] = ["", 0];
    const ask: Ask = async (route, request, onProgress) => {
      const reply = await engine(route, request, signal, (progress) => {
        onProgress?.(progress);
        report(({ steps }) => ({
          state: { is: "running", progress },
          steps: progress.step ? [...steps, progress.step] : steps,
        }));
      });
      [backend, milliseconds] = [reply.backend, milliseconds + reply.milliseconds];
      return reply.answer as never;
    };
    const start = () =>
      job(inputs, ask, () => milliseconds).then(
        (result) => report(() => ({ state: { is: "done", backend, milliseconds }, last: { inputs, result } })),
        (failure) =>
          end({
            is: "refused",
            problem: failure instanceof Problem ? failure : new Problem("internal", String(failure)),
          }),
      );
    report(() => ({ state: { is: "running" }, steps: [] }));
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

  const actions = { cancel: () => cancel.current(), again: () => setReruns(reruns + 1) };
  if (inputs === undefined) return { state: { is: "idle" }, steps: [], ...actions };
  if (isExample) return { state: { is: "example" }, last: example, steps: [], ...actions };
  // The effect has not yet seen these inputs.
  if (outcome.key !== key) return { state: { is: "running" }, last: outcome.last, steps: [], ...actions };
  return { ...outcome, ...actions };
}

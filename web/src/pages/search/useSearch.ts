// A search in blocks of consecutive values, several at a time. The tally covers an unbroken run of values,
// so it is a place to resume from, and the curve that it ends on is the first of that run that qualifies.

import type { Output } from "isoscope";
import { useContext, useLayoutEffect, useState } from "preact/hooks";

import type { Engine } from "../../engine/ask.ts";
import { workersIn } from "../../engine/browser.ts";
import { type Problem, asProblem } from "../../engine/problem.ts";
import { PlaceContext } from "../../engine/useWork.ts";
import type { Plan } from "./question.ts";
import { type Tally, followedBy } from "./tally.ts";

type Answer = Output<"SearchAnswer">;

/** A block's answers, in order. There are several if a server's deadline cut it short, and the last may be interim. */
interface Block {
  answers: Answer[];
  isDone: boolean;
}

/** A block doubles until it takes this long, in milliseconds, since each begins with some set-up. */
const BLOCK_TIME = 700;
const FIRST_SIZE = 16;

async function search(
  plan: Plan,
  start: Tally,
  engine: Engine,
  workers: number,
  signal: AbortSignal,
  onTally: (tally: Tally) => void,
) {
  const started = performance.now();
  const open: Block[] = [];
  let [settled, next, size] = [start, start.done, FIRST_SIZE];
  const report = () => {
    while (open[0]?.isDone && !settled.isFound) settled = open.shift()?.answers.reduce(followedBy, settled) ?? settled;
    const tally = settled.isFound ? settled : (open[0]?.answers.reduce(followedBy, settled) ?? settled);
    if (!signal.aborted) onTally({ ...tally, milliseconds: start.milliseconds + performance.now() - started });
  };
  const examine = async (block: Block, first: number, count: number) => {
    for (let examined = 0; !block.isDone;) {
      const slot = block.answers.length;
      const hear = (answer: unknown) => {
        block.answers[slot] = answer as Answer;
        report();
        return answer as Answer;
      };
      const part = plan.part(first + examined, count - examined);
      const answer = hear((await engine("search", part, signal, ({ answer }) => answer && hear(answer))).answer);
      examined += answer.examined;
      block.isDone = answer.finished;
    }
  };
  const work = async () => {
    while (next < plan.length && !settled.isFound && !open.some(({ answers }) => answers.at(-1)?.found)) {
      const [first, count, begun] = [next, Math.min(size, plan.length - next), performance.now()];
      const block = { answers: [], isDone: false };
      open.push(block);
      next += count;
      await examine(block, first, count);
      if (performance.now() - begun < BLOCK_TIME) size = Math.max(size, 2 * count);
      report();
    }
  };
  await Promise.all(Array.from({ length: workers }, work));
}

/** It runs from `start` until `stop`, a find, the end of the range or a change of plan. */
export function useSearch(plan: Plan | undefined, tally: Tally, onTally: (tally: Tally) => void) {
  const { engine, where } = useContext(PlaceContext);
  const workers = workersIn(where);
  const [run, setRun] = useState<{ plan?: Plan; problem?: Problem }>({});
  const stop = () => setRun({});
  const isRunning = plan !== undefined && run.plan === plan && !tally.isFound;

  // Before the next message from a worker, which must not write to the link of another question.
  useLayoutEffect(() => {
    if (!isRunning) return setRun(({ problem }) => ({ problem }));
    const controller = new AbortController();
    const { signal } = controller;
    addEventListener("popstate", stop, { signal });
    search(plan, tally, engine, workers, signal, onTally).then(
      () => signal.aborted || stop(),
      (failure) => signal.aborted || setRun({ problem: asProblem(failure) }),
    );
    return () => controller.abort();
  }, [isRunning, engine]);
  useLayoutEffect(stop, [plan]);

  return { isRunning, problem: run.problem, workers, start: () => setRun({ plan }), stop };
}

// A logarithm on all workers. They walk in stints, and between stints their distinguished points are merged.

import type { Isoscope, Output } from "isoscope";

import type { Ask } from "../../engine/ask.ts";
import type { Request } from "./question.ts";

type Answer = Output<"LogAnswer">;

export interface Arrivals {
  /** For each worker, the points that each of its stints added. */
  workers: number[][];
  steps: number;
}

/** One worker alone gets this long, in seconds, before the others join. No stint is shorter. */
const FIRST_SECONDS = 0.5;
/** Each walk loses its last stretch when a stint ends, so there are few stints. Each also begins by factoring. */
const [STINTS, STINT_OVER_SET_UP] = [25, 8];
/** As in the core, work is begun if it is expected to take up to this many times what is allowed. */
const MOST_OVERRUN = 2;

export const walkStint = (isoscope: Isoscope, { saved, ...request }: Request & { saved: Uint8Array[] }) =>
  isoscope.searchLog(request, { saved });

export const mergePoints = (isoscope: Isoscope, saved: Uint8Array[]) => isoscope.mergePoints(saved);

export async function onAllWorkers(
  asked: Request,
  workers: number,
  ask: Ask,
  onArrivals: (arrivals: Arrivals) => void,
): Promise<{ answer: Answer; arrivals?: Arrivals }> {
  const deadline = performance.now() + 1000 * (asked.seconds ?? Infinity);
  const secondsLeft = () => Math.max(0, deadline - performance.now()) / 1000;
  const within = (seconds: number) => ({ ...asked, seconds: Math.min(seconds, secondsLeft()) });

  let [answer, setUp] = [await ask("log", within(FIRST_SECONDS)), 0];
  // The base's order tells how much work there is.
  for (let seconds = 4 * FIRST_SECONDS; !answer.finished && !answer.modulus && secondsLeft() > 0; seconds *= 4) {
    [answer, setUp] = [await ask("log", within(seconds)), seconds / 4];
  }
  const expected = (answer.estimated_seconds ?? Infinity) / workers;
  if (answer.finished || secondsLeft() === 0) return { answer };
  if (expected > MOST_OVERRUN * secondsLeft()) return { answer: await ask("log", within(Infinity)) };

  const shortest = Math.max(FIRST_SECONDS, STINT_OVER_SET_UP * setUp);
  const longest = Math.max(shortest, Math.min(expected, secondsLeft()) / STINTS);
  const order = answer.modulus;
  let arrivals: Arrivals = { workers: Array.from({ length: workers }, () => []), steps: 0 };
  let [saved, known] = [[] as Uint8Array[], 0];
  onArrivals(arrivals);
  // The first stints are short, so that the page soon has points to show.
  for (let seconds = shortest; secondsLeft() > 0; seconds = Math.min(longest, 2 * seconds)) {
    const stints = await Promise.all(
      arrivals.workers.map(() => ask("walkStint", { ...within(seconds), order, saved })),
    );
    const steps = stints.reduce((sum, { points }) => sum + points.steps - arrivals.steps, arrivals.steps);
    // A stint that solves a prime drops that prime's points.
    const added = stints.map(({ points }) => Math.max(0, points.count - known));
    arrivals = { workers: arrivals.workers.map((counts, index) => [...counts, added[index] ?? 0]), steps };
    const ended = stints.find(({ answer }) => answer.reason !== "stopped");
    answer = { ...((ended ?? stints[0])?.answer ?? answer), steps };
    if (ended) break;
    onArrivals(arrivals);
    const merged = await ask(
      "mergePoints",
      stints.map(({ points }) => points.bytes),
    );
    [saved, known, arrivals] = [[merged.bytes], merged.count, { ...arrivals, steps: merged.steps }];
  }
  return { answer, arrivals };
}

// The most that any audit of a curve has shown. A new run starts from nothing, and may end before it has caught up.

import type { Output } from "isoscope";

import { keepLast } from "../../recent.ts";

type Answer = Output<"AuditAnswer">;

const MOST_CURVES = 32;
const known = new Map<string, Answer>();

const decidedChecks = ({ checks }: Answer) =>
  Object.entries(checks).flatMap(([name, { result }]) => (result === "unknown" ? [] : name));
const primeCount = ({ factors, twist_factors }: Answer) => factors.length + twist_factors.length;

function hasCaughtUp(answer: Answer, earlier: Answer): boolean {
  if (answer.finished || earlier.finished) return answer.finished;
  if (answer.verdict !== earlier.verdict) return answer.verdict !== "undecided";
  const [decided, before] = [decidedChecks(answer), decidedChecks(earlier)];
  if (!before.every((name) => decided.includes(name))) return false;
  return decided.length > before.length || primeCount(answer) >= primeCount(earlier);
}

/** The fullest of the latest answers for a curve and its claims, and of all the earlier ones. */
export function bestKnown(curve: string, latest: (Answer | undefined)[]): Answer | undefined {
  for (const answer of latest) {
    const earlier = known.get(curve);
    if (answer && (!earlier || hasCaughtUp(answer, earlier))) known.set(curve, answer);
  }
  const best = known.get(curve);
  // A map keeps its order, so the curve that was shown longest ago goes first.
  if (best && known.delete(curve)) known.set(curve, best);
  keepLast(known, MOST_CURVES);
  return best;
}

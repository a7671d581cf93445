import type { Output } from "isoscope";
import examples from "virtual:examples";

import { current, useWork } from "../../engine/useWork.ts";
import { bestKnown } from "./known.ts";
import { NO_CLAIMS, OPENING, audit, read } from "./question.ts";

export type Audit = ReturnType<typeof useAudit>;

/** Reads a text and audits its curve. The `answer` grows as the work goes on, and never shrinks. */
export function useAudit(text: string | undefined, seconds: string, claims = NO_CLAIMS) {
  const reading = useWork(read, text === undefined ? undefined : { text, ...claims }, {
    example: { inputs: { text: OPENING.curve, ...NO_CLAIMS }, result: examples.auditedCurve },
    isLocal: true,
  });
  const curve = current(reading);
  const inputs = curve && { curve: curve.publicText, seconds };
  const auditing = useWork(audit, inputs, { example: { inputs: OPENING, result: examples.audit }, startsAtOnce: true });
  const latest = [current(auditing), auditing.interim as Output<"AuditAnswer"> | undefined];
  const answer = curve && bestKnown(curve.publicText, latest);
  const { state } = auditing;
  // An audit that is left unfinished has had all its time, unless a server allowed it less.
  const isCutShort =
    state.is === "done" && state.where === "server" && !answer?.finished && state.milliseconds < 950 * Number(seconds);
  return {
    work: curve ? auditing : reading,
    curve,
    inputs,
    answer,
    isRunning: state.is === "running",
    /** The milliseconds after which a server's deadline ended it. */
    serverLimit: isCutShort ? state.milliseconds : undefined,
  };
}

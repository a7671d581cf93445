import type { Output } from "isoscope";
import examples from "virtual:examples";

import { current, useWork } from "../../engine/useWork.ts";
import { OPENING, audit, read } from "./question.ts";

export type Audit = ReturnType<typeof useAudit>;

/** Reads a text and audits its curve. The `answer` grows as the work goes on. */
export function useAudit(text: string | undefined, seconds: string) {
  const reading = useWork(read, text === undefined ? undefined : { text }, {
    inputs: { text: OPENING.curve },
    result: examples.auditedCurve,
  });
  const curve = current(reading);
  const inputs = curve && { curve: curve.publicText, seconds };
  const auditing = useWork(audit, inputs, { inputs: OPENING, result: examples.audit });
  const answer = current(auditing) ?? (auditing.interim as Output<"AuditAnswer"> | undefined);
  return { work: curve ? auditing : reading, curve, inputs, answer, isRunning: auditing.state.is === "running" };
}

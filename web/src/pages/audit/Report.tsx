// The verdicts, and then each check, with a column for each curve.

import type { Output } from "isoscope";
import type { ComponentChildren } from "preact";

import { Factors } from "../../parts/Factors.tsx";
import { Certainty, Num } from "../../parts/maths.tsx";
import { saveJson } from "../../save.ts";
import { counted, shortenedElement } from "../../text.ts";
import { claimedIn } from "./curveText.ts";
import type { Audit } from "./useAudit.ts";

type Answer = Output<"AuditAnswer">;
type CheckName = keyof Output<"Checks">;

const CHECKS: Record<CheckName, string> = {
  parameters: "Claimed order",
  generator: "Generator",
  claimed_subgroup: "Claimed subgroup",
  rho: "Pollard’s rho",
  anomalous: "Not anomalous",
  embedding_degree: "Embedding degree",
  cm_discriminant: "CM discriminant",
  weil_descent: "Weil descent",
  twist: "The twist",
  joint_rho: "Curve and twist",
  ladder: "Ladder",
  completeness: "Complete addition",
  indistinguishability: "Elligator 2",
};
const NAMES = Object.keys(CHECKS) as CheckName[];
/** No attack follows from failing these. */
const PRECAUTIONS: CheckName[] = ["cm_discriminant", "ladder", "completeness", "indistinguishability"];
const MARKS = { pass: "✓ Pass", fail: "✕ Fail", unknown: "? Unknown" };

export const titleOf = ({ curve }: Audit, index: number) =>
  curve?.name ?? (index === 0 ? "Your curve" : "The second curve");

interface Props {
  audits: Audit[];
  /** Audits again, with more time. */
  onLonger?: () => void;
  children: ComponentChildren;
}

export function Report({ audits, onLonger, children }: Props) {
  const row = (title: string, cell: (answer: Answer, audit: Audit) => ComponentChildren) => (
    <tr key={title} data-row={title}>
      <th scope="row">{title}</th>
      {audits.map((audit, index) => (
        <td data-curve={audits.length > 1 ? titleOf(audit, index) : undefined}>
          {audit.answer && cell(audit.answer, audit)}
        </td>
      ))}
    </tr>
  );
  const save = () => {
    const reports = audits.flatMap(({ curve, answer }) =>
      curve && answer ? { audited: claimedIn(curve.publicText), equation: curve.equation, ...answer } : [],
    );
    saveJson("audit", reports.length === 1 ? reports[0] : reports);
  };
  const checks = NAMES.filter((name) => audits.some(({ answer }) => answer?.checks[name]));
  return (
    <section class="report" aria-label="Report">
      <div class={audits.length > 1 ? "pair" : undefined}>
        {audits.map((audit, index) => (
          <Summary audit={audit} title={titleOf(audit, index)} onLonger={onLonger} />
        ))}
      </div>
      {checks.length > 0 && (
        <>
          <table>
            <thead hidden={audits.length === 1}>
              <tr>
                <th scope="col">Check</th>
                {audits.map((audit, index) => (
                  <th scope="col">{titleOf(audit, index)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {checks.map((name) =>
                row(CHECKS[name], ({ checks }, { isRunning }) => <Check check={checks[name]} isRunning={isRunning} />),
              )}
              {row("Order", ({ order, factors, unfactored = "1", error_log2 }) =>
                !order ? (
                  "Not known."
                ) : (
                  <>
                    <Factors factors={factors} rest={unfactored} />,{" "}
                    <Certainty proven={false} error_log2={error_log2} />
                  </>
                ),
              )}
              {row("Twist’s order", ({ twist_order, twist_factors, twist_unfactored = "1" }) =>
                twist_order ? <Factors factors={twist_factors} rest={twist_unfactored} /> : "Not known.",
              )}
              {row("Trace", ({ trace }) => (trace ? <Num value={trace} most={21} /> : "Not known."))}
            </tbody>
          </table>
          {children}
          <div class="saves">
            <button type="button" class="plain" onClick={save}>
              Save JSON
            </button>
            <button type="button" class="plain" onClick={() => print()}>
              Print
            </button>
          </div>
        </>
      )}
    </section>
  );
}

function Summary({
  audit: { curve, answer, isRunning },
  title,
  onLonger,
}: { audit: Audit; title: string } & Pick<Props, "onLonger">) {
  if (!curve) return <div />;
  const having = (result: string) => NAMES.filter((name) => answer?.checks[name]?.result === result);
  const undecided = having("unknown").length;
  const isAlarming = having("fail").some((name) => !PRECAUTIONS.includes(name));
  const tone = answer?.result === "pass" ? "yes" : isAlarming ? "no" : undecided > 0 || !answer ? "unsure" : "";
  return (
    <div class="summary">
      <h2>{title}</h2>
      <p class="verdict" role="status">
        <b class={tone}>{answer?.summary ?? (isRunning ? "No verdict yet." : "No verdict.")}</b>
      </p>
      {undecided > 0 && !isRunning && (
        <p class="unsure">
          {counted(undecided, "check is", "checks are")} undecided, which is not a pass.{" "}
          {!answer?.finished && onLonger && (
            <button type="button" class="plain" onClick={onLonger}>
              Allow more time
            </button>
          )}
        </p>
      )}
      <p class="note">
        {shortenedElement(curve.equation, 17)}. {curve.source && `From ${curve.source}.`} {curve.note}
      </p>
    </div>
  );
}

function Check({ check, isRunning }: { check?: Output<"Check">; isRunning: boolean }) {
  if (!check) return <span class="note">Nothing to check.</span>;
  const isAwaited = check.result === "unknown" && isRunning;
  const detail = isAwaited ? check.detail.replace(/was not (\w+) in time/, "is still being $1") : check.detail;
  return (
    <div class="check">
      <b class={`mark ${check.result}`}>{isAwaited ? "Working…" : MARKS[check.result]}</b>
      <span>
        {detail.split(/\^(\d+(?:\.\d+)?)/).map((part, index) => (index % 2 === 1 ? <sup>{part}</sup> : part))}
      </span>
    </div>
  );
}

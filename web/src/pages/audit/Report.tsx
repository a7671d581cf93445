// The verdicts, and then each check, with a column for each curve.

import type { Output } from "isoscope";
import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";

import { PlaceContext } from "../../engine/useWork.ts";
import { linkTo } from "../../link.ts";
import { Factors } from "../../parts/Factors.tsx";
import { Printed } from "../../parts/Printed.tsx";
import { Certainty, Num } from "../../parts/maths.tsx";
import { provenance, saveJson } from "../../save.ts";
import { counted, duration, listed, shortenedElement } from "../../text.ts";
import type { Audit } from "./useAudit.ts";

type Answer = Output<"AuditAnswer">;
type CheckName = keyof Output<"Checks">;

const CHECKS: Record<CheckName, string> = {
  name: "Name",
  parameters: "Claimed order",
  generator: "Generator",
  public_key: "Public key",
  claimed_subgroup: "Claimed subgroup",
  rho: "Pollard’s rho",
  anomalous: "Not anomalous",
  transfer: "Pairing transfer",
  weil_descent: "Weil descent",
  embedding_degree: "Embedding degree",
  cm_discriminant: "CM discriminant",
  twist: "The twist",
  joint_rho: "Curve and twist",
  ladder: "Ladder",
  completeness: "Complete addition",
  indistinguishability: "Elligator 2",
};
const NAMES = Object.keys(CHECKS) as CheckName[];
const KINDS: Record<Output<"CheckKind">, string> = {
  claim: "Claims: a failure means that a value given with the curve is wrong",
  attack: "Attacks: a failure means that logarithms are easy",
  precaution: "Precautions: a miss means that the curve needs care to implement",
};
const VERDICTS: Record<Answer["verdict"], { word: string; tone: string }> = {
  sound: { word: "Sound", tone: "yes" },
  weak: { word: "Weak", tone: "no" },
  undecided: { word: "Undecided", tone: "unsure" },
};
const MARKS = { pass: "✓ Pass", fail: "✕ Fail", missed: "△ Missed", unknown: "? Unknown" };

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
    const reports = audits.flatMap(({ curve, answer, inputs }) => {
      if (!curve || !answer) return [];
      const { publicText: audited, equation, generator, unread } = curve;
      return { ...provenance(), seconds: Number(inputs?.seconds), audited, equation, generator, ...answer, unread };
    });
    saveJson("audit", reports.length === 1 ? reports[0] : reports);
  };
  const checksOf = (kind: string) =>
    NAMES.filter((name) => audits.some(({ answer }) => answer?.checks[name]?.kind === kind));
  const heading = (title: string) => (
    <tr class="heading">
      <th scope="rowgroup" colSpan={audits.length + 1}>
        {title}
      </th>
    </tr>
  );
  return (
    <section class="report" aria-label="Report">
      <div class={audits.length > 1 ? "pair" : undefined}>
        {audits.map((audit, index) => (
          <Summary audit={audit} title={titleOf(audit, index)} onLonger={onLonger} />
        ))}
      </div>
      {audits.some(({ answer }) => answer) && (
        <>
          <table>
            <colgroup>
              <col class="titles" />
            </colgroup>
            <thead hidden={audits.length === 1}>
              <tr>
                <th scope="col">Check</th>
                {audits.map((audit, index) => (
                  <th scope="col">{titleOf(audit, index)}</th>
                ))}
              </tr>
            </thead>
            {Object.entries(KINDS).map(
              ([kind, title]) =>
                checksOf(kind).length > 0 && (
                  <tbody key={kind} data-kind={kind}>
                    {heading(title)}
                    {checksOf(kind).map((name) =>
                      row(CHECKS[name], ({ checks }, { isRunning }) => (
                        <Check check={checks[name]} isRunning={isRunning} />
                      )),
                    )}
                  </tbody>
                ),
            )}
            <tbody>
              {heading("Numbers")}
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
              {audits.some(({ curve }) => curve?.generator) &&
                row("Generator’s x, y", (_, { curve }) =>
                  curve?.generator
                    ? curve.generator.map((coordinate, index) => (
                        <>
                          {index > 0 && ", "}
                          <Num value={coordinate} most={21} />
                        </>
                      ))
                    : "None on the curve was given.",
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
  audit: { curve, answer, inputs, isRunning, serverLimit },
  title,
  onLonger,
}: { audit: Audit; title: string } & Pick<Props, "onLonger">) {
  const { moveTo } = useContext(PlaceContext);
  if (!curve) return <div />;
  const undecided = Object.values(answer?.checks ?? {}).filter(({ result }) => result === "unknown").length;
  const verdict = answer && VERDICTS[answer.verdict];
  return (
    <div class="summary" data-verdict={answer?.verdict}>
      <div class="headed">
        <h2>{title}</h2>
        {verdict && <b class={`badge ${verdict.tone}`}>{verdict.word}</b>}
      </div>
      <p class="verdict" role="status">
        <b class={verdict?.tone ?? "unsure"}>{answer?.summary ?? (isRunning ? "No verdict yet." : "No verdict.")}</b>
      </p>
      {answer?.verdict === "weak" && (
        <p class="onward">
          <a href={linkTo("log", { curve: curve.publicText })}>Try a logarithm on this curve</a>
        </p>
      )}
      {curve.misfit && <p class="no">{curve.misfit}</p>}
      {curve.unread.length > 0 && <p class="unsure unread">Not read: {listed(curve.unread)}.</p>}
      {undecided > 0 && !isRunning && (
        <p class="unsure">
          {counted(undecided, "check is", "checks are")} undecided, which is not a pass.{" "}
          {serverLimit !== undefined && (
            <>
              The server’s deadline ended the audit after {duration(serverLimit)}.{" "}
              <button type="button" class="plain" onClick={() => moveTo("browser")}>
                Run it in this browser
              </button>
            </>
          )}
          {!answer?.finished && serverLimit === undefined && onLonger && (
            <button type="button" class="plain" onClick={onLonger}>
              Allow more time
            </button>
          )}
        </p>
      )}
      <p class="note">
        <span class="equation-text">{shortenedElement(curve.equation, 17)}.</span>{" "}
        {curve.source && `From ${curve.source}.`} {curve.note}
      </p>
      <Printed>
        {curve.equation}. The time allowed was {duration(1000 * Number(inputs?.seconds))}.
      </Printed>
    </div>
  );
}

function Check({ check, isRunning }: { check?: Output<"Check">; isRunning: boolean }) {
  if (!check) return <span class="note">Nothing to check.</span>;
  const isAwaited = check.result === "unknown" && isRunning;
  const mark = check.result === "fail" && check.kind === "precaution" ? "missed" : check.result;
  return (
    <div class="check">
      <b class={`mark ${mark}`}>{isAwaited ? "Working…" : MARKS[mark]}</b>
      <span>
        {check.detail.split(/\^(\d+(?:\.\d+)?)/).map((part, index) => (index % 2 === 1 ? <sup>{part}</sup> : part))}
      </span>
    </div>
  );
}

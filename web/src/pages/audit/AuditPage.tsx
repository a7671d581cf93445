import { oneOf } from "../../link.ts";
import { Switch } from "../../parts/Switch.tsx";
import { useLink } from "../../useLink.ts";
import { Search } from "../search/Search.tsx";
import { NO_SEARCH, OPENING as OPENING_SEARCH } from "../search/question.ts";
import { AUDIT_VALUES, Auditing, TYPED_CURVES } from "./Auditing.tsx";
import { OPENING } from "./question.ts";

const MODES = { audit: "Audit", search: "Search" };

export function AuditPage() {
  const link = useLink("audit", { mode: "", ...AUDIT_VALUES, ...NO_SEARCH }, TYPED_CURVES);
  const { values, edit } = link;
  const mode = oneOf(["audit", "search"] as const, values.mode);
  const changeMode = (mode: string) =>
    edit(
      mode === "search"
        ? { ...(!values.family && OPENING_SEARCH), mode }
        : { ...(!values.curve && !values.typed && OPENING), mode: "" },
    );
  const auditFound = (curve: string) => edit({ ...AUDIT_VALUES, curve, mode: "" });
  return (
    <>
      <div class="title">
        <h1>{mode === "audit" ? "Audit a curve" : "Find a curve"}</h1>
        <Switch label="Job" value={mode} choices={MODES} onChange={changeMode} />
      </div>
      {mode === "audit" ? (
        <>
          <p class="lede">
            Are logarithms on it hard, and is what it claims true? These are the criteria of SafeCurves that a program
            can decide. They cannot tell how a curve was chosen.
          </p>
          <Auditing {...link} />
        </>
      ) : (
        <>
          <p class="lede">
            A curve’s <em>order</em> is its number of points, and a good one is a prime times a small <em>cofactor</em>.
            Most candidates show a wrong small factor long before a count would end.
          </p>
          <Search {...link} onAudit={auditFound} />
        </>
      )}
    </>
  );
}

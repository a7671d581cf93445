import { namesOf, oneOf } from "../../link.ts";
import type { Page } from "../../pageState.ts";
import { Switch } from "../../parts/Switch.tsx";
import { useLink } from "../../useLink.ts";
import { FAMILIES, Search } from "../search/Search.tsx";
import { latestSearch } from "../search/progress.ts";
import { NO_SEARCH, OPENING as OPENING_SEARCH } from "../search/question.ts";
import { AUDIT_VALUES, Auditing } from "./Auditing.tsx";
import { NO_CLAIMS, OPENING } from "./question.ts";

const MODES = { audit: "Audit", search: "Search" };

const VALUES = { mode: "", ...AUDIT_VALUES, ...NO_SEARCH };

const PAGE: Page<keyof typeof VALUES> = {
  name: "audit",
  opening: VALUES,
  textFields: ["curve", "generator", "order", "curve2", "p", "a", "from", "step", "cofactor", "twist"],
  choices: {
    mode: namesOf(MODES),
    seconds: /^\d{1,9}(\.\d+)?$/,
    compare: ["yes"],
    family: namesOf(FAMILIES),
    done: /^\d{1,15}$/,
    found: ["yes"],
    tally: [],
  },
  inUse({ mode, compare, family }) {
    if (mode !== "search") return compare ? namesOf(AUDIT_VALUES) : namesOf({ ...OPENING, ...NO_CLAIMS });
    const inputs = namesOf(OPENING_SEARCH).filter((name) => name !== "a" || family !== "montgomery");
    return ["mode", ...inputs, "done", "found"];
  },
};

export function AuditPage() {
  const link = useLink(PAGE);
  const { values, fill } = link;
  const mode = oneOf(namesOf(MODES), values.mode);
  const changeMode = (mode: string) =>
    fill(
      mode === "search"
        ? { ...(!values.family && (latestSearch() ?? OPENING_SEARCH)), mode }
        : { ...(!values.curve && OPENING), mode: "" },
    );
  const auditFound = (curve: string) => fill({ ...AUDIT_VALUES, curve, mode: "" });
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

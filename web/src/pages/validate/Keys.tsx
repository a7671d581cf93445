import type { Output } from "isoscope";
import { useMemo } from "preact/hooks";
import examples from "virtual:examples";

import { type Commands, curl, flags, preamble } from "../../commands.ts";
import { current, useWork } from "../../engine/useWork.ts";
import { REAL_KEY } from "../../keys.ts";
import { indexIn, linkTo, only } from "../../link.ts";
import { FileButton, decoded } from "../../parts/FileButton.tsx";
import { Field, Form, type Preset } from "../../parts/Form.tsx";
import { OpenedLink, Withheld } from "../../parts/LinkNotes.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { Certainty } from "../../parts/maths.tsx";
import { ONE_COLUMN, useIsNarrow } from "../../parts/useWidth.ts";
import { counted, sentence } from "../../text.ts";
import { type Link, usePublished } from "../../useLink.ts";
import { Certificate } from "./Certificate.tsx";
import { Race } from "./Race.tsx";
import { ToyKeys } from "./ToyKeys.tsx";
import { Verdicts } from "./Verdicts.tsx";
import { type KeyRow, X25519, isJson, isSurelyPublic, isTable } from "./keyList.ts";
import { linkedList, renumbered } from "./linkedList.ts";
import { type Inputs, type KeyInputs, OPENING, OPENING_KEY, certify, options, work } from "./question.ts";
import { SIGNATURE_SETS } from "./signatureList.ts";

const FRESH = { selected: "", race: "" };
export const KEY_VALUES = { ...OPENING, ...FRESH, lines: "" };

const real = (keys: string[]) =>
  linkTo("validate", { params: "ctidh-512", encoding: "montgomery-le", keys: keys.join("\n") });
const PRESETS: Preset[] = [
  ["Toy keys", linkTo("validate", OPENING)],
  ["A real 512-bit key", real([REAL_KEY.hex])],
  ["With a flipped bit, and cut short", real([REAL_KEY.hex, `2${REAL_KEY.hex.slice(1)}`, REAL_KEY.hex.slice(0, -2)])],
  ["In the wrong encoding", real([BigInt(REAL_KEY.a).toString(16).padStart(128, "0")])],
];
/** Their keys are bytes with one encoding, and have no certificate. */
const OTHER_SETS = [X25519, ...SIGNATURE_SETS.map(({ name }) => name)];
const SETS = Object.fromEntries(
  [...examples.params.map(({ name }) => name), ...OTHER_SETS].map((name) => [name, name]),
);
const ENCODINGS = {
  "montgomery-le": "montgomery-le (highctidh, CIRCL)",
  "montgomery-be": "montgomery-be",
  le: "le (little-endian)",
  be: "be (big-endian)",
  integer: "integer",
};
const FAULTS = { "/keys": "keys", "/params": "params", "/encoding": "encoding" };

export function Keys(link: Link<keyof typeof KEY_VALUES>) {
  const { values, edit, fill, move } = link;
  const { keys } = values;
  const inputs = only(OPENING, values);
  const job = useWork(work, link.missing.length > 0 ? undefined : inputs, {
    example: { inputs: OPENING, result: examples.validate },
  });
  const chooseSet = (changes: Partial<Inputs>) => {
    // The toy's keys open as integers, and no real set's are written so.
    const isLeavingToy = changes.params && values.params === OPENING.params && values.encoding === OPENING.encoding;
    const takesOwnEncoding = isLeavingToy || OTHER_SETS.includes(changes.params ?? "");
    edit({ ...changes, ...(takesOwnEncoding && { encoding: "montgomery-le" }), ...FRESH });
  };
  // The link gets the keys that were found, so a column or a member makes a new list, and never enters the link itself.
  const change = (changes: Partial<Inputs>) =>
    edit({ keys, field: values.field, column: values.column, ...changes, lines: "", ...FRESH });

  const read = current(job);
  const rows = useMemo(() => read && renumbered(read, values.lines), [read, values.lines]);
  const isShared = link.unshared.length === 0;
  const mayLeave = (row: KeyRow) => row.key !== undefined && (isShared || isSurelyPublic(row));
  const linked = useMemo(
    () => rows && linkedList(rows, (row) => (mayLeave(row) ? row.key : undefined)),
    [rows, isShared],
  );
  usePublished(link, rows && { field: "", column: "", ...(linked && { keys: linked.text, lines: linked.lines }) });

  const isCsidh = !OTHER_SETS.includes(values.params);
  const selected = indexIn(values.selected, (rows?.length ?? 0) - 1, 0);
  const row = rows?.[selected];
  const one = row?.key === undefined ? undefined : { params: inputs.params, encoding: inputs.encoding, key: row.key };
  const isLocal = row !== undefined && !mayLeave(row);
  const proof = useWork(certify, isCsidh && row?.verdict ? one : undefined, {
    example: { inputs: OPENING_KEY, result: examples.certificate },
    isLocal,
  });
  const certificate = current(proof)?.certificate;
  const curve = certificate?.curve;
  const isStacked = useIsNarrow(ONE_COLUMN);
  const card = isCsidh && row?.verdict && (
    <Certificate line={row.line} verdict={row.verdict} work={proof} certificate={certificate} />
  );
  const faults = { ...FAULTS, "/field": isJson(keys) ? "field" : "keys", "/column": "column" };

  return (
    <>
      <OpenedLink link={link} />
      <Form work={job} faults={faults} presets={PRESETS}>
        <FileButton
          label="Open a file…"
          mostMebibytes={16}
          command="isoscope validate"
          onOpen={(bytes) => change({ keys: decoded(bytes) })}
        >
          <Field
            name="keys"
            label="Public keys: one a line, PEM, CSV or JSON. Paste them, or drop a file"
            kind="lines"
            rows={5}
            value={keys}
            onChange={change}
          />
        </FileButton>
        <div class="column">
          <Field name="params" label="Parameter set" value={values.params} choices={SETS} onChange={chooseSet} />
          {isCsidh && (
            <Field name="encoding" label="Encoding" value={values.encoding} choices={ENCODINGS} onChange={chooseSet} />
          )}
          {isJson(keys) && <Field name="field" label="Member with the keys" value={values.field} onChange={change} />}
          {isTable(keys) && (
            <Field
              name="column"
              label="Column with the keys"
              value={values.column}
              placeholder="The one that has keys"
              onChange={change}
            />
          )}
          {values.params === X25519 && (
            <p class="note">An X25519 private key looks like a public one, so these keys stay in this page.</p>
          )}
        </div>
      </Form>
      <div class="result">
        {rows && link.typed.includes("keys") && values.params !== X25519 && (
          <LeftOut rows={rows} mayLeave={mayLeave} isLinked={linked !== undefined} onShare={link.share} />
        )}
        {rows && row && (
          <div class={isCsidh ? "beside" : undefined}>
            <Verdicts
              noun="key"
              common={{ params: inputs.params, ...(isCsidh && { encoding: options(inputs).encoding }) }}
              rows={rows}
              remark={(verdict) => <Remark verdict={verdict} isTyped={link.typed.includes("keys")} />}
              selection={{ index: selected, onChange: (index) => move({ selected: String(index), race: "" }) }}
              details={isStacked && card}
            />
            {!isStacked && card}
          </div>
        )}
        {isCsidh && (
          <div class="pair">
            {one && row && (
              <Race
                inputs={one}
                line={row.line}
                isLocal={isLocal}
                isOn={values.race === "on"}
                onStart={() => move({ race: "on" })}
              />
            )}
            <ToyKeys
              selected={typeof curve === "object" && "ainvs" in curve && curve.p === "419" ? curve.ainvs[1] : undefined}
              onPick={(a) => fill({ ...KEY_VALUES, keys: a })}
            />
          </div>
        )}
        {one && !isLocal && <Reproduce commands={commands(one, certificate)} />}
      </div>
    </>
  );
}

interface LeftOutProps {
  rows: KeyRow[];
  mayLeave: (row: KeyRow) => boolean;
  /** Whether the link holds a list at all. */
  isLinked: boolean;
  onShare: () => void;
}

function LeftOut({ rows, mayLeave, isLinked, onShare }: LeftOutProps) {
  const withheld = rows.filter((row) => !mayLeave(row));
  if (!isLinked && withheld.length < rows.length)
    return <Withheld>These keys are too many for the link to hold.</Withheld>;
  if (withheld.length === 0) return null;
  const invalid = withheld.filter(({ key }) => key !== undefined).length;
  return (
    <Withheld share={invalid > 0 && { label: `Share ${counted(invalid, "invalid key")} anyway`, onShare }}>
      The link and the commands leave out {counted(withheld.length, "entry", "entries")}, since what is not a valid key
      may be a secret.
    </Withheld>
  );
}

function Remark({ verdict, isTyped }: { verdict: Output<"Verdict">; isTyped: boolean }) {
  return (
    <>
      {verdict.valid && (
        <>
          {verdict.method ? `By ${verdict.method}` : "Checked"}, <Certainty {...verdict} />.
        </>
      )}
      {verdict.warnings.includes("private_key") && (
        <strong class="no" role="alert">
          {" "}
          {isTyped
            ? "Keep it secret. It was not sent anywhere, and is not in this page’s link."
            : "It came in this page’s link, so it is no longer secret."}
        </strong>
      )}
      {verdict.hint && <span class="hint">{sentence(verdict.hint)}</span>}
    </>
  );
}

function commands({ key, ...rest }: KeyInputs, certificate?: Output<"Certificate">): Partial<Commands> {
  const script = certificate && preamble(certificate.curve);
  return {
    isoscope: `isoscope validate ${flags({ ...options(rest), key, diagnose: true })}`,
    curl: curl("validate", { ...options(rest), key, diagnose: true }),
    Sage: script && `${script.Sage}print(E.is_supersingular())`,
    PARI: script && `${script.PARI}print(ellissupersingular(E))`,
  };
}

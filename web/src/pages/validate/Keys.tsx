import type { Output } from "isoscope";
import { useEffect } from "preact/hooks";
import examples from "virtual:examples";

import { type Commands, curl, flags, preamble } from "../../commands.ts";
import { current, useWork } from "../../engine/useWork.ts";
import { REAL_KEY } from "../../keys.ts";
import { LONGEST_VALUE, indexIn, linkTo, only } from "../../link.ts";
import { FileButton, decoded } from "../../parts/FileButton.tsx";
import { Field, Form, type Preset } from "../../parts/Form.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { Certainty } from "../../parts/maths.tsx";
import { sentence } from "../../text.ts";
import type { Link } from "../../useLink.ts";
import { Certificate } from "./Certificate.tsx";
import { Race } from "./Race.tsx";
import { ToyKeys } from "./ToyKeys.tsx";
import { Verdicts } from "./Verdicts.tsx";
import { X25519, isJson, isTable, linkText } from "./keyList.ts";
import { type Inputs, type KeyInputs, OPENING, OPENING_KEY, certify, options, work } from "./question.ts";
import { SIGNATURE_SETS } from "./signatureList.ts";

const FRESH = { selected: "", race: "" };
export const KEY_VALUES = { ...OPENING, ...FRESH, typedKeys: "" };
export const TYPED_KEYS = ["typedKeys"] as const;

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

export function Keys({ values, edit, move }: Link<keyof typeof KEY_VALUES>) {
  const keys = values.typedKeys || values.keys;
  const inputs = only(OPENING, { ...values, keys });
  const job = useWork(work, inputs, { inputs: OPENING, result: examples.validate });
  const change = ({ keys: typedKeys = keys, ...changes }: Partial<Inputs>) => {
    const hasOneEncoding = OTHER_SETS.includes(changes.params ?? "");
    edit({ ...changes, ...(hasOneEncoding && { encoding: "montgomery-le" }), typedKeys, keys: "", ...FRESH });
  };

  const rows = current(job);
  useEffect(() => {
    if (rows && values.typedKeys) move({ keys: linkText(rows) });
  }, [rows, values.typedKeys, values.keys === ""]);
  const isCsidh = !OTHER_SETS.includes(values.params);
  const selected = indexIn(values.selected, (rows?.length ?? 0) - 1, 0);
  const row = rows?.[selected];
  const one = row?.key === undefined ? undefined : { params: inputs.params, encoding: inputs.encoding, key: row.key };
  const proof = useWork(certify, isCsidh ? one : undefined, { inputs: OPENING_KEY, result: examples.certificate });
  const certificate = current(proof)?.certificate;
  const curve = certificate?.curve;
  const faults = { ...FAULTS, "/field": isJson(keys) ? "field" : "keys", "/column": "column" };

  return (
    <>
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
          <Field name="params" label="Parameter set" value={values.params} choices={SETS} onChange={change} />
          {isCsidh && (
            <Field name="encoding" label="Encoding" value={values.encoding} choices={ENCODINGS} onChange={change} />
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
          {values.keys.length > LONGEST_VALUE && (
            <p class="note">These keys are too many for the page’s link to hold.</p>
          )}
        </div>
      </Form>
      <div class="result">
        {rows && row && (
          <div class={isCsidh ? "beside" : undefined}>
            <Verdicts
              noun="key"
              rows={rows}
              remark={(verdict) => <Remark verdict={verdict} />}
              selection={{ index: selected, onChange: (index) => move({ selected: String(index), race: "" }) }}
            />
            {isCsidh && <Certificate line={row.line} work={proof} certificate={certificate} />}
          </div>
        )}
        {isCsidh && (
          <div class="pair">
            {one && row && (
              <Race inputs={one} line={row.line} isOn={values.race === "on"} onStart={() => move({ race: "on" })} />
            )}
            <ToyKeys
              selected={typeof curve === "object" && "ainvs" in curve && curve.p === "419" ? curve.ainvs[1] : undefined}
              onPick={(a) => change({ ...OPENING, keys: a })}
            />
          </div>
        )}
        {one && <Reproduce commands={commands(one, certificate)} />}
      </div>
    </>
  );
}

function Remark({ verdict }: { verdict: Output<"Verdict"> }) {
  return (
    <>
      {verdict.valid && (
        <>
          {verdict.method ? `By ${verdict.method}` : "Checked"}, <Certainty {...verdict} />.
        </>
      )}
      {verdict.warnings.includes("base_curve") && " It is the base curve, whose private key everyone knows."}
      {verdict.warnings.includes("private_key") && (
        <strong class="no" role="alert">
          {" "}
          Keep it secret. It was not sent anywhere, and is not in this page’s link.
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

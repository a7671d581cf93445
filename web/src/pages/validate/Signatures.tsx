import { useEffect, useMemo } from "preact/hooks";

import { type Commands, curl } from "../../commands.ts";
import { current, useWork } from "../../engine/useWork.ts";
import { SIGNED } from "../../keys.ts";
import { LONGEST_VALUE, type Values, linkTo } from "../../link.ts";
import { FileButton, decoded, isText } from "../../parts/FileButton.tsx";
import { Field, Form, type Preset } from "../../parts/Form.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { hex } from "../../text.ts";
import type { Link } from "../../useLink.ts";
import { inPageWords } from "../../words.ts";
import { Verdicts } from "./Verdicts.tsx";
import { type Item, SIGNATURE_SETS, verify } from "./signatureList.ts";

/** The fields that a private key could be pasted into, and where each keeps what was typed. */
const TYPED = { signer: "typedSigner", signature: "typedSignature", list: "typedList" } as const;
export const TYPED_SIGNATURES = Object.values(TYPED);
export const NO_SIGNATURES = {
  set: "",
  signer: "",
  signature: "",
  message: "",
  format: "",
  list: "",
  typedSigner: "",
  typedSignature: "",
  typedList: "",
};
type Name = keyof typeof NO_SIGNATURES;

const textAsHex = (text: string) => hex(new TextEncoder().encode(text));
const row = ({ public_key, signature, message }: Item) => JSON.stringify({ public_key, signature, message });
const ONE = { signer: SIGNED.key, signature: SIGNED.signature, message: SIGNED.message };
const FORGED = SIGNED.message.replace("crater", "floor");
const ALTERED = SIGNED.signature.replace(/(?<=^.{200})./, (digit) => (digit === "0" ? "1" : "0"));
const MANY = {
  list: [ONE, { ...ONE, message: FORGED }, { ...ONE, signature: ALTERED }]
    .map(({ signer, signature, message }) => `${signer} ${signature} ${textAsHex(message)}`)
    .join("\n"),
};
const PRESETS: Preset[] = [
  ["A true signature", linkTo("validate", { mode: "signature", ...ONE })],
  ["Another message", linkTo("validate", { mode: "signature", ...ONE, message: FORGED })],
  ["A list", linkTo("validate", { mode: "signatures", ...MANY })],
];
const SETS = {
  "": "Any of the three",
  ...Object.fromEntries(SIGNATURE_SETS.map(({ name, level }) => [name, `${name} (level ${level})`])),
};
const FORMATS = { "": "Text, as UTF-8", hex: "Bytes, in hex" };
const FILES = { mostMebibytes: 4, command: "isoscope sqisign verify" };

/** An example, unless the mode already has something. */
export function openingFor(mode: string, values: Values<Name>) {
  if (mode === "signatures") return values.list || values.typedList ? {} : MANY;
  return values.signer || values.typedSigner || values.message ? {} : ONE;
}

export function Signatures({ values, edit, move, isList }: Link<Name> & { isList: boolean }) {
  const shown = (name: keyof typeof TYPED) => values[TYPED[name]] || values[name];
  const type = (name: keyof typeof TYPED, text = "") => edit({ [TYPED[name]]: text, [name]: "" });
  const [signer, signature, list] = [shown("signer"), shown("signature"), shown("list")];
  const text = useMemo(() => {
    const message = values.format === "hex" ? values.message.replace(/\s/g, "") : textAsHex(values.message);
    return isList ? list : row({ public_key: signer.trim(), signature: signature.trim(), message });
  }, [isList, list, signer, signature, values.message, values.format]);
  const job = useWork(verify, { text, set: values.set });
  const rows = current(job);
  const first = rows?.find(({ item }) => item);
  useEffect(() => {
    if (!rows || !first?.item) return;
    if (!isList) move({ signer: first.item.public_key, signature: first.item.signature });
    else if (values.typedList)
      move({ list: rows.map(({ item, params }) => JSON.stringify({ params, ...item })).join("\n") });
  }, [rows, values.typedSigner, values.typedSignature, values.typedList]);

  const guarded = (name: keyof typeof TYPED, label: string, rows: number) => (
    <FileButton
      {...FILES}
      label={`Open the ${name === "signer" ? "key" : name}…`}
      onOpen={(bytes) => type(name, isText(decoded(bytes)) ? decoded(bytes) : hex(bytes))}
    >
      <Field
        name={name}
        label={label}
        kind="lines"
        rows={rows}
        value={shown(name)}
        onChange={(changes) => type(name, changes[name])}
      />
    </FileButton>
  );
  const verdict = rows?.[0]?.verdict;
  return (
    <>
      <Form work={job} faults={isList ? { "": "list" } : {}} presets={PRESETS}>
        {isList ? (
          guarded("list", "A key, a signature and a message in hex on each line; or CSV, JSON, or NIST’s .rsp file", 5)
        ) : (
          <>
            {guarded("signer", "Public key, in hex or base64", 2)}
            {guarded("signature", "Signature, in hex or base64", 2)}
            <FileButton
              {...FILES}
              label="Open the message…"
              onOpen={(bytes) => edit({ message: hex(bytes), format: "hex" })}
            >
              <Field name="message" label="Message" kind="lines" rows={2} value={values.message} onChange={edit} />
            </FileButton>
          </>
        )}
        <div class="column">
          <Field name="set" label="Parameter set" value={values.set} choices={SETS} onChange={edit} />
          {!isList && (
            <Field name="format" label="The message is" value={values.format} choices={FORMATS} onChange={edit} />
          )}
          {(isList ? values.list : values.message).length > LONGEST_VALUE && (
            <p class="note">This is too long for the page’s link to hold.</p>
          )}
        </div>
      </Form>
      <div class="result">
        {rows && isList && (
          <Verdicts noun="signature" rows={rows} remark={({ valid, level }) => valid && `At level ${level}.`} />
        )}
        {verdict && !isList && (
          <p class="verdict" role="status">
            <b class={verdict.valid ? "yes" : "no"}>{verdict.valid ? "Valid." : "Invalid."}</b>{" "}
            {verdict.valid
              ? `This key signed this message, at NIST’s level ${verdict.level}.`
              : inPageWords(verdict.detail ?? "")}
          </p>
        )}
        {first?.item && first.item.message.length <= LONGEST_VALUE && (
          <Reproduce commands={commands(first.params, first.item)} />
        )}
      </div>
    </>
  );
}

function commands(params: string, item: Item): Partial<Commands> {
  return {
    isoscope: `echo '${row(item)}' |\n  isoscope sqisign verify --params ${params} -`,
    curl: curl("verifySignature", { params, ...item }),
  };
}

// What the forms for one signature and for many share.

import { type Commands, curl } from "../../commands.ts";
import { SIGNED } from "../../keys.ts";
import { linkTo } from "../../link.ts";
import { FileButton, decoded, isText } from "../../parts/FileButton.tsx";
import { Field, type Preset } from "../../parts/Form.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { hex, textAsHex } from "../../text.ts";
import { type Item, SIGNATURE_SETS, type SignatureRow } from "./signatureList.ts";

export const itemText = ({ public_key, signature, message }: Item) =>
  JSON.stringify({ public_key, signature, message });

export const ONE = { message: SIGNED.message, signer: SIGNED.key, signature: SIGNED.signature };
const FORGED = SIGNED.message.replace("crater", "floor");
const ALTERED = SIGNED.signature.replace(/(?<=^.{200})./, (digit) => (digit === "0" ? "1" : "0"));
export const MANY = {
  list: [ONE, { ...ONE, message: FORGED }, { ...ONE, signature: ALTERED }]
    .map(({ signer, signature, message }) => `${signer} ${signature} ${textAsHex(message)}`)
    .join("\n"),
};
export const PRESETS: Preset[] = [
  ["A true signature", linkTo("validate", { mode: "signature", ...ONE })],
  ["Another message", linkTo("validate", { mode: "signature", ...ONE, message: FORGED })],
  ["A list", linkTo("validate", { mode: "signatures", ...MANY })],
];
export const SETS = {
  "": "Any of the three",
  ...Object.fromEntries(SIGNATURE_SETS.map(({ name, level }) => [name, `${name} (level ${level})`])),
};
export const FILES = { mostMebibytes: 4, command: "isoscope sqisign verify" };
/** A command with a longer message, in hex digits, would be of no use. */
const LONGEST_COMMAND_MESSAGE = 16_000;

interface FileFieldProps {
  name: string;
  /** What its file holds. */
  noun: string;
  label: string;
  rows: number;
  value: string;
  onChange: (changes: Record<string, string>) => void;
}

/** A text that may come from a file. A binary file becomes hex. */
export function FileField({ noun, ...field }: FileFieldProps) {
  const open = (bytes: Uint8Array) =>
    field.onChange({ [field.name]: isText(decoded(bytes)) ? decoded(bytes) : hex(bytes) });
  return (
    <FileButton {...FILES} label={`Open the ${noun}…`} onOpen={open}>
      <Field {...field} kind="lines" />
    </FileButton>
  );
}

/** The commands for the first entry that may leave the page: a valid one, or any that is shared. */
export function SignatureCommands({ rows, isShared }: { rows: SignatureRow[]; isShared: boolean }) {
  const { item, params } = rows.find(({ item, verdict }) => item && (isShared || verdict?.valid)) ?? {};
  if (!item || item.message.length > LONGEST_COMMAND_MESSAGE) return null;
  const commands: Partial<Commands> = {
    isoscope: `echo '${itemText(item)}' |\n  isoscope sqisign verify --params ${params} -`,
    curl: curl("verifySignature", { params, ...item }),
  };
  return <Reproduce commands={commands} />;
}

import { useMemo } from "preact/hooks";

import { current, useWork } from "../../engine/useWork.ts";
import { LONGEST_VALUE } from "../../link.ts";
import { FileButton } from "../../parts/FileButton.tsx";
import { Field, Form } from "../../parts/Form.tsx";
import { OpenedLink, Withheld } from "../../parts/LinkNotes.tsx";
import { Printed } from "../../parts/Printed.tsx";
import { hex, listed, sentence, textAsHex } from "../../text.ts";
import { type Link, usePublished } from "../../useLink.ts";
import { FILES, FileField, PRESETS, SETS, SignatureCommands, itemText } from "./signatureForm.tsx";
import { verify } from "./signatureList.ts";

const FORMATS = { "": "Text, as UTF-8", hex: "Bytes, in hex" };
const PARTS = { signer: "the key", signature: "the signature", message: "the message" };

export function OneSignature(link: Link<"set" | "format" | keyof typeof PARTS>) {
  const { values, edit, missing } = link;
  const { signer, signature, message, format } = values;
  const text = useMemo(() => {
    const bytes = format === "hex" ? message.replace(/\s/g, "") : textAsHex(message);
    return itemText({ public_key: signer.trim(), signature: signature.trim(), message: bytes });
  }, [signer, signature, message, format]);
  const job = useWork(verify, missing.length > 0 ? undefined : { text, set: values.set });
  const rows = current(job);
  const { item, verdict } = rows?.[0] ?? {};

  const isShared = link.unshared.length === 0;
  const isSignersOwn = verdict?.valid || verdict?.reason === "wrong_challenge";
  const isTooLong = message.length > LONGEST_VALUE;
  const linked = item && {
    ...((isShared || isSignersOwn) && { signer: item.public_key, signature: item.signature }),
    ...(isShared && !isTooLong && { message }),
  };
  usePublished(link, linked);
  const withheld = Object.entries(PARTS).filter(([name]) => link.typed.includes(name) && !(name in (linked ?? {})));
  const shareable = withheld.filter(([name]) => item && !(name === "message" && isTooLong)).map(([, words]) => words);

  return (
    <>
      <OpenedLink link={link}>
        There is no verdict until you enter what is missing.{" "}
        {missing.includes("message") && (
          <button type="button" class="plain" onClick={() => edit({ message: "" })}>
            The message is empty
          </button>
        )}
      </OpenedLink>
      <Form work={job} faults={{}} presets={PRESETS}>
        <FileField
          name="signer"
          noun="key"
          label="Public key, in hex or base64"
          rows={2}
          value={signer}
          onChange={edit}
        />
        <FileField
          name="signature"
          noun="signature"
          label="Signature, in hex or base64"
          rows={2}
          value={signature}
          onChange={edit}
        />
        <FileButton
          {...FILES}
          label="Open the message…"
          onOpen={(bytes) => edit({ message: hex(bytes), format: "hex" })}
        >
          <Field name="message" label="Message" kind="lines" rows={2} value={message} onChange={edit} />
        </FileButton>
        <div class="column">
          <Field name="set" label="Parameter set" value={values.set} choices={SETS} onChange={edit} />
          <Field name="format" label="The message is" value={format} choices={FORMATS} onChange={edit} />
        </div>
      </Form>
      <div class="result">
        {verdict && (
          <p class="verdict" role="status">
            <b class={verdict.valid ? "yes" : "no"}>{verdict.valid ? "Valid." : "Invalid."}</b>{" "}
            {verdict.valid
              ? `This key signed ${item?.message === "" ? "the empty" : "this"} message, at NIST’s level ${verdict.level}.`
              : sentence(verdict.detail ?? "")}
          </p>
        )}
        {item && isSignersOwn && (
          <Printed>
            The key is {item.public_key}. The signature is {item.signature}. The message
            {format === "hex" && ", in hex,"} is “{message}”.
          </Printed>
        )}
        {verdict && withheld.length > 0 && (
          <Withheld share={shareable.length > 0 && { label: `Share ${listed(shareable)}`, onShare: link.share }}>
            The link leaves out {listed(withheld.map(([, words]) => words))}, and so gives no verdict.
            {item && isTooLong && " The message is too long for a link."}
          </Withheld>
        )}
        {rows && <SignatureCommands rows={rows} isShared={isShared} />}
      </div>
    </>
  );
}

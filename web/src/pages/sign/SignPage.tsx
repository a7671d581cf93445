import { useState } from "preact/hooks";
import examples from "virtual:examples";

import { type Job, PlaceContext, THIS_BROWSER, current, useWork } from "../../engine/useWork.ts";
import { SIGNED } from "../../keys.ts";
import { linkTo, oneOf } from "../../link.ts";
import type { Page } from "../../pageState.ts";
import { Field, Form } from "../../parts/Form.tsx";
import { OpenedLink } from "../../parts/LinkNotes.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { Num } from "../../parts/maths.tsx";
import { saveFile } from "../../save.ts";
import { bytesOf, counted, textAsHex } from "../../text.ts";
import { useLink } from "../../useLink.ts";
import { SIGNATURE_SETS } from "../validate/signatureList.ts";
import { verify } from "./question.ts";

const NAMES = SIGNATURE_SETS.map(({ name }) => name);
const SETS = Object.fromEntries(SIGNATURE_SETS.map(({ name, level }) => [name, `${name} (level ${level})`]));

const PAGE: Page<"params"> = {
  name: "sign",
  opening: { params: SIGNATURE_SETS[0].name },
  textFields: [],
  choices: { params: NAMES },
};

/** All of it stays in this tab's memory. The private key is kept out of a job's inputs too, since those become text. */
const kept = {
  privateKeys: new Map<string, Uint8Array>(),
  signed: { params: PAGE.opening.params, key: SIGNED.key, signature: SIGNED.signature, isExample: true },
  message: SIGNED.message,
};

const sign: Job<{ params: string; message: string; count: number }, void> = async ({ params, message }, ask) => {
  const { privateKey, ...signed } = await ask("signMessage", {
    params,
    message,
    privateKey: kept.privateKeys.get(params),
  });
  kept.privateKeys.set(params, privateKey);
  kept.signed = { params, ...signed, isExample: false };
};

/** Whatever the switch says, it computes in the browser. */
export function SignPage() {
  return (
    <PlaceContext.Provider value={THIS_BROWSER}>
      <h1>Sign with SQIsign</h1>
      <p class="lede">
        A public key is a supersingular curve, and a signature is an isogeny that only its owner could have found. The
        private key is made in this browser, and enters no link, storage or request.
      </p>
      <Signing />
    </PlaceContext.Provider>
  );
}

function Signing() {
  const link = useLink(PAGE);
  const params = oneOf(NAMES, link.values.params);
  const [message, setMessage] = useState(kept.message);
  const [order, setOrder] = useState<Parameters<typeof sign>[0]>();
  const signing = useWork(sign, order, { isUnrepeatable: true, startsAtOnce: true });
  const { signed } = kept;
  const { key, signature } = signed;
  const verifying = useWork(
    verify,
    { key, signature, message },
    {
      example: {
        inputs: { key: SIGNED.key, signature: SIGNED.signature, message: SIGNED.message },
        result: examples.signature,
      },
    },
  );
  const verdict = signing.state.is === "running" ? undefined : current(verifying);
  const privateKey = signed.isExample ? undefined : kept.privateKeys.get(signed.params);
  const save = (words: string, name: string, bytes: Uint8Array) => (
    <button type="button" class="plain" onClick={() => saveFile(name, "application/octet-stream", bytes.slice())}>
      {words}
    </button>
  );
  const item = { mode: "signature", signer: key, signature, message: textAsHex(message), format: "hex" };
  return (
    <>
      <OpenedLink link={link} />
      <Form work={order ? signing : verifying} faults={{}}>
        <Field
          name="message"
          label="Message"
          kind="lines"
          wraps
          rows={2}
          value={message}
          printed={message}
          onChange={(changes) => setMessage((kept.message = changes.message ?? ""))}
        />
        <Field name="params" label="Parameter set" value={params} choices={SETS} onChange={link.edit} />
        <button
          type="button"
          class="action"
          onClick={() => setOrder({ params, message, count: (order?.count ?? 0) + 1 })}
        >
          {kept.privateKeys.has(params) ? "Sign it" : "Make a key, and sign"}
        </button>
      </Form>
      <div class="result">
        <p class="verdict" role="status">
          {verdict && (
            <>
              <b class={verdict.valid ? "yes" : "no"}>{verdict.valid ? "Valid." : "Invalid."}</b>{" "}
              {verdict.valid
                ? "The key below signed this message. Change one letter, and the signature fails."
                : "The signature below is not for the message as it now stands."}
            </>
          )}
        </p>
        <div class="pair">
          <section class="card" aria-label="Key">
            <h2>{signed.isExample ? "An example’s key" : "Your key"}</h2>
            <p>
              <Num value={key} most={28} />, {counted(key.length / 2, "byte")}, of {signed.params}
            </p>
            <div class="saves">
              {save("Save the public key", "sqisign.pub", bytesOf(key))}
              {privateKey && save("Save the private key", "sqisign.key", privateKey)}
            </div>
            {privateKey && (
              <p class="note">The private key is lost when this tab closes or reloads, unless you save it.</p>
            )}
          </section>
          <section class="card" aria-label="Signature">
            <h2>The signature</h2>
            <p>
              <Num value={signature} most={28} />, {counted(signature.length / 2, "byte")}
            </p>
            <div class="saves">
              {save("Save the signature", "message.sig", bytesOf(signature))}
              {save("Save the message", "message.txt", new TextEncoder().encode(message))}
              <button type="button" class="plain" onClick={() => (location.hash = linkTo("validate", item))}>
                Share it as a link, with the message
              </button>
            </div>
          </section>
        </div>
        <p class="note">
          SQIsign is not yet a standard, this code is unaudited, and signing is not constant-time. Do not guard anything
          of value with this key.
        </p>
        <Reproduce
          commands={{
            isoscope: `# In the folder with the saved files
isoscope sqisign verify --public sqisign.pub --signature message.sig message.txt`,
          }}
        />
      </div>
    </>
  );
}

import { useEffect } from "preact/hooks";

import { namesOf, oneOf } from "../../link.ts";
import type { Page } from "../../pageState.ts";
import { dropOf, readOne } from "../../parts/FileButton.tsx";
import { notify } from "../../parts/Notice.tsx";
import { Switch } from "../../parts/Switch.tsx";
import { M } from "../../parts/maths.tsx";
import { useLink } from "../../useLink.ts";
import { KEY_VALUES, Keys } from "./Keys.tsx";
import { OneSignature } from "./OneSignature.tsx";
import { ManySignatures } from "./ManySignatures.tsx";
import { KEY_FILES, PointKeys, textOfKeys } from "./PointKeys.tsx";
import { POINTS } from "./points.ts";
import { MANY, ONE } from "./signatureForm.tsx";
import { LINE_NUMBERS } from "./linkedList.ts";
import { OPENING } from "./question.ts";
import { SIGNATURE_SETS } from "./signatureList.ts";

const MODES = { keys: "Public keys", points: "Certificates", signature: "One signature", signatures: "Many" };
type Mode = keyof typeof MODES;

const VALUES = {
  mode: "",
  ...KEY_VALUES,
  points: "",
  on: "",
  set: "",
  signer: "",
  signature: "",
  message: "",
  format: "",
  list: "",
  listLines: "",
};
type Name = keyof typeof VALUES;
const IN_USE: Record<Mode, Name[]> = {
  keys: namesOf(KEY_VALUES),
  points: ["mode", "on", "points"],
  // The signature is last, so that a link that is cut short has none, and not another message.
  signature: ["mode", "set", "format", "message", "signer", "signature"],
  signatures: ["mode", "set", "list", "listLines"],
};
const modeOf = ({ mode }: typeof VALUES) => oneOf(namesOf(MODES), mode);

const PAGE: Page<Name> = {
  name: "validate",
  opening: VALUES,
  textFields: ["keys", "field", "column", "lines", "points", "signer", "signature", "message", "list", "listLines"],
  choices: {
    mode: namesOf(MODES),
    set: SIGNATURE_SETS.map(({ name }) => name),
    format: ["hex"],
    lines: LINE_NUMBERS,
    listLines: LINE_NUMBERS,
  },
  inUse: (values) => IN_USE[modeOf(values)],
};

export function ValidatePage() {
  const link = useLink(PAGE);
  const { values, edit, fill } = link;
  const mode = modeOf(values);
  const examples = {
    keys: !values.params && OPENING,
    points: !values.points && POINTS,
    signature: !values.signer && !values.signature && !values.message && ONE,
    signatures: !values.list && MANY,
  };
  const changeMode = (mode: Mode) => fill({ ...examples[mode], mode: mode === "keys" ? "" : mode });
  useEffect(() => {
    // A file that is dropped on no field goes where keys name their own curves.
    const drop = dropOf(async (files) => {
      const read = await readOne(files, KEY_FILES);
      if (typeof read === "string") notify(read);
      else edit({ mode: "points", points: textOfKeys(read), on: "" });
    });
    const listening = new AbortController();
    for (const type of ["dragover", "drop"] as const) addEventListener(type, drop, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <>
      <div class="title">
        <h1>Trust a stranger’s {mode.startsWith("signature") ? "signature" : "key"}</h1>
        <Switch label="What to check" value={mode} choices={MODES} onChange={changeMode} />
      </div>
      {mode === "keys" ? (
        <>
          <p class="lede">
            A CSIDH or CTIDH public key is one number, the <M>A</M> of <M>y² = x³ + Ax² + x</M>. It is safe to use only
            if that curve is supersingular; any other lets its sender probe your private key.
          </p>
          <Keys {...link} />
        </>
      ) : mode === "points" ? (
        <>
          <p class="lede">
            A key of ECDSA, ECDH, EdDSA or BLS is a point of a curve. One that is off the curve, or in a small subgroup,
            can give away the private key that it is combined with.
          </p>
          <PointKeys {...link} />
        </>
      ) : (
        <>
          <p class="lede">
            SQIsign 3.0 signs with isogenies. It is not yet a standard, and its signatures are <em>malleable</em>:
            anyone can change one into another that is also valid.
          </p>
          {mode === "signatures" ? <ManySignatures {...link} /> : <OneSignature {...link} />}
        </>
      )}
    </>
  );
}

import { oneOf } from "../../link.ts";
import { Switch } from "../../parts/Switch.tsx";
import { M } from "../../parts/maths.tsx";
import { useLink } from "../../useLink.ts";
import { KEY_VALUES, Keys, TYPED_KEYS } from "./Keys.tsx";
import { NO_SIGNATURES, Signatures, TYPED_SIGNATURES, openingFor } from "./Signatures.tsx";
import { OPENING } from "./question.ts";

const MODES = { keys: "Public keys", signature: "One signature", signatures: "Many" };
type Mode = keyof typeof MODES;

export function ValidatePage() {
  // What was typed may be a private key. The link gets only what has been read as public.
  const link = useLink("validate", { mode: "", ...KEY_VALUES, ...NO_SIGNATURES }, [...TYPED_KEYS, ...TYPED_SIGNATURES]);
  const { values, edit } = link;
  const mode = oneOf(Object.keys(MODES) as Mode[], values.mode);
  const changeMode = (mode: Mode) =>
    edit(mode === "keys" ? { ...(!values.params && OPENING), mode: "" } : { ...openingFor(mode, values), mode });
  return (
    <>
      <div class="title">
        <h1>Trust a stranger’s {mode === "keys" ? "key" : "signature"}</h1>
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
      ) : (
        <>
          <p class="lede">
            SQIsign 3.0 signs with isogenies. It is not yet a standard, and its signatures are <em>malleable</em>:
            anyone can change one into another that also holds. Isoscope verifies them, and does not sign.
          </p>
          <Signatures {...link} isList={mode === "signatures"} />
        </>
      )}
    </>
  );
}

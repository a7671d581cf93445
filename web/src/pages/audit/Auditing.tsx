import { useEffect } from "preact/hooks";
import examples from "virtual:examples";

import { type Commands, curl, flags } from "../../commands.ts";
import { linkTo } from "../../link.ts";
import { FileButton, decoded, isText } from "../../parts/FileButton.tsx";
import { Field, Form, type Preset, Presets } from "../../parts/Form.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import type { Link } from "../../useLink.ts";
import { FactorBars } from "./FactorBars.tsx";
import { Report } from "./Report.tsx";
import { OPENING, request } from "./question.ts";
import { type Audit, useAudit } from "./useAudit.ts";

export const AUDIT_VALUES = { ...OPENING, curve2: "", compare: "", typed: "", typed2: "" };
/** What was typed may hold a private key. The link gets only the curve that was read from it. */
export const TYPED_CURVES = ["typed", "typed2"] as const;

const preset = (curve: string, curve2?: string) =>
  linkTo("audit", { ...OPENING, curve, curve2, compare: curve2 && "yes" });
const PRESETS: Preset[] = [
  ["Bitcoin’s curve", preset(OPENING.curve)],
  ["Curve25519", preset("Curve25519")],
  ["P-256 beside Curve25519", preset("P-256", "Curve25519")],
  ["A pairing curve", preset("BN254")],
  ["A weak one", preset("y^2 = x^3 - 3*x + 7 mod 2^127 - 1")],
  ["A false claim", preset('{"curve": "P-192", "cofactor": "2"}')],
];
const NAMES = { "": "Pick a name…", ...Object.fromEntries(examples.curves.map(({ name }) => [name, name])) };
const TIMES = { 1: "1 second", 30: "30 seconds", 300: "5 minutes", 3600: "An hour" };

export function Auditing({ values, edit, move }: Link<keyof typeof AUDIT_VALUES>) {
  const seconds = values.seconds || OPENING.seconds;
  const texts = [values.typed || values.curve, values.typed2 || values.curve2] as const;
  const first = useAudit(texts[0], seconds);
  const second = useAudit(values.compare ? texts[1] : undefined, seconds);
  useEffect(() => {
    if (values.typed && first.curve) move({ curve: first.curve.publicText });
    if (values.typed2 && second.curve) move({ curve2: second.curve.publicText });
  }, [first.curve, second.curve]);
  const audits = values.compare ? [first, second] : [first];
  const toggle = () =>
    edit(values.compare ? { compare: "" } : { compare: "yes", ...(!texts[1] && { curve2: "Curve25519" }) });
  const longer = Object.keys(TIMES).find((time) => Number(time) > Number(seconds));
  return (
    <>
      <div class="presets">
        <Presets presets={PRESETS} />
      </div>
      <div class="pair">
        <CurveForm audit={first} suffix="" text={texts[0]} onChange={(typed) => edit({ typed, curve: "" })} />
        {values.compare && (
          <CurveForm audit={second} suffix="2" text={texts[1]} onChange={(typed2) => edit({ typed2, curve2: "" })} />
        )}
        <div class="fields options">
          <Field name="seconds" label="Count and factor for" value={seconds} choices={TIMES} onChange={edit} />
          <button type="button" class="plain" onClick={toggle}>
            {values.compare ? "Remove the second curve" : "Add a second curve"}
          </button>
        </div>
      </div>
      <div class="result">
        {audits.some(({ curve }) => curve) && (
          <Report audits={audits} onLonger={longer ? () => edit({ seconds: longer }) : undefined}>
            <FactorBars audits={audits} />
          </Report>
        )}
        {first.inputs && <Reproduce commands={commands(audits)} />}
      </div>
    </>
  );
}

interface FormProps {
  audit: Audit;
  suffix: string;
  text: string;
  onChange: (text: string) => void;
}

function CurveForm({ audit, suffix, text, onChange }: FormProps) {
  const [name, menu] = [`curve${suffix}`, `name${suffix}`];
  const faults = Object.fromEntries(
    ["/curve", "/generator", "/subgroup_order", "/cofactor"].map((pointer) => [pointer, name]),
  );
  return (
    <Form work={audit.work} faults={faults} label={suffix ? "Second curve" : "Inputs"}>
      <FileButton
        label="Open a file…"
        mostMebibytes={1}
        command="isoscope audit"
        onOpen={(bytes) => onChange(textOf(bytes))}
      >
        <Field
          name={name}
          label="A name, an equation, Sage, PARI, PEM or JSON"
          kind="lines"
          rows={2}
          value={text}
          onChange={(changes) => onChange(changes[name] ?? "")}
        />
      </FileButton>
      <Field
        name={menu}
        label="Named curves"
        value={Object.hasOwn(NAMES, text) ? text : ""}
        choices={NAMES}
        onChange={(changes) => onChange(changes[menu] ?? "")}
      />
    </Form>
  );
}

/** DER becomes PEM, as on the command line. */
function textOf(bytes: Uint8Array): string {
  if (isText(decoded(bytes))) return decoded(bytes);
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `-----BEGIN EC PARAMETERS-----\n${base64.replace(/.{1,64}/g, "$&\n")}-----END EC PARAMETERS-----`;
}

function commands(audits: Audit[]): Partial<Commands> {
  const requests = audits.flatMap(({ inputs }) => (inputs ? request(inputs) : []));
  const lines = requests.map(({ curve, generator, subgroup_order, cofactor, seconds }) => {
    const claims = { generator: generator && String(generator), "subgroup-order": subgroup_order, cofactor };
    const given = Object.fromEntries(Object.entries(claims).filter(([, claim]) => claim !== undefined));
    return `isoscope audit ${flags({ curve: typeof curve === "string" ? curve : JSON.stringify(curve), ...given, seconds })}`;
  });
  return {
    isoscope: lines.join("\n"),
    curl: requests.map((request) => curl("audit", request)).join("\n"),
  };
}

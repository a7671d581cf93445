import type { ComponentChildren } from "preact";
import examples from "virtual:examples";

import { type Commands, curl, flags, quoted } from "../../commands.ts";
import { linkTo, only } from "../../link.ts";
import { FileButton, base64Of, decoded, isText } from "../../parts/FileButton.tsx";
import { Field, Form, type Preset, Presets } from "../../parts/Form.tsx";
import { OpenedLink, Withheld } from "../../parts/LinkNotes.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import { type Link, usePublished } from "../../useLink.ts";
import { FactorBars } from "./FactorBars.tsx";
import { Report } from "./Report.tsx";
import { NO_CLAIMS, OPENING, request } from "./question.ts";
import { type Audit, useAudit } from "./useAudit.ts";

export const AUDIT_VALUES = { ...OPENING, ...NO_CLAIMS, curve2: "", compare: "" };

const preset = (curve: string, curve2?: string) =>
  linkTo("audit", { ...OPENING, curve, curve2, compare: curve2 && "yes" });
const PRESETS: Preset[] = [
  ["Bitcoin’s curve", preset(OPENING.curve)],
  ["Curve25519", preset("Curve25519")],
  ["P-256 beside Curve25519", preset("P-256", "Curve25519")],
  ["A pairing curve", preset("BN254")],
  ["A weak one", preset("y^2 = x^3 - 3*x + 7 mod 2^127 - 1")],
  ["A false name", preset('{"curve": "secp256k1", "name": "P-256"}')],
  ["A false claim", preset('{"curve": "P-192", "cofactor": "2"}')],
];
const NAMES = { "": "Pick a name…", ...Object.fromEntries(examples.curves.map(({ name }) => [name, name])) };
const TIMES = { 1: "1 second", 30: "30 seconds", 300: "5 minutes", 3600: "An hour" };

export function Auditing(link: Link<keyof typeof AUDIT_VALUES>) {
  const { values, edit, fill, missing } = link;
  const seconds = values.seconds || OPENING.seconds;
  const first = useAudit(missing.includes("curve") ? undefined : values.curve, seconds, only(NO_CLAIMS, values));
  const second = useAudit(values.compare && !missing.includes("curve2") ? values.curve2 : undefined, seconds);
  // A text may hold a private key too. The link gets only the curve and the claims that were read from it.
  usePublished(link, first.curve && { curve: first.curve.publicText, ...NO_CLAIMS });
  usePublished(link, second.curve && { curve2: second.curve.publicText });
  // The link holds the claims inside the curve's text, so the three fields change together.
  const claim = (changes: Record<string, string>) =>
    edit({ curve: values.curve, ...only(NO_CLAIMS, values), ...changes });
  const audits = values.compare ? [first, second] : [first];
  const toggle = () =>
    fill(values.compare ? { compare: "" } : { compare: "yes", ...(!values.curve2 && { curve2: "Curve25519" }) });
  const longer = Object.keys(TIMES).find((time) => Number(time) > Number(seconds));
  return (
    <>
      <OpenedLink link={link} />
      <div class="presets">
        <Presets presets={PRESETS} />
      </div>
      <div class="pair">
        <CurveForm audit={first} suffix="" text={values.curve} onChange={(curve) => claim({ curve })}>
          <Field name="generator" label="Generator, as x, y or in hex" value={values.generator} onChange={claim} />
          <Field name="order" label="Its order" value={values.order} onChange={claim} />
        </CurveForm>
        {values.compare && (
          <CurveForm audit={second} suffix="2" text={values.curve2} onChange={(curve2) => edit({ curve2 })} />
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
        {audits.some(({ curve }) => curve?.isLabelWithheld) && (
          <Withheld>The link and the commands leave out the curve’s long name, which could be anything.</Withheld>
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
  children?: ComponentChildren;
}

function CurveForm({ audit, suffix, text, onChange, children }: FormProps) {
  const [name, menu] = [`curve${suffix}`, `name${suffix}`];
  return (
    <Form
      work={audit.work}
      faults={{ "/curve": name, "/generator": "generator", "/order": "order" }}
      label={suffix ? "Second curve" : "Inputs"}
    >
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
          wraps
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
      {children}
    </Form>
  );
}

/** DER becomes PEM, as on the command line. */
function textOf(bytes: Uint8Array): string {
  if (isText(decoded(bytes))) return decoded(bytes);
  return `-----BEGIN EC PARAMETERS-----\n${base64Of(bytes).replace(/.{1,64}/g, "$&\n")}-----END EC PARAMETERS-----`;
}

function commands(audits: Audit[]): Partial<Commands> {
  const requests = audits.flatMap(({ inputs }) => (inputs ? request(inputs) : []));
  // A curve with its claims is a file's text, and no value of a flag.
  const line = ({ curve, seconds }: (typeof requests)[number]) =>
    curve.startsWith("{")
      ? `printf '%s' ${quoted(curve)} |\n  isoscope audit --curve-file - ${flags({ seconds })}`
      : `isoscope audit ${flags({ curve, seconds })}`;
  return {
    isoscope: requests.map(line).join("\n"),
    curl: requests.map((request) => curl("audit", request)).join("\n"),
  };
}

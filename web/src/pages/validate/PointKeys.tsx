import examples from "virtual:examples";

import { flags } from "../../commands.ts";
import { current, useWork } from "../../engine/useWork.ts";
import { linkTo, only } from "../../link.ts";
import { FileButton, base64Of, decoded, isText } from "../../parts/FileButton.tsx";
import { Field, Form, type Preset } from "../../parts/Form.tsx";
import { OpenedLink, Withheld } from "../../parts/LinkNotes.tsx";
import { Reproduce } from "../../parts/Reproduce.tsx";
import type { Link } from "../../useLink.ts";
import { Verdicts } from "./Verdicts.tsx";
import { CERTIFICATE, JWKS, POINTS, judge } from "./points.ts";

const preset = (points: string) => linkTo("validate", { mode: "points", points });
const PRESETS: Preset[] = [
  ["SSH keys", preset(POINTS.points)],
  ["A certificate", preset(CERTIFICATE)],
  ["JWKs", preset(JWKS)],
];
const CURVES = {
  "": "The one that each key names",
  ...Object.fromEntries(examples.curves.map(({ name }) => [name, name])),
};
const FAULTS = { "/points": "points", "/keys": "points", "/params": "on" };

export const KEY_FILES = { mostMebibytes: 16, command: "isoscope validate" };

/** The core reads DER as base64. */
export const textOfKeys = (bytes: Uint8Array) => (isText(decoded(bytes)) ? decoded(bytes) : base64Of(bytes));

export function PointKeys(link: Link<keyof typeof POINTS>) {
  const { values, edit } = link;
  const job = useWork(judge, link.missing.length > 0 ? undefined : only(POINTS, values), {
    example: { inputs: POINTS, result: examples.points },
    isLocal: true,
  });
  const rows = current(job);
  const command = `# With the text above in the file keys.txt
isoscope validate ${flags({ params: values.on || "auto" })} keys.txt`;
  return (
    <>
      <OpenedLink link={link} />
      <Form work={job} faults={FAULTS} presets={PRESETS}>
        <FileButton {...KEY_FILES} label="Open a file…" onOpen={(bytes) => edit({ points: textOfKeys(bytes) })}>
          <Field
            name="points"
            label="Certificates, SSH keys, JWKs or bare points. Paste them, or drop a file anywhere"
            kind="lines"
            rows={5}
            value={values.points}
            onChange={edit}
          />
        </FileButton>
        <div class="column">
          <Field name="on" label="Curve" value={values.on} choices={CURVES} onChange={edit} />
        </div>
      </Form>
      <div class="result">
        {link.typed.includes("points") && <Withheld>These keys stay in this browser, and out of the link.</Withheld>}
        {rows && (
          <>
            <Verdicts
              noun="key"
              rows={rows}
              remark={({ valid, curve, warnings }) => (
                <>
                  {valid && `It has the prime order of the subgroup of ${curve ?? values.on}.`}
                  {warnings.includes("private_key") && <strong class="no"> Keep it secret.</strong>}
                </>
              )}
            />
            <p class="note">Only the key is checked: no signature, chain of trust, name or date.</p>
            <Reproduce commands={{ isoscope: command }} />
          </>
        )}
      </div>
    </>
  );
}

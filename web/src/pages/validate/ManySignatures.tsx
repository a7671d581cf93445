import { useMemo } from "preact/hooks";

import { current, useWork } from "../../engine/useWork.ts";
import { Field, Form } from "../../parts/Form.tsx";
import { OpenedLink, Withheld } from "../../parts/LinkNotes.tsx";
import { counted } from "../../text.ts";
import { type Link, usePublished } from "../../useLink.ts";
import { Verdicts } from "./Verdicts.tsx";
import { linkedList, renumbered } from "./linkedList.ts";
import { FileField, PRESETS, SETS, SignatureCommands } from "./signatureForm.tsx";
import { LIST, verify } from "./signatureList.ts";

export function ManySignatures(link: Link<"set" | "list" | "listLines">) {
  const { values, edit } = link;
  const job = useWork(verify, link.missing.length > 0 ? undefined : { text: values.list, set: values.set });
  const read = current(job);
  const rows = useMemo(() => read && renumbered(read, values.listLines), [read, values.listLines]);
  const linked = useMemo(
    () => rows && linkedList(rows, ({ item, params }) => item && JSON.stringify({ params, ...item })),
    [rows],
  );
  // Every entry has a message, so none enters the link unasked.
  const isShared = link.unshared.length === 0;
  usePublished(link, isShared && linked ? { list: linked.text, listLines: linked.lines } : undefined);
  const damaged = rows?.filter(({ item }) => !item).length ?? 0;

  return (
    <>
      <OpenedLink link={link} />
      <Form work={job} faults={{ [LIST]: "list" }} presets={PRESETS}>
        <FileField
          name="list"
          noun="list"
          label="A key, a signature and a message in hex on each line; or CSV, JSON, or NIST’s .rsp file"
          rows={5}
          value={values.list}
          onChange={(changes) => edit({ ...changes, listLines: "" })}
        />
        <div class="column">
          <Field name="set" label="Parameter set" value={values.set} choices={SETS} onChange={edit} />
        </div>
      </Form>
      <div class="result">
        {rows && link.typed.includes("list") && (!isShared || damaged > 0) && (
          <Withheld share={!isShared && !!linked && { label: "Share the list", onShare: link.share }}>
            {isShared
              ? `The link leaves out ${counted(damaged, "entry", "entries")}, since what is not a signature may be a secret.`
              : linked || damaged === rows.length
                ? "The link leaves out this list and its messages."
                : "This list is too long for the link to hold."}
          </Withheld>
        )}
        {rows && (
          <>
            <Verdicts
              noun="signature"
              sets={[...new Set(rows.flatMap(({ params }) => params ?? []))].sort()}
              rows={rows}
              remark={({ valid, level }) => valid && `At level ${level}.`}
            />
            <SignatureCommands rows={rows} isShared={isShared} />
          </>
        )}
      </div>
    </>
  );
}

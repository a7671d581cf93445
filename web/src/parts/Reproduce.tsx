import { useContext, useState } from "preact/hooks";

import type { Commands } from "../commands.ts";
import { PlaceContext } from "../engine/useWork.ts";
import { copy } from "./Notice.tsx";
import { Switch } from "./Switch.tsx";

const PROGRAMS = { isoscope: "isoscope", curl: "curl", Sage: "Sage", PARI: "PARI" };
/** PARI's own stack is too small for a modular polynomial of level 7, or a curve of 1024 bits. */
const LARGE_STACK = "default(debugmem, 0);\ndefault(parisizemax, 10^9);\n";
const AUTHORIZED_CURL = 'curl -H "Authorization: Bearer $$TOKEN" ';

export function Reproduce({ commands }: { commands: Partial<Commands> }) {
  const choices = Object.fromEntries(
    Object.entries(PROGRAMS).filter(([name]) => commands[name as keyof Commands]),
  ) as typeof PROGRAMS;
  const [chosen, setProgram] = useState<keyof Commands>("isoscope");
  const program = commands[chosen] ? chosen : "isoscope";
  const { token } = useContext(PlaceContext);
  const needsToken = program === "curl" && token !== "";
  const bare = commands[program] ?? "";
  const command =
    program === "PARI" ? LARGE_STACK + bare : needsToken ? bare.replace(/^curl /gm, AUTHORIZED_CURL) : bare;
  return (
    <section class="reproduce">
      <h2>Check it yourself</h2>
      <div class="tools">
        <Switch label="Program" value={program} choices={choices} onChange={setProgram} />
        <button type="button" class="plain" onClick={() => copy(command)}>
          Copy command
        </button>
      </div>
      <pre tabindex={0} role="region" aria-label="Command">
        {command}
      </pre>
      {needsToken && <p class="note">Set the shell’s variable TOKEN to your access token first.</p>}
    </section>
  );
}

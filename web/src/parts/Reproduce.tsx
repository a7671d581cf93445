import { useState } from "preact/hooks";

import type { Commands } from "../commands.ts";
import { Switch } from "./Switch.tsx";
import { useCopy } from "./useCopy.ts";

const PROGRAMS = { isoscope: "isoscope", curl: "curl", Sage: "Sage", PARI: "PARI" };

export function Reproduce({ commands }: { commands: Partial<Commands> }) {
  const choices = Object.fromEntries(Object.entries(PROGRAMS).filter(([name]) => name in commands)) as typeof PROGRAMS;
  const [program, setProgram] = useState<keyof Commands>("isoscope");
  const [notice, copy] = useCopy();
  return (
    <section class="reproduce">
      <h2>Check it yourself</h2>
      <div class="tools">
        <Switch label="Program" value={program} choices={choices} onChange={setProgram} />
        <button type="button" class="plain" data-notice={notice} onClick={() => copy(commands[program] ?? "")}>
          Copy command
        </button>
      </div>
      <pre tabindex={0} role="region" aria-label="Command">
        {commands[program]}
      </pre>
    </section>
  );
}

import { useState } from "preact/hooks";

import type { Commands } from "../commands.ts";
import { copy } from "./Notice.tsx";
import { Switch } from "./Switch.tsx";

const PROGRAMS = { isoscope: "isoscope", curl: "curl", Sage: "Sage", PARI: "PARI" };

export function Reproduce({ commands }: { commands: Partial<Commands> }) {
  const choices = Object.fromEntries(
    Object.entries(PROGRAMS).filter(([name]) => commands[name as keyof Commands]),
  ) as typeof PROGRAMS;
  const [chosen, setProgram] = useState<keyof Commands>("isoscope");
  const program = commands[chosen] ? chosen : "isoscope";
  return (
    <section class="reproduce">
      <h2>Check it yourself</h2>
      <div class="tools">
        <Switch label="Program" value={program} choices={choices} onChange={setProgram} />
        <button type="button" class="plain" onClick={() => copy(commands[program] ?? "")}>
          Copy command
        </button>
      </div>
      <pre tabindex={0} role="region" aria-label="Command">
        {commands[program]}
      </pre>
    </section>
  );
}

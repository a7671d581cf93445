import type { ComponentChildren } from "preact";

import { provenance } from "../save.ts";

/** What only paper needs, since it has no form and no link. */
export function Printed({ children }: { children: ComponentChildren }) {
  const { program, date } = provenance();
  return (
    <p class="printed">
      {children} By {program}, on {date}.
    </p>
  );
}

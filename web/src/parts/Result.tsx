import type { ComponentChildren } from "preact";

import type { Work } from "../engine/useWork.ts";

interface Props<Inputs, Answer> {
  work: Work<Inputs, Answer>;
  children: (inputs: Inputs, result: Answer) => ComponentChildren;
}

/** The latest result. It fades while a newer one is on its way, so that the page does not jump. */
export function Result<Inputs, Answer>({ work: { state, last }, children }: Props<Inputs, Answer>) {
  return (
    <div class="result" aria-busy={state.is === "running"}>
      {last && children(last.inputs, last.result)}
    </div>
  );
}

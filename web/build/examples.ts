import { load } from "isoscope";
import type { Plugin } from "vite";

import { type Ask, call } from "../src/engine/ask.ts";
import { workExamples } from "../src/examples.ts";

const NAME = "virtual:examples";

/** Runs the core on each page's opening example, so that a visit needs no WebAssembly until it asks something new. */
export function examples(): Plugin {
  return {
    name: "examples",
    resolveId: (id) => (id === NAME ? `\0${NAME}` : null),
    async load(id) {
      if (id !== `\0${NAME}`) return null;
      const isoscope = await load();
      const ask: Ask = async (route, request, onProgress) => call(isoscope, route, request, onProgress);
      return `export default JSON.parse(${JSON.stringify(JSON.stringify(await workExamples(isoscope, ask)))});`;
    },
  };
}

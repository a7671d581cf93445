import { IsoscopeError } from "./error.js";
import { stringify } from "./json.js";
import type { Module } from "./module.js";
import { withProgress } from "./progress.js";
import type { Isoscope, SearchLogOptions } from "./types.js";

export function logarithms(module: Module): Pick<Isoscope, "searchLog" | "mergePoints"> {
  function run(request: string | undefined, { saved = [], ...options }: SearchLogOptions) {
    if (!Array.isArray(saved) || !saved.every((bytes) => bytes instanceof Uint8Array)) {
      throw new IsoscopeError("invalid_request", "saved points are an array of Uint8Arrays", "/saved");
    }
    const [summary, bytes] = withProgress(options, (listener) => module.search_log(request, saved, listener));
    const { answer, count, steps } = JSON.parse(summary);
    return { answer, points: { bytes, count, steps } };
  }

  return {
    searchLog: (request, options = {}) => run(stringify(request), options),
    mergePoints: (saved) => run(undefined, { saved }).points,
  };
}

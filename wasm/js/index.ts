import { simd as hasSimd } from "wasm-feature-detect";

import { source } from "#source";
import { IsoscopeError, toError } from "./error.js";
import { exchange } from "./exchange.js";
import { stringify } from "./json.js";
import type { AskOptions, Isoscope, Output } from "./types.js";

export { IsoscopeError };
export type {
  AskOptions,
  DeriveOptions,
  Exchange,
  ExchangeOptions,
  Input,
  Integer,
  Isoscope,
  Key,
  Output,
} from "./types.js";

export interface LoadOptions {
  /** `auto`, the default, is `simd128` wherever the engine has it. */
  backend?: "auto" | Isoscope["backend"];
}

type Module = typeof import("./generated/plain/module.js");

// Bundlers find the files by these literal paths.
const builds = {
  simd128: async () =>
    start(await import("./generated/simd/module.js"), new URL("./generated/simd/module_bg.wasm", import.meta.url)),
  portable: async () =>
    start(await import("./generated/plain/module.js"), new URL("./generated/plain/module_bg.wasm", import.meta.url)),
};
const started = new Map<string, Promise<Module>>();

async function start(module: Module, url: URL): Promise<Module> {
  await module.default({ module_or_path: source(url) });
  return module;
}

/** Fetches and compiles the WebAssembly module, once for each back end. */
export async function load({ backend = "auto" }: LoadOptions = {}): Promise<Isoscope> {
  const name = backend === "auto" ? ((await hasSimd()) ? "simd128" : "portable") : backend;
  if (!Object.hasOwn(builds, name)) {
    throw new IsoscopeError("invalid_request", "the back ends are auto, simd128 and portable", "/backend");
  }
  // Two starts at once would give the module's one glue two memories.
  const starting = started.get(name) ?? builds[name]();
  started.set(name, starting);
  try {
    return wrap(await starting);
  } catch (failure) {
    started.delete(name);
    throw failure;
  }
}

function wrap(module: Module): Isoscope {
  const route =
    <Answer>(path: string) =>
    (request?: unknown, options?: AskOptions) =>
      JSON.parse(ask(module, path, stringify(request), options ?? {})) as Answer;
  return {
    backend: module.backend() as Isoscope["backend"],
    validate: route("/v1/keys/validate"),
    validateBatch: route("/v1/keys/validate-batch"),
    supersingular: route("/v1/curves/supersingular"),
    count: route("/v1/curves/count"),
    checkOrder: route("/v1/curves/check-order"),
    isogenous: route("/v1/curves/isogenous"),
    neighbors: route("/v1/curves/neighbors"),
    verify: route("/v1/certificates/verify"),
    volcano: route("/v1/volcano"),
    walk: route("/v1/volcano/walk"),
    ladder: route("/v1/ladder"),
    idealToCurve: route("/v1/deuring/ideal-to-curve"),
    verifySignature: route("/v1/sqisign/verify"),
    params: route("/v1/params"),
    curves: route("/v1/curves"),
    exchange: (options) => exchange(module, options),
  };
}

function ask(module: Module, path: string, request: string, { onProgress }: AskOptions): string {
  // An exception must not unwind through the module, which would leak what the work holds.
  const thrown: unknown[] = [];
  const listener = (event: string) => {
    try {
      if (thrown.length === 0) onProgress?.(JSON.parse(event) as Output<"Progress">);
    } catch (reason) {
      thrown.push(reason);
    }
    return thrown.length > 0;
  };
  try {
    const answer = module.ask(path, request, onProgress && listener);
    if (thrown.length === 0) return answer;
  } catch (failure) {
    if (typeof failure !== "string") throw failure;
    thrown.push(toError(failure));
  }
  throw thrown[0];
}

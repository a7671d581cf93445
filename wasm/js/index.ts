import { simd as hasSimd } from "wasm-feature-detect";

import { IsoscopeError } from "./error.js";
import { exchange } from "./exchange.js";
import { LISTS, QUESTIONS, type Routes } from "./generated/routes.js";
import { stringify } from "./json.js";
import { logarithms } from "./logarithm.js";
import { startPortable } from "./portable-build.js";
import { withProgress } from "./progress.js";
import { sqisign } from "./signing.js";
import { startSimd } from "./simd-build.js";
import type { AskOptions, Input, Isoscope } from "./types.js";
import { Curve, type Equation } from "./values/curve.js";
import { Embedding } from "./values/embedding.js";
import { Element, Field } from "./values/field.js";
import { Integers } from "./values/integers.js";
import { Isogeny } from "./values/isogeny.js";
import { Point } from "./values/point.js";
import { Polynomial } from "./values/polynomial.js";
import { refusal, Session } from "./values/session.js";

export { Curve, Element, Embedding, Field, Isogeny, IsoscopeError, Point, Polynomial };
export type { Advice } from "./error.js";
export type { Equation, FindOptions } from "./values/curve.js";
export type { FieldOptions, IntoElement, LogOptions, OrderOptions } from "./values/field.js";
export type { RationalMaps } from "./values/isogeny.js";
export type { IntoPolynomial } from "./values/polynomial.js";
export type {
  ActRequest,
  AskOptions,
  DeriveOptions,
  Exchange,
  ExchangeOptions,
  SavedPoints,
  SearchLogOptions,
  SeedOptions,
  Input,
  Integer,
  Isoscope,
  Key,
  KeyEntry,
  KeyFormat,
  Output,
  ReadKeysOptions,
  SignatureEntry,
  Sqisign,
} from "./types.js";

export interface LoadOptions {
  /** The back end. `auto`, the default, is `simd128` wherever the engine has it. */
  backend?: "auto" | Isoscope["backend"];
}

const builds = { simd128: startSimd, portable: startPortable };
const started = new Map<string, Promise<Session>>();

/** Fetches and compiles the WebAssembly module, once for each back end. */
export async function load({ backend = "auto" }: LoadOptions = {}): Promise<Isoscope> {
  const name = backend === "auto" ? ((await hasSimd()) ? "simd128" : "portable") : backend;
  if (!Object.hasOwn(builds, name)) {
    throw new IsoscopeError("invalid_request", "the back ends are auto, simd128 and portable", "/backend");
  }
  // Two starts at once would give the module's one glue two memories.
  const starting = started.get(name) ?? builds[name]().then((module) => new Session(module));
  started.set(name, starting);
  try {
    return wrap(await starting);
  } catch (failure) {
    started.delete(name);
    throw failure;
  }
}

function wrap(session: Session): Isoscope {
  const { module } = session;
  const method = (path: string) => (request?: unknown, options?: AskOptions) =>
    JSON.parse(withProgress(options ?? {}, (listener) => module.ask(path, stringify(request), listener)));
  const methods = Object.entries({ ...QUESTIONS, ...LISTS }).map(([name, path]) => [name, method(path)]);
  return {
    backend: module.backend() as Isoscope["backend"],
    ...(Object.fromEntries(methods) as Routes),
    act: method("/v1/keys/act"),
    ...logarithms(module),
    readKeys: (text, options) => JSON.parse(module.read_keys(String(text), stringify(options))),
    readSignatures: (text) => JSON.parse(module.read_signatures(String(text))),
    exchange: (options) => exchange(module, options),
    sqisign: sqisign(module),
    field: (p, options) => new Field(session, p, options),
    curve(source: Field | Input<"Curve">, equation?: Equation) {
      if (source instanceof Field) return Curve.over(source, equation ?? ({} as Equation));
      if (equation) throw refusal("invalid_request", "an equation needs a field before it");
      return Curve.read(session, source);
    },
    integers: new Integers(session),
    orders: (curves, options) => Curve.orders(session, curves, options),
  };
}

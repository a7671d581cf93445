import type { Ask, RequestOf } from "../../engine/ask.ts";
import { Problem } from "../../engine/problem.ts";
import { inBatches } from "./batches.ts";

export const OPENING = {
  params: "toy-419",
  encoding: "integer",
  field: "",
  column: "",
  keys: "158\n199\n# and three that are not\n157\n2\n500",
};
export const OPENING_KEY = { params: OPENING.params, encoding: OPENING.encoding, key: "158" };
export type Inputs = typeof OPENING;
export type Options = Omit<Inputs, "keys" | "field" | "column">;
export type KeyInputs = Options & { key: string };

export const METHODS = ["ladder", "doliskani", "product-tree", "sutherland", "random-point"] as const;
/** A method runs at least this often and this long, in milliseconds, after one run to warm up. */
const [FEWEST_RUNS, LEAST_TIME, MOST_RUNS] = [3, 30, 40];

export function options({ params, encoding }: Options) {
  return { params, encoding: (encoding || "montgomery-le") as RequestOf<"readKeys">["encoding"] };
}

const refusal = (detail: string) => new Problem("invalid_request", detail, "/keys");

export async function work({ keys: text, field, column, ...set }: Inputs, ask: Ask) {
  if (text.includes("\0")) throw refusal("this is not text; for binary keys, run isoscope validate --raw");
  const entries = await ask("readKeys", { ...options(set), text, field, column });
  if (entries.length === 0) throw refusal("there is no key here; paste some, one a line");
  const verdicts = await inBatches(
    entries.flatMap(({ key }) => key ?? []),
    (keys) => ask("validateBatch", { ...options(set), keys, diagnose: true }),
  );
  return entries.map(({ line, pointer, key, verdict }) => ({
    line,
    pointer,
    key,
    verdict: verdict ?? verdicts.take(),
  }));
}

export function certify(inputs: KeyInputs, ask: Ask) {
  return ask("validate", { ...options(inputs), key: inputs.key, certificate: true });
}

/** Each method's verdict, and its mean time. */
export async function race(inputs: KeyInputs, ask: Ask, clock: () => number) {
  const finishers = [];
  for (const method of METHODS) {
    const run = () => ask("validate", { ...options(inputs), key: inputs.key, method });
    const [verdict, started] = [await run(), clock()];
    let runs = 0;
    for (; runs < FEWEST_RUNS || (clock() - started < LEAST_TIME && runs < MOST_RUNS); runs++) await run();
    finishers.push({ method, verdict, milliseconds: (clock() - started) / runs });
  }
  return finishers;
}

/** The valid keys over F_419, each with the keys that its isogenies of degree 3, 5 and 7 lead to. */
export async function toyKeys(ask: Ask) {
  const keys = Array.from({ length: 419 }, (_, key) => String(key));
  const { results } = await ask("validateBatch", { params: "toy-419", encoding: "integer", keys });
  const reach = async (a: string, degree: number) => {
    const { neighbors } = await ask("neighbors", { curve: { model: "montgomery", p: "toy-419", a }, degree });
    return { degree, keys: neighbors.flatMap(({ montgomery_a }) => montgomery_a ?? []) };
  };
  const valid = keys.filter((_, index) => results[index]?.valid);
  return Promise.all(
    valid.map(async (a) => ({ a, isogenies: await Promise.all([3, 5, 7].map((degree) => reach(a, degree))) })),
  );
}

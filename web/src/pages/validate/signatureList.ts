// Text as signatures. It is read in the browser, and only what has the shape of a key and its signature ever leaves.

import type { Isoscope, Output, SignatureEntry } from "isoscope";

import type { Ask } from "../../engine/ask.ts";
import { Problem } from "../../engine/problem.ts";
import { inBatches } from "./batches.ts";

/** With their lengths in bytes. */
export const SIGNATURE_SETS = [
  { name: "SQIsign_p324_3", level: 1, key: 83, signature: 200 },
  { name: "SQIsign_p500_27", level: 3, key: 129, signature: 306 },
  { name: "SQIsign_p664_17", level: 5, key: 169, signature: 406 },
] as const;

export type Item = NonNullable<SignatureEntry["item"]>;
type Verdict = Output<"SignatureAnswer">;
type Entry = { line: number; pointer?: string } & (
  { params: string; item: Item; verdict?: undefined } | { params?: undefined; item?: undefined; verdict: Verdict }
);

/** Without a `set`, each entry has the one that its file names, or else the one that its key's length fits. */
export interface SignatureInputs {
  text: string;
  set: string;
}

const hasBytes = (hex: string, length: number) => hex.length === 2 * length && /^[\da-f]*$/.test(hex);

export function readSignatures(isoscope: Isoscope, { text, set: chosen }: SignatureInputs): Entry[] {
  return isoscope.readSignatures(text).map(({ item, cause, params: named, ...place }) => {
    const malformed = (detail: string): Entry => ({
      ...place,
      verdict: { valid: false, reason: "malformed_signature", detail },
    });
    if (!item) return malformed(cause);
    const name = (chosen || named)?.toLowerCase();
    const set = name
      ? SIGNATURE_SETS.find((set) => set.name.toLowerCase() === name)
      : (SIGNATURE_SETS.find(({ key }) => hasBytes(item.public_key, key)) ?? SIGNATURE_SETS[0]);
    if (!set) return malformed("it names a set that is not one of SQIsign 3.0");
    const isShaped = hasBytes(item.public_key, set.key) && hasBytes(item.signature, set.signature);
    return isShaped
      ? { ...place, params: set.name, item }
      : { ...place, verdict: isoscope.verifySignature({ params: set.name, ...item }) };
  });
}

export async function verify(inputs: SignatureInputs, ask: Ask) {
  const entries = await ask("readSignatures", inputs);
  if (entries.length === 0)
    throw new Problem("invalid_request", "there is no signature here; paste some, or open a file");
  const bySet = new Map<string | undefined, { take: () => Verdict }>();
  for (const { name } of SIGNATURE_SETS) {
    const items = entries.flatMap(({ params, item }) => (params === name ? [item] : []));
    bySet.set(name, await inBatches(items, (items) => ask("verifySignatureBatch", { params: name, items })));
  }
  return entries.map((entry) => {
    const verdict = entry.verdict ?? bySet.get(entry.params)?.take();
    if (!verdict) throw new Error("a signature has no verdict");
    return { ...entry, key: entry.item?.public_key, verdict };
  });
}

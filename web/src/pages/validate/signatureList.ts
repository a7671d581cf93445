// Text as signatures. It is read in the browser, and only what has the shape of a key and its signature ever leaves.

import type { Isoscope, Output, SignatureEntry } from "isoscope";

import type { Ask, Run } from "../../engine/ask.ts";
import { Problem } from "../../engine/problem.ts";
import { isPrivateKey } from "../../screen.ts";
import { bytesOf } from "../../text.ts";
import { judgeInBatches } from "./batches.ts";
import { withWithheld } from "./linkedList.ts";

/** With their lengths in bytes. */
export const SIGNATURE_SETS = [
  { name: "SQIsign_p324_3", level: 1, key: 83, signature: 200 },
  { name: "SQIsign_p500_27", level: 3, key: 129, signature: 306 },
  { name: "SQIsign_p664_17", level: 5, key: 169, signature: 406 },
] as const;

export type Item = NonNullable<SignatureEntry["item"]>;
type Verdict = Output<"SignatureAnswer">;

/** A row has its `item` only if the key and the signature have their set's lengths, and no part looks like a private key. */
export interface SignatureRow {
  line: number;
  pointer?: string;
  params?: string;
  item?: Item;
  /** The item's public key. */
  key?: string;
  verdict?: Verdict;
}

/** A list of more entries is no secret that was pasted by mistake. */
const MOST_TESTED = 100;

/** Without a `set`, each entry has the one that its file names, or else the one that its key's length fits. */
export interface SignatureInputs {
  text: string;
  set: string;
}

const hasBytes = (hex: string, length: number) => hex.length === 2 * length && /^[\da-f]*$/.test(hex);

const textOf = (hex: string) => new TextDecoder().decode(bytesOf(hex));

function rowOf(isoscope: Isoscope, { item, cause, params: named, ...place }: SignatureEntry, chosen: string) {
  const malformed = (detail: string): SignatureRow => ({
    ...place,
    verdict: { valid: false, reason: "malformed_signature", detail },
  });
  if (!item) return malformed(cause);
  const name = (chosen || named)?.toLowerCase();
  const set = name
    ? SIGNATURE_SETS.find((set) => set.name.toLowerCase() === name)
    : SIGNATURE_SETS.find(({ key }) => hasBytes(item.public_key, key));
  if (name && !set) return malformed("it names a set that is not one of SQIsign 3.0");
  const isShaped = set && hasBytes(item.public_key, set.key) && hasBytes(item.signature, set.signature);
  const parts = [...Object.values(item), textOf(item.message)];
  return isShaped && !parts.some((part) => isPrivateKey(isoscope, part))
    ? { ...place, params: set.name, item, key: item.public_key }
    : {
        ...place,
        params: set?.name,
        verdict: isoscope.verifySignature({ params: (set ?? SIGNATURE_SETS[0]).name, ...item }),
      };
}

/** `isForServer` says whether the entries that get no verdict here go to a server. */
export function readSignatures(
  isoscope: Isoscope,
  { text, set, isForServer }: SignatureInputs & { isForServer: boolean },
): SignatureRow[] {
  const rows: SignatureRow[] = withWithheld(text, (text) =>
    isoscope.readSignatures(text).map((entry) => rowOf(isoscope, entry, set)),
  );
  if (!isForServer || rows.length > MOST_TESTED) return rows;
  // Any bytes may be a message. Only a valid signature shows that these are the bytes that were meant.
  return rows.map((row) => {
    const verdict = row.item && isoscope.verifySignature({ params: row.params, ...row.item });
    return verdict?.valid === false ? { ...row, verdict } : row;
  });
}

/** The pointer of a fault in the text, as opposed to a server's failure. */
export const LIST = "/list";

export async function verify(inputs: SignatureInputs, ask: Ask, run: Run<SignatureRow[]>) {
  const rows = await ask("readSignatures", { ...inputs, isForServer: run.where === "server" }).catch((failure) => {
    throw failure instanceof Problem ? new Problem(failure.code, failure.detail, LIST, failure.advice) : failure;
  });
  if (rows.length === 0)
    throw new Problem("invalid_request", "there is no signature here; paste some, or open a file", LIST);
  for (const { name } of SIGNATURE_SETS) {
    await judgeInBatches(
      rows.filter(({ params, verdict }) => params === name && !verdict),
      (batch) => ask("verifySignatureBatch", { params: name, items: batch.flatMap(({ item }) => item ?? []) }),
      () => run.soFar(rows),
    );
  }
  return rows;
}

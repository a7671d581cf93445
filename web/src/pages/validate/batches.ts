import { Problem } from "../../engine/problem.ts";

/** Well within what a service takes by default. */
const BATCH = 2000;

const isTooLarge = (failure: unknown) =>
  failure instanceof Problem && ["limit_exceeded", "body_too_large"].includes(failure.code);

/** Gives each row its verdict, a batch at a time. `onBatch` hears of each, so that a cancelled list keeps those. */
export async function judgeInBatches<Verdict, Row extends { verdict?: Verdict }>(
  rows: Row[],
  judge: (batch: Row[]) => Promise<{ results: Verdict[] }>,
  onBatch: () => void,
) {
  for (let [start, size] = [0, BATCH]; start < rows.length;) {
    const batch = rows.slice(start, start + size);
    const { results } = await judge(batch).catch((failure: unknown) => {
      if (!isTooLarge(failure) || batch.length === 1) throw failure;
      return { results: undefined };
    });
    // A service may have a lower limit, which it does not publish.
    if (!results) {
      size = Math.ceil(batch.length / 2);
      continue;
    }
    start += size;
    if (results.length !== batch.length) throw new Error("an entry has no verdict");
    for (const [index, row] of batch.entries()) row.verdict = results[index];
    onBatch();
  }
}

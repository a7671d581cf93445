/** Well within what a service takes by default. */
const BATCH = 2000;

/** Judges a list of any length. `take` gives the verdicts in its order. */
export async function inBatches<Item, Verdict>(
  items: Item[],
  judge: (batch: Item[]) => Promise<{ results: Verdict[] }>,
) {
  const verdicts: Verdict[] = [];
  for (let start = 0; start < items.length; start += BATCH) {
    verdicts.push(...(await judge(items.slice(start, start + BATCH))).results);
  }
  if (verdicts.length !== items.length) throw new Error("an entry has no verdict");
  const unread = verdicts.values();
  return { take: () => unread.next().value as Verdict };
}

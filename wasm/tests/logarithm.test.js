import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "isoscope";

const isoscope = await load();
// PARI's ellmul gives this point as 123456789012345 times the base.
const problem = {
  curve: "y^2 = x^3 - 3*x + 20 mod 2^48 - 59",
  base: [29086066427176, 82447562215878],
  point: [207677513386381, 278003614110498],
};

test("merged stints find a logarithm, and none repeats another's work", () => {
  let [saved, answer, known] = [[], {}, 0];
  for (let seed = 0; !answer.finished; seed += 2) {
    const stints = [0, 1].map((worker) =>
      isoscope.searchLog({ ...problem, seconds: 0.1, seed: seed + worker }, { saved }),
    );
    const merged = isoscope.mergePoints(stints.map(({ points }) => points.bytes));
    answer = stints.find(({ answer }) => answer.finished)?.answer ?? {};
    const [first, second] = stints.map(({ points }) => points.count);
    // Two that meet share a point, and so do walks of those two that go on together.
    if (!answer.finished) assert.ok(merged.count >= 0.99 * (first + second - known));
    [saved, known] = [[merged.bytes], merged.count];
  }
  assert.equal(answer.log, "123456789012345");
});

test("saved points of another logarithm, or of no format, are refused", () => {
  const { bytes } = isoscope.searchLog({ ...problem, seconds: 0.05 }).points;
  const refusal = (detail) => ({ code: "invalid_request", pointer: "/saved", detail });
  assert.throws(
    () => isoscope.searchLog({ ...problem, point: problem.base }, { saved: [bytes] }),
    refusal(/another logarithm/),
  );
  assert.throws(() => isoscope.mergePoints([bytes.slice(0, -1)]), refusal(/cut short/));
  assert.throws(() => isoscope.mergePoints(bytes), refusal(/array of Uint8Arrays/));
});

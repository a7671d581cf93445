// Signatures that the native build made, and ideals whose curves PARI/GP found.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "isoscope";

const cases = (name) =>
  readFileSync(new URL(`../../tests/vectors/${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

for (const backend of ["simd128", "portable"]) {
  test(`the stored signatures verify on ${backend}, for their own messages alone`, async () => {
    const isoscope = await load({ backend });
    const answers = cases("sqisign-v1").map(({ public_key, signature, message }) => {
      const request = { public_key, signature: Buffer.from(signature, "hex"), message: Buffer.from(message, "hex") };
      assert.equal(isoscope.verifySignature({ ...request, message: new Uint8Array() }).reason, "wrong_challenge");
      return isoscope.verifySignature(request);
    });
    assert.deepEqual(
      answers,
      [1, 3, 5].map((level) => ({ valid: true, level })),
    );
  });

  test(`an ideal gives its curve on ${backend}`, async () => {
    const [isoscope, { request, expect }] = [await load({ backend }), cases("ideals")[2]];
    assert.deepEqual(isoscope.idealToCurve(request).j_invariant, expect.j_invariant);
  });
}

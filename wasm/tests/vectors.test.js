// The server's vectors, whose answers PARI/GP computed, on both builds.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { IsoscopeError, load } from "isoscope";

import { QUESTIONS } from "../dist/generated/routes.js";
import { sampled } from "./sampled.js";

const methods = Object.fromEntries(Object.entries(QUESTIONS).map(([name, path]) => [path, name]));

function cases(name) {
  const text = readFileSync(new URL(`../../tests/vectors/${name}.jsonl`, import.meta.url), "utf8");
  // JSON.parse would round a long bare integer.
  const exact = text.replace(/":(\d{16,})/g, '":{"bigint":"$1"}');
  const revive = (_, value) => (value?.bigint ? BigInt(value.bigint) : value);
  return exact
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line, revive));
}

function holds(expected, actual) {
  if (expected === null || typeof expected !== "object") return expected === actual;
  const sameLength = !Array.isArray(expected) || expected.length === actual?.length;
  return sameLength && Object.entries(expected).every(([field, value]) => holds(value, actual?.[field]));
}

/** These say what is valid or sound, so both builds run every case. */
const UNSAMPLED = ["keys", "public-keys", "verdicts"];

for (const backend of ["simd128", "portable"]) {
  for (const name of [
    ...UNSAMPLED,
    "supersingular",
    "count",
    "isogeny",
    "pictures",
    "search",
    "extension",
    "maps",
    "group",
    "logs",
    "sqisign-3",
  ]) {
    test(`${name}.jsonl passes on ${backend}`, async () => {
      const isoscope = await load({ backend });
      assert.equal(isoscope.backend, backend);
      const stride = backend === "portable" && !UNSAMPLED.includes(name) ? 5 : 1;
      for (const { kind, path, request, expect } of sampled(stride, cases(name))) {
        let answer;
        try {
          answer = isoscope[methods[path]](request);
        } catch (error) {
          assert.ok(error instanceof IsoscopeError, error);
          answer = error;
        }
        assert.ok(holds(expect, answer), `${kind}: ${JSON.stringify([expect, answer])}`);
      }
    });
  }
}

test("audit.jsonl passes on simd128, and an audit can be stopped from its answers so far", async () => {
  const isoscope = await load({ backend: "simd128" });
  for (const { kind, request, expect } of cases("audit")) {
    const shown = new Error(kind);
    const onProgress = ({ answer }) => {
      if (holds(expect, answer)) throw shown;
    };
    assert.throws(() => isoscope.audit(request, { onProgress }), shown);
  }
  const unfactored = "y^2 = x^3 + x mod 4*(2^191+5)*(2^189+1299)-1";
  assert.equal(isoscope.audit({ curve: unfactored, seconds: 0.2 }).finished, false);
});

// Alone, a key takes one lane. These put the same keys in both.
test("the key vectors pass in batches on simd128", async () => {
  const [isoscope, batches] = [await load({ backend: "simd128" }), new Map()];
  for (const { path, status, request, expect } of [...cases("keys"), ...cases("public-keys")]) {
    if (path !== "/v1/keys/validate" || status !== 200) continue;
    const { key, ...options } = request;
    const name = JSON.stringify(options);
    batches.set(name, [...(batches.get(name) ?? []), { key, expect }]);
  }
  for (const [name, batch] of batches) {
    const { results } = isoscope.validateBatch({ ...JSON.parse(name), keys: batch.map(({ key }) => key) });
    assert.ok(
      holds(
        batch.map(({ expect }) => expect),
        results,
      ),
      name,
    );
  }
});

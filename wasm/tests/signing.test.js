// Signing with SQIsign 3.0.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "isoscope";

const answers = readFileSync(new URL("../../tests/vectors/sqisign-3-answers.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

for (const backend of ["simd128", "portable"]) {
  test(`a key that the peer made signs on ${backend}, at every level`, async () => {
    const { sqisign, verifySignature } = await load({ backend });
    for (const [params, answer] of new Map(answers.map((answer) => [answer.params, answer]))) {
      const [key, message] = [Buffer.from(answer.private_key, "hex"), Buffer.from("Hello")];
      const request = { public_key: sqisign.publicKey(key), signature: sqisign.sign(key, message), message };
      assert.deepEqual([verifySignature(request).valid, verifySignature(request).params], [true, params]);
    }
  });
}

test("new keys sign many messages, in order", async () => {
  const { sqisign, verifySignatureBatch } = await load();
  const keys = [sqisign.generate(), ...sqisign.generateAll(4)];
  assert.equal(new Set(keys.map(String)).size, 5);
  const messages = [0, 1, 2, 3, 4].map((length) => new Uint8Array(length));
  const public_key = sqisign.publicKey(keys[3]);
  const items = sqisign
    .signAll(keys[3], messages)
    .map((signature, at) => ({ public_key, signature, message: messages[at] }));
  assert.equal(verifySignatureBatch({ items }).valid_count, 5);
});

test("mistakes are refused", async () => {
  const { sqisign } = await load();
  const key = sqisign.generate();
  assert.throws(() => sqisign.sign(key, "text"), { pointer: "/message" });
  assert.throws(() => sqisign.signAll(key, new Uint8Array(3)), { pointer: "/message" });
  assert.throws(() => sqisign.generate("csidh-512"), { code: "unknown_params" });
  assert.throws(() => sqisign.generateAll(-1), { pointer: "/count" });
  key[200] ^= 1;
  assert.throws(() => sqisign.sign(key, new Uint8Array()), { code: "invalid_private_key" });
});

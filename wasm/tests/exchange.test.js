// Key exchange, against CIRCL's and highctidh's vectors and Node's own X25519.

import assert from "node:assert/strict";
import { diffieHellman, generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "isoscope";

import startedModule from "../dist/generated/simd/module.js";
import { sampled } from "./sampled.js";

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const vectors = readFileSync(new URL("../../tests/vectors/exchange.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

for (const backend of ["simd128", "portable"]) {
  test(`exchange.jsonl passes on ${backend}`, async () => {
    const isoscope = await load({ backend });
    const sets = new Set(vectors.map(({ params }) => params));
    for (const params of sampled(backend === "portable" ? 5 : 1, sets)) {
      const [exchange, cases] = [isoscope.exchange({ params }), vectors.filter((one) => one.params === params)];
      const pairs = cases.map((one) => [Buffer.from(one.private, "hex"), one.peer]);
      const field = params === "csidh-512" ? "shared" : "shared_shake256";
      const shared = exchange.deriveBatch(pairs, { unhashed: field === "shared" });
      assert.deepEqual(
        shared.map(hex),
        cases.map((one) => one[field]),
      );
      assert.equal(hex(exchange.publicKey(pairs[0][0])), cases[0].public);
    }
  });

  test(`X25519 agrees with Node's on ${backend}`, async () => {
    const exchange = (await load({ backend })).exchange({ params: "x25519" });
    const raw = (key, part) => Buffer.from(key.export({ format: "jwk" })[part], "base64url");
    const parties = Array.from({ length: 50 }, () => [generateKeyPairSync("x25519"), generateKeyPairSync("x25519")]);
    const pairs = parties.map(([ours, theirs]) => [raw(ours.privateKey, "d"), raw(theirs.publicKey, "x")]);
    const expected = parties.map(([{ privateKey }, { publicKey }]) => hex(diffieHellman({ privateKey, publicKey })));
    assert.deepEqual(exchange.deriveBatch(pairs, { unhashed: true }).map(hex), expected);
    assert.deepEqual(
      pairs.map((pair) => hex(exchange.derive(...pair, { unhashed: true }))),
      expected,
    );
  });
}

test("fresh keys agree, and bad ones are refused", async () => {
  const isoscope = await load();
  const exchange = isoscope.exchange({ params: "ctidh-511" });
  const [alice, bob] = [exchange.generate(), exchange.generate()];
  assert.deepEqual([alice.length, exchange.privateKeyLength, exchange.publicKeyLength], [74, 74, 64]);
  const shared = exchange.derive(alice, exchange.publicKey(bob), { unhashed: true });
  assert.deepEqual(shared, exchange.blind(bob, exchange.publicKey(alice)));

  assert.throws(() => exchange.derive(alice, new Uint8Array(64)), { code: "invalid_public_key" });
  assert.throws(() => exchange.blind(alice, undefined), { code: "invalid_public_key" });
  for (const wrong of [hex(alice), alice.slice(1), new Uint8Array(74).fill(9), { length: 74 }]) {
    assert.throws(() => exchange.publicKey(wrong), { code: "invalid_private_key" });
  }
  assert.throws(() => isoscope.exchange({ params: "none" }), { code: "unknown_params" });
  const toy = isoscope.exchange({ params: "toy-419", encoding: "integer" });
  const [refused, back] = toy.deriveBatch(
    [157, 158n].map((peer) => [Uint8Array.of(0xf0, 0), peer]),
    { unhashed: true },
  );
  assert.deepEqual([refused.code, hex(back)], ["invalid_public_key", "0".repeat(16)]);
});

for (const backend of ["simd128", "portable"]) {
  test(`parties with different strategies agree on ${backend}, and a key keeps its own`, async () => {
    const isoscope = await load({ backend });
    const any = isoscope.exchange({ params: "csurf-512" });
    const [crads, hybrid] = ["crads", "hybrid"].map((strategy) => isoscope.exchange({ params: "csurf-512", strategy }));
    const [alice, bob] = [crads.generate(), hybrid.generate()];
    assert.match(Buffer.from(alice).toString("latin1"), /^isoscope-private-key 1 csurf-512 crads /);
    const [hers, his] = [crads.publicKey(alice), any.publicKey(bob)];
    assert.equal(isoscope.validate({ params: "csurf-512", key: hex(hers) }).valid, true);
    const [first, second] = hybrid.deriveBatch([bob, bob].map((key) => [key, hers]));
    assert.deepEqual([first, second].map(hex), Array(2).fill(hex(any.derive(alice, his))));

    assert.throws(() => hybrid.publicKey(alice), { code: "invalid_private_key", message: /crads, not hybrid/ });
    assert.throws(() => isoscope.exchange({ params: "csurf-512", strategy: "best" }), { code: "invalid_request" });
  });
}

test("no private key stays in the module's memory", async () => {
  const exchange = (await load()).exchange({ params: "ctidh-512" });
  const privateKey = exchange.generate();
  exchange.derive(privateKey, exchange.publicKey(privateKey));
  // A module that has started gives its exports again.
  const { memory } = await startedModule();
  assert.equal(Buffer.from(memory.buffer).includes(privateKey), false);
});

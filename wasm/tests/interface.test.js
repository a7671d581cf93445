import assert from "node:assert/strict";
import { test } from "node:test";

import { IsoscopeError, load } from "isoscope";

const [isoscope, again] = await Promise.all([load(), load()]);
const curve = { p: 2n ** 127n - 1n, a: -3, b: "0x7" };
const order = "170141183460469231731856429072173860392";

test("SIMD is the default, and loading twice at once is harmless", async () => {
  assert.equal(isoscope.backend, "simd128");
  assert.deepEqual([isoscope.count({ curve }).order, again.count({ curve }).order], [order, order]);
  await assert.rejects(load({ backend: "avx2" }), { pointer: "/backend" });
});

// They come from the routes' `operationId`s, so renaming one of those would break callers.
test("the released methods keep their names", () => {
  const released = `validate validateBatch supersingular count checkOrder isogenous neighbors verify volcano walk ladder
    idealToCurve verifySignature params curves exchange`;
  for (const name of released.split(/\s+/)) assert.equal(typeof isoscope[name], "function", name);
});

test("any exponents act, from any valid curve", () => {
  assert.deepEqual(isoscope.act({ params: "toy-419", exponents: [2, 3n, "4"] }), { montgomery_a: "404" });
  assert.equal(isoscope.act({ params: { p: 419 }, exponents: [-2, -3, -4], from: 404 }).montgomery_a, "0");
  assert.throws(() => isoscope.act({ params: "toy-419", exponents: [1] }), { pointer: "/exponents" });
});

test("a key may be bytes or a bigint", () => {
  const bytes = Buffer.alloc(64);
  bytes[0] = 6;
  for (const key of [bytes, new Uint8Array(bytes)]) {
    assert.equal(isoscope.validate({ params: "csidh-512", encoding: "le", key }).valid, true);
  }
  assert.equal(isoscope.validateBatch({ params: "csidh-512", encoding: "integer", keys: [6n, 7n, 6] }).valid_count, 2);
});

test("a number that has lost digits is refused, with its place", () => {
  for (const b of [2 ** 60, 1.5, NaN]) {
    const curves = [curve, { ...curve, b }];
    assert.throws(() => isoscope.isogenous({ curves }), { code: "invalid_request", pointer: "/curves/1/b" });
  }
});

test("a refusal is an error with the API's fields", () => {
  assert.throws(() => isoscope.count({ curve: { p: 561, a: 1, b: 1 } }), { code: "not_prime", pointer: "/curve/p" });
  assert.throws(() => isoscope.count(), IsoscopeError);
});

test("progress shows each prime, and a listener can ask or cancel", () => {
  const steps = [];
  const onProgress = ({ step }) =>
    step && steps.push([step, isoscope.ladder({ curve: "Curve25519", x: 9, scalar: 1 }).x]);
  const trace = BigInt(isoscope.count({ curve }, { onProgress }).trace);
  assert.ok(steps.length > 8);
  for (const [{ modulus, residues }, x] of steps) {
    assert.ok(x === "9" && residues.some((residue) => (trace - BigInt(residue)) % BigInt(modulus) === 0n));
  }
  const stop = () => AbortSignal.abort("enough").throwIfAborted();
  assert.throws(
    () => isoscope.count({ curve: "P-521" }, { onProgress: stop }),
    (reason) => reason === "enough",
  );
  assert.equal(isoscope.checkOrder({ curve, order }).correct, true);
});

test("the routes that have no vectors answer", () => {
  const { certificate } = isoscope.validate({ params: "toy-419", encoding: "integer", key: 158, certificate: true });
  assert.equal(isoscope.verify({ certificate }).verified, true);
  assert.equal(isoscope.walk({ curve: { model: "montgomery", p: 419, a: 158 } }).ending, "bound");
  assert.ok(isoscope.params().params.some(({ name }) => name === "csidh-512"));
  assert.ok(isoscope.curves().curves.some(({ name }) => name === "P-256"));
});

test("deriveBatch says what shape it takes", () => {
  const exchange = isoscope.exchange({ params: "x25519" });
  const [own, peer] = [exchange.generate(), exchange.publicKey(exchange.generate())];
  for (const wrong of [[own, [peer]], [[own, peer]], [[{ privateKey: own, peer }]], [[[own]]], []]) {
    assert.throws(() => exchange.deriveBatch(...wrong), { code: "invalid_request", message: /pairs/ });
  }
});

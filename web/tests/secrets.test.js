// No private key, and no piece of one, leaves the page, whichever field it is pasted into.

import assert from "node:assert/strict";
import { createHash, createPrivateKey, createPublicKey } from "node:crypto";
import { readFileSync } from "node:fs";

import { visit } from "./site.js";

const jsonLines = (path) =>
  readFileSync(new URL(`../../tests/vectors/${path}`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const seeded = (seed, length) => createHash("shake256", { outputLength: length }).update(seed).digest();
const wrapped = (text, width) => text.match(new RegExp(`.{1,${width}}`, "g")).join("\n");
const pem = (label, bytes) =>
  `-----BEGIN ${label}-----\n${wrapped(bytes.toString("base64"), 64)}\n-----END ${label}-----`;

const PAIR = jsonLines("exchange.jsonl").find(({ params }) => params === "ctidh-512");
const CTIDH = Buffer.from(PAIR.private, "hex");
const SCALAR = seeded("a scalar", 32);
const X25519 = createPrivateKey({
  key: Buffer.concat([Buffer.from("302e020100300506032b656e04220420", "hex"), SCALAR]),
  format: "der",
  type: "pkcs8",
});
const PKCS8 = X25519.export({ type: "pkcs8", format: "pem" });
/** A secret with no shape, which reads as a key of 512 bits: its last byte keeps it below p. */
const SHAPELESS = Buffer.concat([seeded("a seed and its public key", 63), Buffer.of(1)]);
const { request: SIGNED } = jsonLines("sqisign-3.jsonl").find(
  ({ path, expect, request }) => path === "/v1/sqisign/verify" && expect.valid && request.message,
);

/** Every run of 20 characters in the usual spellings of the secrets. */
const PIECES = [CTIDH, SCALAR, SHAPELESS].flatMap((bytes) => {
  const base64 = [0, 1, 2].map((skipped) => bytes.subarray(skipped).toString("base64"));
  const spellings = [bytes.toString("hex"), BigInt(`0x${bytes.toString("hex")}`).toString(), ...base64];
  return spellings.flatMap((text) => text.replace(/[^a-z\d]/gi, "").match(/.{20}/g));
});

/** Records all that leaves the page or lasts beyond it. `check` fails if that has a piece of a secret. */
async function watched(app) {
  const seen = [];
  app.page
    .context()
    .on("request", (request) => seen.push(request.url(), request.postData(), JSON.stringify(request.headers())));
  await app.page.exposeFunction("record", (text) => seen.push(text));
  await app.page.addInitScript(() => {
    for (const method of ["pushState", "replaceState"]) {
      const original = history[method].bind(history);
      history[method] = (state, title, url = "") => {
        globalThis.record(`${JSON.stringify(state)} ${decodeURIComponent(url)}`);
        original(state, title, url || undefined);
      };
    }
  });
  return async function check(where) {
    await app.currentLink();
    for (const program of await app.page.locator(".reproduce input").all()) {
      await program.check();
      seen.push(await app.text(".reproduce pre"));
    }
    const links = () => [...document.links].map(({ href }) => decodeURIComponent(href));
    seen.push(
      await app.page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie])),
    );
    const text = [...seen.splice(0), ...(await app.page.evaluate(links))].join(" ");
    const digits = text.replace(/\\n|[^a-z\d]/gi, "");
    assert.equal(
      PIECES.find((piece) => digits.includes(piece)),
      undefined,
      where,
    );
    return text;
  };
}

const SEARCH = "#audit?v=2&mode=search&family=weierstrass&p=1000003&a=-3&from=1&step=1&cofactor=1";
const FORMS = [
  "#volcano?v=2&p=431&modulus=i^2%2B1&a=1&b=0&a2=1&b2=0&method=path&vertices=9",
  "#ladder",
  "#count?v=2&mode=compare&p=1000003&a=2&b=3&a2=2&b2=42",
  "#audit?v=2&curve=secp112r1&curve2=secp112r2&compare=yes&seconds=1",
  SEARCH,
  "#log",
  "#validate?v=2&mode=points&points=x",
  "#validate?v=2&params=csidh-512&keys=%7B%7D",
  "#validate?v=2&params=csidh-512&keys=a,b%0A1,2%0A3,4",
  `#validate?v=2&mode=signature&signer=${SIGNED.public_key}&signature=${SIGNED.signature}`,
  "#validate?v=2&mode=signatures",
];
const PASTES = [PKCS8, `0x${PAIR.private}`, `0x${SCALAR.toString("hex")}`];

for (const link of FORMS) {
  visit(`no field of ${link.slice(0, 44)} lets a private key out`, "server", async (app) => {
    const check = await watched(app);
    await app.open(link);
    const names = await app.page
      .locator(".form :is(input[type=text], textarea)")
      .evaluateAll((all) => all.map(({ name }) => name));
    assert.ok(names.length > 0);
    for (const name of names) {
      const before = await app.value(name);
      for (const paste of PASTES) await app.fill({ [name]: paste });
      await check(name);
      await app.fill({ [name]: before });
    }
  });
}

visit("a list of keys passes on only public keys, as the core writes them", "server", async (app) => {
  const check = await watched(app);
  await app.open("#validate?v=2&params=ctidh-512");
  const block = pem("PUBLIC KEY", Buffer.from(PAIR.public, "hex"));
  for (const keys of [
    block + PAIR.private,
    block.replace("-----\n", `-----${PAIR.private}\n`),
    block.replaceAll("PUBLIC KEY", PAIR.private),
    `${block}${PKCS8}`,
    wrapped(PAIR.private, 128),
    PAIR.private.slice(0, 128),
    `${PAIR.public} # ${PAIR.private}`,
    `${PAIR.private},key\n${PAIR.private},${PAIR.public}\n1,${PAIR.public}`,
    SHAPELESS.toString("hex"),
  ]) {
    await app.fill({ keys });
    await check(keys);
  }
  await app.press("Race the five tests");
  await check("the race");

  await app.fill({ keys: `${block}\n${SHAPELESS.toString("base64")}\n${PAIR.private}` });
  const sent = await check("a mixture");
  assert.ok(sent.includes(`"keys":["${PAIR.public}"]`) && sent.includes(`keys=${PAIR.public}`));
  assert.doesNotMatch(sent, /BEGIN/);
  await app.press("Share 1 invalid key anyway");
  const shared = await app.currentLink();
  assert.ok(shared.includes(SHAPELESS.toString("hex")) && !shared.includes(PAIR.private.slice(0, 20)));
});

visit("a curve's text passes on only the curve and its claims", "server", async (app) => {
  const check = await watched(app);
  await app.open("#audit?v=2&curve=secp112r1&seconds=1");
  const curve = { p: "1000003", a: "2", b: "3" };
  for (const text of [
    `E = EllipticCurve(GF(1000003), [2, 3])\nd = 0x${SCALAR.toString("hex")}\n# ${PAIR.private}`,
    JSON.stringify({ name: PAIR.private, curve }),
    JSON.stringify({ curve, d: SCALAR.toString("base64url") }),
    pem("EC PARAMETERS", Buffer.from("06052b81040006", "hex")) + "\n" + pem("PUBLIC KEY", CTIDH),
    createPublicKey(X25519).export({ type: "spki", format: "pem" }) + PKCS8,
  ]) {
    await app.fill({ curve: text });
    await check(text);
    await app.tab("Count");
    await app.fill({ model: "pasted", pasted: text });
    await app.press("Use this curve");
    await app.page.locator(".field .fault, [name=p], [name=a]").first().waitFor();
    await check(text);
    await app.tab("Audit");
  }
  await app.upload("Open a file", X25519.export({ type: "pkcs8", format: "der" }));
  await check("DER");
});

visit("a long scalar stays in the browser until it is shared", "server", async (app) => {
  const check = await watched(app);
  await app.open("#ladder");
  await app.preset("Curve25519");
  await app.fill({ k: `0x${SCALAR.toString("hex")}` });
  assert.match(await app.text("main"), /Computed in this browser.*may be a private key.*The ladder ends with/);
  assert.match(await check("typed"), /omitted=k&/);
  await app.preset("A tiny field");
  await check("on the way to an example");
  await app.back();
  await app.press("Share the scalar");
  assert.ok((await app.currentLink()).includes(`k=0x${SCALAR.toString("hex")}`));
  assert.match(await app.text(".status"), /on the server/);
});

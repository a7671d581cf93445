import assert from "node:assert/strict";
import { createECDH, generateKeyPairSync } from "node:crypto";

import { visit } from "./site.js";

const drop = (app, bytes) =>
  app.page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], "key"));
      document
        .querySelector("h1")
        .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [...bytes],
  );

visit("each example of keys on a curve has its verdicts, and RSA's key has none", "static", async (app) => {
  await app.open("#validate");
  await app.choose("Certificates");
  assert.match(
    await app.text(".verdicts"),
    /^4 keys: 2 valid, 1 invalid, and 1 not checked\..*forged Invalid small_order/,
  );
  await app.assertAccessible();
  await app.preset("A certificate");
  assert.match(await app.text(".verdicts"), /^1 key: 1 valid.*example\.org Valid.*P-256/);
  await app.preset("JWKs");
  assert.match(await app.text(".verdicts"), /^2 keys: 1 valid, 1 invalid.*swapped Invalid not_on_curve/);
});

visit("a file is dropped anywhere, and no key leaves the browser", "server", async (app) => {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "secp384r1" });
  await app.open("#validate");
  const sent = [];
  app.page.on("request", (request) => request.method() === "POST" && sent.push(request.url()));
  await drop(app, publicKey.export({ type: "spki", format: "der" }));
  await app.page.getByText("subgroup of P-384").waitFor();

  await app.fill({ points: privateKey.export({ type: "pkcs8", format: "pem" }) });
  assert.match(await app.text(".verdicts"), /0 valid.*Keep it secret/);
  await app.fill({ on: "secp256k1", points: `${createECDH("secp256k1").generateKeys("hex")}\n04${"01".repeat(64)}` });
  assert.match(await app.text(".verdicts"), /^2 keys: 1 valid, 1 invalid.*not_on_curve/);
  assert.deepEqual([sent, await app.currentLink()], [[], "#validate?v=2&omitted=points&mode=points&on=secp256k1"]);
});

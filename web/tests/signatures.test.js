import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { inBothModes } from "./site.js";

const vectors = readFileSync(new URL("../../tests/vectors/sqisign-3.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(({ path, status }) => path === "/v1/sqisign/verify" && status === 200);
const { request: HONEST } = vectors.find(({ expect, request }) => expect.valid && request.message);
const verdicts = (app) => app.page.locator(".verdicts li > b").allInnerTexts();

inBothModes("one signature is checked, typed or from files, and a link brings it back", async (app) => {
  await app.open("#validate");
  await app.choose("One signature");
  await app.settled();
  assert.match(await app.text(".verdict"), /^Valid\./);
  assert.match(await app.run("isoscope"), /1 valid/);
  await app.fill({ message: "Another." });
  assert.match(await app.text(".verdict"), /^Invalid\. .*does not match this message/);

  await app.upload("Open the key", Buffer.from(HONEST.public_key, "hex"));
  await app.upload("Open the signature", `${Buffer.from(HONEST.signature, "hex").toString("base64")}\r\n`);
  await app.upload("Open the message", Buffer.from(HONEST.message, "hex"));
  await app.press("Share the message");
  await app.open(await app.currentLink());
  assert.match(await app.text(".verdict"), /^Valid\./);
});

inBothModes("a file of mixed levels gets the verdicts of the vectors", async (app) => {
  const sample = vectors.filter((_, index) => index % Math.ceil(vectors.length / 20) === 0);
  assert.equal(new Set(sample.map(({ request }) => request.params)).size, 3);
  await app.open("#validate?v=1&mode=signatures");
  await app.upload(
    "Open the list",
    [...sample.map(({ request }) => JSON.stringify(request)), "{ damaged"].join("\r\n"),
  );
  assert.deepEqual(await verdicts(app), [
    ...sample.map(({ expect }) => (expect.valid ? "Valid" : "Invalid")),
    "Invalid",
  ]);
  await app.assertAccessible();
});

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";

import { order, residues } from "./brute.js";
import { BINARY, inBothModes, visit } from "./site.js";

const TOY_KEYS = residues(419).filter((a) => a !== 2 && a !== 417 && order(419, a, 1, 0) === 420);
const vectors = readFileSync(new URL("../../tests/vectors/keys.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const [GOOD, BAD] = ["honest key", "random key"].map(
  (wanted) => vectors.find(({ kind, request }) => kind === wanted && request.params === "csidh-512").request.key,
);
const REAL = "#validate?v=1&params=csidh-512&encoding=montgomery-le";

const verdicts = (app) => app.page.locator(".verdicts li > b").allInnerTexts();
const upload = (app, file) => app.upload("Open a file", file);

inBothModes("the valid keys over F_419 are those that brute force finds", async (app) => {
  await app.open("#validate");
  const drawn = await app.page.locator(".toy-keys .key text").allTextContents();
  assert.deepEqual(drawn.map(Number).toSorted(), TOY_KEYS.toSorted());
  for (const degree of [3, 5, 7]) assert.equal(await app.page.locator(`.isogeny.degree-${degree}`).count(), 27);

  await app.fill({ keys: residues(419).join("\n") });
  assert.equal(await app.text(".verdict"), "419 keys: 26 valid, 393 invalid, listed first.");
  await app.press("Show more", 2);
  const valid = await app.page.locator(".verdicts li:has(> .yes) .key").allInnerTexts();
  assert.deepEqual(valid.map(Number), TOY_KEYS.slice(1));
  await app.page.locator(".toy-keys .key", { hasText: /^0$/ }).click();
  await app.settled();
  assert.match(await app.text(".verdicts li"), /Invalid base_curve/);
});

inBothModes("real keys get reasons, a hint, a certificate and a race, and a link brings them back", async (app) => {
  await app.open(REAL);
  await app.fill({ keys: `${BAD}\n${GOOD}\n${GOOD.slice(2)}` });
  assert.deepEqual(await verdicts(app), ["Invalid", "Valid", "Invalid"]);
  assert.deepEqual(await app.page.locator(".verdicts code").allInnerTexts(), ["ordinary", "malformed"]);

  await app.press("Share 1 invalid key anyway");
  await app.choose("Line 2");
  await app.open(await app.link("selected=1"));
  const input = await app.downloaded(app.page.getByRole("button", { name: "Download the certificate" }));
  const { verified, supersingular } = JSON.parse(execFileSync(BINARY, ["verify", "--json"], { input }));
  assert.ok(verified && supersingular);

  await app.press("Race the five tests");
  const finishers = await app.page.locator(".race .figure").allTextContents();
  assert.deepEqual(
    finishers.map((text) => text.split(",")[0]),
    Array(5).fill("valid"),
  );
  await app.assertAccessible();

  await app.preset("In the wrong encoding");
  assert.deepEqual(await verdicts(app), ["Invalid"]);
  assert.match(await app.text(".hint"), /\bbe\b/);
});

visit("a file reads the same however it was saved", "static", async (app) => {
  const pem = (key) =>
    `-----BEGIN PUBLIC KEY-----\n${Buffer.from(key, "hex").toString("base64").replace(/.{64}/, "$&\n")}\n-----END PUBLIC KEY-----\n`;
  const files = [
    Buffer.from(`\ufeff# ours\r\n${GOOD.toUpperCase()} \r\n\r\n\t0x${BAD}`),
    Buffer.from(`\ufeff${GOOD}\r\n${BAD}\r\n`, "utf16le"),
    Buffer.from(`${GOOD}\r${BAD}\r`),
    Buffer.from(pem(GOOD) + pem(BAD)),
    Buffer.from(pem(GOOD) + pem(GOOD).replace(/\n.{9}/, "\n!?")),
    Buffer.from(`\ufeffname,public key\r\n"Ann, A.",${GOOD}\r\nBob,${BAD}\r\n`),
    Buffer.from(`\ufeff"key"\t"id"\r\n${GOOD}\t1\r\n${BAD}\t2\r\n`, "utf16le"),
  ];
  for (const file of files) {
    await app.open(REAL);
    await upload(app, file);
    assert.deepEqual(await verdicts(app), ["Valid", "Invalid"]);
  }
  for (const [file, cause] of [
    [`ann,${BAD}\nbob,${GOOD}`, /no header/],
    [`old;new\n${BAD};${GOOD}`, /columns old and new/],
    ["# nothing\n", /no key here/],
    [`{"nodes": [{"key": "${GOOD}"}]}`, /name the members/i],
  ]) {
    await app.open(REAL);
    await upload(app, Buffer.from(file));
    assert.match(await app.text(".field .fault"), cause);
    assert.deepEqual(await verdicts(app), []);
  }
  await app.fill({ field: "key" });
  assert.deepEqual(await verdicts(app), ["Valid"]);
  await app.fill({ keys: `-----BEGIN PUBLIC KEY-----\n${GOOD}\n${BAD}` });
  assert.deepEqual(await verdicts(app), ["Invalid", "Valid", "Invalid"]);
});

visit("verdicts are saved as JSON, and as CSV that a spreadsheet keeps as text", "static", async (app) => {
  await app.open(REAL);
  await app.fill({ keys: `old;new\n${GOOD};${BAD}\n${BAD};${GOOD}`, column: "new" });
  const records = JSON.parse(await app.downloaded("Save JSON"));
  assert.deepEqual(
    records.map(({ line, key, valid }) => [line, key, valid]),
    [
      [2, BAD, false],
      [3, GOOD, true],
    ],
  );

  await app.fill({ params: "toy-419", encoding: "integer", keys: "158\n+199\n000000000000158" });
  const keysIn = (input) =>
    JSON.parse(execFileSync("python3", ["-c", read], { input })).map(({ key, valid }) => [key, valid]);
  const read = "import csv, json, sys; print(json.dumps(list(csv.DictReader(open(0, encoding='utf-8-sig')))))";
  assert.deepEqual(
    keysIn(await app.downloaded("Save CSV")),
    ["158", "199", "158"].map((key) => [key, "true"]),
  );
  await app.fill({ encoding: "montgomery-le", keys: "0100000000000000" });
  assert.equal(keysIn(await app.downloaded("Save CSV"))[0][0], "'0100000000000000");
});

visit("a private key reaches neither the server nor the URL", "server", async (app) => {
  await app.open(REAL);
  const sent = [];
  app.page.on("request", (request) => request.method() === "POST" && sent.push(request.postData()));
  app.page.on("framenavigated", (frame) => sent.push(frame.url()));
  const samples = readFileSync(new URL("../../tests/release/samples/private-keys-v1.jsonl", import.meta.url), "utf8");
  const secrets = samples
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ params, file }) => /^c[st]idh/.test(params) && !file.includes("BEGIN"))
    .map(({ file }) => file.trim());
  const pem = "-----BEGIN CTIDH-512 PRIVATE KEY-----\nc2VjcmV0\n-----END CTIDH-512 PRIVATE KEY-----";
  await app.fill({ keys: [GOOD, pem, `# ${secrets[0]}`, ...secrets].join("\n") });
  assert.equal(await app.page.getByText("Keep it secret").count(), secrets.length + 1);
  assert.match(await app.link(GOOD), /withheld/);

  const scalar = randomBytes(32).toString("hex");
  await app.fill({ params: "x25519", keys: scalar });
  assert.deepEqual(await verdicts(app), ["Valid"]);
  assert.doesNotMatch(await app.link("x25519"), /keys=/);
  assert.ok(secrets.length >= 3 && sent.some((text) => text.includes(GOOD)));
  for (const secret of [...secrets, scalar, "c2VjcmV0"]) assert.ok(!sent.join().includes(secret), secret);
});

visit("a long list can be searched, and saved verdicts name their set and encoding", "static", async (app) => {
  await app.open("#validate");
  await app.fill({ keys: Array.from({ length: 2000 }, (_, index) => (index === 1899 ? 199 : 157)).join("\n") });
  await app.fill({ sought: "1,900" });
  assert.match(await app.text(".verdicts ul"), /^ ?Line 1900 199 Valid[^L]*$/);
  const [{ params, encoding }] = JSON.parse(await app.downloaded("Save JSON"));
  assert.deepEqual([params, encoding], ["toy-419", "integer"]);
  await app.fill({ params: "ctidh-512" });
  assert.equal(await app.value("encoding"), "montgomery-le");
});

visit("on a phone, a key's proof stands in its own row", "static", async (app) => {
  await app.page.setViewportSize({ width: 360, height: 700 });
  await app.open("#validate");
  await app.choose("Line 2");
  await app.settled();
  assert.match(await app.text(".verdicts li.selected"), /^ ?Line 2 199 Valid.*A proof for line 2 The point with/);
  assert.equal(await app.page.locator("[aria-label=Certificate]").count(), 1);
  await app.assertAccessible();
});

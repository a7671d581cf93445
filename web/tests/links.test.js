// A link says what it leaves out, and a page gives no verdict on that.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { visit } from "./site.js";

const signatures = readFileSync(new URL("../../tests/vectors/sqisign-3.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(({ path, expect }) => path === "/v1/sqisign/verify" && expect.valid)
  .map(({ request }) => request);
const [OF_NOTHING, HONEST] = [signatures.find(({ message }) => !message), signatures.find(({ message }) => message)];

const rows = async (app) =>
  (await app.page.locator(".verdicts li").all()).reduce(async (before, row) => {
    const cells = await row.locator(".line, :scope > b").allInnerTexts();
    return [...(await before), cells.map((cell) => cell.trim()).join(": ")];
  }, []);
const hasVerdict = async (app) => (await app.page.locator(".verdict, .headline, .reproduce").count()) > 0;
const reopen = async (app) => app.open(await app.currentLink());

visit("links of every format version keep opening", "static", async (app) => {
  for (const { link, shows } of JSON.parse(readFileSync(new URL("links.json", import.meta.url)))) {
    await app.open(link);
    const text = await app.text("main");
    for (const part of shows) assert.ok(text.includes(part), `${link} lacks "${part}": ${text}`);
    assert.doesNotMatch(text, /could not use/, link);
  }
});

visit("a message enters a link only when it is shared, and a link without it has no verdict", "static", async (app) => {
  const form = `#validate?v=2&mode=signature&signer=${OF_NOTHING.public_key}&signature=${OF_NOTHING.signature}`;
  for (const [message, canShare] of [
    ["Pay Mallory.", true],
    ["x".repeat(20_000), false],
  ]) {
    await app.open(form);
    assert.match(await app.text(".verdict"), /^Valid\. This key signed the empty message/);
    await app.fill({ message });
    assert.match(await app.text(".result"), /^Invalid\..*The link leaves out the message/);
    const link = await app.currentLink();
    assert.doesNotMatch(link, /message=/);
    assert.equal(await app.page.getByRole("button", { name: "Share" }).count(), Number(canShare));
    if (canShare) {
      await app.press("Share the message");
      const shared = await app.currentLink();
      await app.fill({ message: "Pay Bob." });
      assert.doesNotMatch(await app.currentLink(), /Pay/);
      await app.open(shared);
      assert.deepEqual([await app.value("message"), await app.text(".verdict b")], [message, "Invalid."]);
      await app.choose("Public keys");
      assert.doesNotMatch(await app.currentLink(), /Pay/);
    }
    await app.open(link);
    assert.match(await app.text(".link-note"), /^This link leaves out the message/);
    assert.equal(await hasVerdict(app), false);
  }
  await app.assertAccessible();

  // The first version dropped a long message without a word.
  await app.open(form.replace("v=2", "v=1"));
  assert.equal(await hasVerdict(app), false);
  await app.press("The message is empty");
  assert.match(await app.text(".verdict"), /^Valid\./);
});

visit("a reloaded list keeps its line numbers, and does not judge what it lacks", "static", async (app) => {
  const row = `${HONEST.public_key} ${HONEST.signature} ${HONEST.message}`;
  await app.open("#validate?v=2&mode=signatures");
  await app.fill({ list: `# ours\n\n${row}\n${row.slice(2)}\n\n${row}00` });
  assert.deepEqual(await rows(app), ["Line 3: Valid", "Line 4: Invalid", "Line 6: Invalid"]);
  assert.match(await app.text(".verdict"), new RegExp(`^3 signatures of ${HONEST.params}:`));
  assert.equal(await app.currentLink(), "#validate?v=2&omitted=list&mode=signatures");
  await app.press("Share the list");
  await reopen(app);
  assert.deepEqual(await rows(app), ["Line 3: Valid", "Line 4: Not checked", "Line 6: Invalid"]);
  assert.match(await app.text(".verdict"), /1 valid, 1 invalid, and 1 not checked/);
  assert.deepEqual(
    JSON.parse(await app.downloaded("Save JSON")).map(({ valid }) => valid),
    [true, null, false],
  );
  await app.assertAccessible();

  await app.open("#validate");
  await app.fill({ keys: '\n{"k": [158, 500, 157],\n"more": {"k": 199}}', field: "k" });
  assert.deepEqual(await rows(app), ["Line 2: Valid", "Line 2: Invalid", "Line 2: Invalid", "Line 3: Valid"]);
  await reopen(app);
  assert.deepEqual(await rows(app), ["Line 2: Valid", "Line 2: Not checked", "Line 2: Invalid", "Line 3: Valid"]);

  await app.upload("Open a file", "158\n".repeat(4100));
  assert.match(await app.text(".link-note"), /too many for the link/);
  await reopen(app);
  assert.match(await app.text(".link-note"), /^This link leaves out the keys/);
  assert.equal(await hasVerdict(app), false);
});

visit("a value that a link left out is not taken for an empty one", "static", async (app) => {
  for (const [link, name, text] of [
    ["#count?v=2&p=431&modulus=i^2%2B1&a=1&b=0", "modulus", "i^2 + 1"],
    ["#audit?v=2&mode=search&family=weierstrass&p=20011&a=-3&from=1&step=1&cofactor=1", "twist", "1"],
    ["#audit?v=2&curve=secp112r1", "curve", "secp112r2"],
  ]) {
    await app.open(link);
    await app.fill({ [name]: "not what it takes" });
    await reopen(app);
    assert.match(await app.text(".link-note"), /^This link leaves out/);
    assert.equal(await hasVerdict(app), false);
    await app.fill({ [name]: text });
    assert.deepEqual([await app.page.locator(".link-note").count(), await hasVerdict(app)], [0, true]);
  }
});

visit("what a page cannot use of a link is named", "static", async (app) => {
  for (const [link, names] of [
    ["#count?v=2&model=hessian&p=617&a=347&b=76&order=5", "“model” and “order”"],
    ["#ladder?v=2&p=419&a=158&x=24&k=420&view=lanes&view=classic", "“view”"],
    ["#audit?v=2&curve=secp112r1&seconds=soon&seed=1", "“seconds” and “seed”"],
    ["#exchange?v=2&params=rsa&keys=%7B", "“params” and “keys”"],
  ]) {
    await app.open(link);
    assert.ok((await app.text(".link-note")).includes(`could not use the link’s ${names}.`), link);
  }
});

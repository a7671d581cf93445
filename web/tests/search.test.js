import assert from "node:assert/strict";

import { order } from "./brute.js";
import { inBothModes, visit } from "./site.js";

const search = (values) => `#audit?v=1&mode=search&family=weierstrass&a=-3&from=1&step=1&cofactor=1&twist=1&${values}`;
const isPrime = (n) =>
  Array.from({ length: Math.sqrt(n) - 1 }, (_, index) => index + 2).every((divisor) => n % divisor);
const examined = async (app) => Number((await app.text(".story .facts dd")).split(" ")[0].replaceAll(",", ""));
const fallen = async (app) =>
  (await app.page.locator(".fallen-bars text:not(.name)").allTextContents()).map((text) =>
    Number(text.replaceAll(",", "")),
  );

inBothModes("a search finds the curves that brute force does, in order, and audits one", async (app) => {
  const p = 20011;
  const qualifies = (b) =>
    b !== 2 && [order(p, 0, -3, b)].every((points) => isPrime(points) && isPrime(2 * p + 2 - points));
  await app.open(search(`p=${p}`));
  let b = 0;
  for (const button of ["Start", "Look for the next"]) {
    while (!qualifies(++b));
    await app.press(button);
    await app.page.getByText("qualifies. Its order").waitFor();
    assert.match(
      await app.text(".story .verdict"),
      new RegExp(`^b = ${b} qualifies\\. Its order is ${order(p, 0, -3, b)} `),
    );
    assert.equal(await examined(app), b);
    assert.match(
      await app.text(".story .verdict"),
      button === "Start" ? /It is the first\.$/ : /It is the first from b = /,
    );
    assert.match(await app.run("isoscope"), new RegExp(`b = ${b}\\b`));
  }
  assert.ok(b > 48, "several blocks");
  await app.assertAccessible();
  await app.press("Audit it");
  assert.match(await app.text('[data-row="Order"]'), new RegExp(`${order(p, 0, -3, b)}`));
});

inBothModes("a search is stopped, and resumed from its link", async (app) => {
  await app.open(search("p=2^200-75"));
  await app.press("Start");
  await app.page.waitForURL((url) => Number(new URLSearchParams(url.hash).get("done")) > 20);
  if (app.where === "browser") assert.ok(app.page.workers().length >= 2);
  await app.press("Stop");
  const before = await examined(app);
  // b = 2 is singular.
  assert.equal(
    (await fallen(app)).reduce((a, b) => a + b),
    before - 1,
  );
  assert.match(await app.text(".story"), /Rate [\d,.]+ a second Expected \d/);

  await app.open(await app.currentLink());
  assert.match(await app.text(".story"), new RegExp(`skips the first ${before} values. This page has not examined`));
  assert.deepEqual(new Set(await fallen(app)), new Set([0]));
  await app.press("Resume");
  await app.page.waitForURL((url) => Number(new URLSearchParams(url.hash).get("done")) > before);
  await app.fill({ a: "5" });
  assert.deepEqual(new Set(await fallen(app)), new Set([0]));
  assert.equal(await app.page.getByRole("button", { name: "Start" }).count(), 1);
});

visit("a link cannot forge a find or a first, and a search of a small field ends", "static", async (app) => {
  await app.open(search("p=20011&done=1&found=yes"));
  assert.match(await app.text(".story .verdict"), /does not qualify/);

  await app.open(search("p=101&done=100&counted=1&time=5"));
  assert.ok(!isPrime(order(101, 0, -3, 101)));
  await app.press("Resume");
  await app.page.getByText("No value from b = 101 on qualifies").waitFor();
  assert.doesNotMatch(await app.text(".story"), /Every value/);
  await app.open(search("p=101&done=101"));
  assert.equal(await app.page.locator(".verdict").count(), 0);

  const p = 20011;
  const qualifies = (b) => b !== 2 && [order(p, 0, -3, b)].every((n) => isPrime(n) && isPrime(2 * p + 2 - n));
  const next = (b) => (qualifies(b + 1) ? b + 1 : next(b + 1));
  const first = next(0);
  await app.open(search(`p=${p}&done=${next(first)}&found=yes&counted=9&time=5`));
  assert.match(await app.text(".story"), /qualifies\..*so an earlier curve may qualify/);
  assert.doesNotMatch(await app.text(".story"), /It is the first|Rate/);
  await app.open(search(`p=${p}&done=${first}`));
  await app.press("Resume");
  await app.page.getByText("qualifies. Its order").waitFor();
  assert.match(
    await app.text(".story .verdict"),
    new RegExp(`^b = ${next(first)} .*the first from b = ${first + 1} on\\.$`),
  );
  await app.press("Go back to the first value");
  await app.press("Start");
  await app.page.getByText(`b = ${first} qualifies`).waitFor();
  await app.page.getByText("It is the first.").waitFor();
});

visit("a slip loses no work, and a family with no good curve is refused at once", "static", async (app) => {
  await app.open(search("p=20011"));
  await app.press("Start");
  await app.page.getByText("qualifies. Its order").waitFor();
  const count = await examined(app);
  // A late press of Stop.
  await app.page.keyboard.press("Enter");
  for (const p of ["20011 ", "200117", "20011"]) await app.fill({ p });
  assert.equal(await examined(app), count);
  await app.choose("Audit");
  await app.preset("A weak one");
  await app.choose("Search");
  await app.settled();
  assert.equal(await examined(app), count);

  await app.page.emulateMedia({ media: "print" });
  assert.match(await app.text(".printed"), /for each b from 1, .* p = 20011 and a = -3\..* By Isoscope \d/);
  await app.page.emulateMedia({ media: "screen" });
  await app.fill({ p: "2^96 - 17", a: "0" });
  assert.match(await app.text(".field:has([aria-invalid=true]) .fault"), /only the twists of one curve/);
});

import assert from "node:assert/strict";

import { order } from "./brute.js";
import { inBothModes, visit } from "./site.js";

/** FIPS 186-4. */
const P256_ORDER = "115792089210356248762697446949407573529996955224135760342422259061068512044369";
const trace = (a, b) => 1000004 - order(1000003, 0, a, b);
const modulo = (value, modulus) => ((value % modulus) + modulus) % modulus;

inBothModes("each prime of a count holds the true trace, and a link brings back the step", async (app) => {
  await app.open("#count");
  await app.fill({ a: "5", b: "11" });
  assert.match(await app.card("The count"), new RegExp(`\\b${1000004 - trace(5, 11)} points`));
  const steps = await app.page.locator(".sieve .step").evaluateAll((all) => all.map((step) => step.textContent));
  const named = steps.flatMap((text, index) => (text.includes("one of") ? [] : index));
  assert.ok(named.length >= 2);
  for (const index of named) {
    const part = (name) => app.page.locator(`.sieve .step .${name}`).nth(index).textContent();
    const modulus = Number((await part("name")).slice(4));
    assert.ok((await part("residues")).split(" or ").includes(String(modulo(trace(5, 11), modulus))), steps[index]);
  }

  await app.press("To the start");
  await app.press("Step forward");
  const [link, before] = [await app.link("step=1"), await app.text(".result")];
  await app.open(link);
  assert.equal(await app.text(".result"), before);
});

inBothModes("P-256 is counted, with Elkies and Atkin primes", async (app) => {
  await app.open("#count");
  await app.preset("P-256");
  await app.press("To the end");
  assert.equal(await app.copied(".headline .number"), P256_ORDER);
  for (const kind of ["elkies", "atkin"]) assert.ok(await app.page.locator(`.sieve .${kind}`).count());
  await app.assertAccessible();
});

inBothModes("a comparison aborts at a prime where the traces differ", async (app) => {
  await app.open("#count");
  await app.preset("A toy pair");
  await app.press("To the end");
  const prime = Number(/^Not isogenous\. Modulo (\d+)/.exec(await app.text(".verdict"))[1]);
  assert.notEqual(modulo(trace(2, 3), prime), modulo(trace(2, 42), prime));
  assert.match(await app.page.locator(".comparison .differs").textContent(), new RegExp(`^mod ${prime}.*abort$`));
  await app.assertAccessible();

  await app.preset("An isogenous pair");
  await app.press("To the end");
  assert.match(await app.text(".verdict"), new RegExp(`^Isogenous\\. Both have ${1000004 - trace(40, 41)} points`));
});

inBothModes("a long count is cancelled, and the next one runs", async (app) => {
  await app.open("#count");
  await app.page.evaluate(() => (location.hash = "#count?v=1&model=named&a=P-256&method=schoof"));
  await app.page.locator(".sieve .step").first().waitFor();
  const ended =
    app.where === "server" ? app.page.waitForEvent("requestfailed") : app.page.workers().at(-1).waitForEvent("close");
  await app.press("Cancel");
  await ended;
  assert.match(await app.text(".status"), /^Cancelled/);
  await app.preset("A toy pair");
  await app.press("To the end");
  assert.match(await app.text(".verdict"), /^Not isogenous/);
});

visit("over an extension, the page says nothing that holds only over F_p", "static", async (app) => {
  // PARI's ellcard. The first curve is supersingular, and the second has its j in F_p.
  for (const [curve, points, reason] of [
    ["model=montgomery&p=431&a=6", 186624, /supersingular, which leaves/],
    ["p=1000003&a=2&b=3", 1000007912400, /lies in a smaller field/],
  ]) {
    await app.open(`#count?v=2&extension=2&${curve}`);
    const text = await app.text("main");
    assert.match(text, reason);
    assert.ok(text.includes(`${points} points`), text);
    assert.doesNotMatch(text, /\bp \+ 1|√p/);
  }
});

visit(
  "a coefficient in hex is not taken for a private key, and a long one is linked as the core wrote it",
  "static",
  async (app) => {
    const p = 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n;
    await app.open("#count?v=2&p=2^256-2^224%2B2^192%2B2^96-1&a=1&b=0");
    await app.fill({ a: `0x${(p - 3n).toString(16)}` });
    assert.match(await app.card("The count"), /supersingular/);
    assert.ok((await app.currentLink()).includes(`&a=${p - 3n}&`));
  },
);

visit("a pasted curve fills the form, and new spellings reach the commands", "static", async (app) => {
  await app.open("#count");
  await app.fill({ model: "pasted", pasted: "E = EllipticCurve(GF(1019), [373, 837])" });
  await app.press("Use this curve");
  await app.link("p=1019&a=373");
  await app.settled();
  assert.match(await app.card("The count"), /1019 points.*anomalous/);
  await app.fill({ p: "10**6 + 3n", a: "p \u2212 3", b: "-1/3" });
  assert.match(await app.card("The count"), /1001080 points/);
  await app.choose("PARI");
  assert.match(await app.text(".reproduce pre"), /p = 10\^6\+3; E = ellinit\(\[p-3, -1\/3\], p\)/);
});

visit("either curve of a pair can be pasted, and an example pair opens on its verdict", "static", async (app) => {
  await app.open("#count");
  await app.preset("A toy pair");
  assert.match(await app.text(".verdict"), /^Not isogenous/);
  await app.fill({ model: "pasted", pasted: "y^2 = x^3 + 40*x + 41 mod 101" });
  await app.press("Use as the second curve");
  assert.match(await app.text(".fault"), /share one field/);
  await app.fill({ pasted: "y^2 = x^3 + 40*x + 41 mod 1000003" });
  await app.press("Use as the second curve");
  assert.deepEqual([await app.value("b2"), await app.value("b")], ["41", "3"]);
  await app.settled();
  assert.match(await app.text(".verdict"), /^Isogenous/);
});

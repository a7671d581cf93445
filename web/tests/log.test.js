import assert from "node:assert/strict";

import { span } from "./brute.js";
import { inBothModes, visit } from "./site.js";

const OUTCOME = '[aria-label="Logarithm"]';
const story = (app, name) => app.text(`[data-name=${name}] .story`);

inBothModes("a toy logarithm, its remainders and rho's meeting are those of brute force", async (app) => {
  const [p, base] = [617, [467, 425]];
  const multiples = span(p, 347, base);
  await app.open("#log");
  await app.fill({ curve: "y^2 = x^3 + 347*x + 76 mod 617", base: "(467, 425)", point: multiples[77] });
  assert.match(await app.text(OUTCOME), /k = 77\./);
  assert.match(await app.run("isoscope"), /\b77\b/);
  assert.match(await app.run("curl"), /"log":"77"/);

  await app.page.locator("[data-name=rho]").getByRole("button", { name: "To the end" }).click();
  const [a, b, c, d, k, modulus] = /(\d+) \+ (\d+)k ≡ (\d+) \+ (\d+)k, so k ≡ (\d+) modulo (\d+)/
    .exec(await story(app, "rho"))
    .slice(1)
    .map(Number);
  assert.deepEqual([k, modulus, (a + b * k) % modulus], [77, multiples.length, (c + d * k) % modulus]);
  assert.notEqual(b, d);
  assert.ok((await story(app, "rho")).includes(`= (${multiples[(a + b * k) % modulus]})`));

  await app.open(await app.currentLink());
  assert.match(await app.text(OUTCOME), /k = 77\./);
  await app.assertAccessible();
});

visit("the opening example goes one prime at a time", "static", async (app) => {
  await app.open("#log");
  const [x, y, u, v, k] = (await app.text(`${OUTCOME} .verdict`)).match(/\d+/g).map(Number);
  const multiples = span(10007, 2, [x, y]);
  assert.equal(multiples.indexOf(`${u}, ${v}`), k);
  let product = 1;
  while (product < multiples.length) {
    await app.press("Step forward");
    const [residue, modulus] = /k ≡ (\d+) modulo (\d+)/.exec(await story(app, "pohlig-hellman")).slice(1);
    assert.equal(k % modulus, Number(residue));
    product *= modulus;
  }
  assert.equal(product, multiples.length);
});

visit("a weak audit leads to a logarithm, and a sound curve's is out of reach", "static", async (app) => {
  await app.open("#audit");
  assert.equal(await app.page.locator(".onward").count(), 0);
  await app.fill({ curve: "y^2 = x^3 - 3*x + 5 mod 2^96 - 17" });
  await app.page.getByRole("link", { name: "Try a logarithm" }).click();
  await app.page.getByText("Random walks took").waitFor();
  assert.match(await app.text(OUTCOME), /k = \d{20,}\./);

  await app.preset("Bitcoin’s curve");
  assert.doesNotMatch(await app.text(OUTCOME), /k = /);
  assert.equal(await app.page.locator(`${OUTCOME} .unsure, figure`).count(), 1);
});

visit("a point that is off the curve is refused at its field, and stays out of the link", "static", async (app) => {
  await app.open("#log");
  await app.fill({ point: "1234, 4321" });
  assert.match(await app.text(".field:has([name=point]) .fault"), /not on the curve/);
  assert.doesNotMatch(await app.currentLink(), /1234/);
});

visit("a long search runs on all workers, whose distinguished points arrive", "static", async (app) => {
  const figure = "[data-name=distinguished-points]";
  await app.open("#log");
  await app.fill({ seconds: "3600" });
  await app.page.locator("[name=curve]").fill("y^2 = x^3 - 3*x + 111 mod 2^61 - 1");
  await app.page.locator(`${figure} rect`).first().waitFor({ state: "attached" });
  await app.press("Cancel");
  assert.match(await app.text(`${figure} .story`), /[2-8] workers have taken [\d,]+ steps/);
  assert.doesNotMatch(await app.text(OUTCOME), /k = /);
  await app.assertAccessible();

  // PARI's ellmul gives this point as 123456789012345 times the base.
  await app.fill({
    curve: "y^2 = x^3 - 3*x + 4 mod 2^52 - 47",
    base: "1591276969677503, 3637779812836008",
    point: "1361141161766951, 3550571897583321",
  });
  assert.match(await app.text(OUTCOME), /k = 123456789012345\./);
  assert.match(await app.text(`${figure} .story`), /Two walks reported the same point/);
});

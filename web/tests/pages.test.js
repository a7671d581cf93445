// What holds on every page.

import assert from "node:assert/strict";

import { inBothModes, visit } from "./site.js";

const SEARCH = "#audit?v=1&mode=search&family=weierstrass&p=1000003&a=-3&from=1&step=1&cofactor=1";
const MARKUP = `<img src=x onerror="document.title='run'">'; echo run; '$(echo run)`;

inBothModes("markup stays text, and bad input is explained beside its field", async (app) => {
  for (const [page, name, rest] of [
    ["volcano", "a", { b: 1 }],
    ["ladder", "k", { x: 2 }],
    ["count", "p", { b: 1 }],
  ]) {
    await app.open(`#${page}?${new URLSearchParams({ v: 2, p: 419, a: 5, ...rest, [name]: MARKUP })}`);
    const field = app.page.locator(`.field:has([name=${name}][aria-invalid=true])`);
    assert.equal(await field.locator("input").inputValue(), MARKUP);
    assert.equal(await field.getByRole("alert").count(), 1);
    assert.equal(await app.page.locator("main img, .reproduce").count(), 0);
  }
  await app.fill({ p: "1000001" });
  assert.match(await app.text(".field .fault"), /not a prime/);
  await app.assertAccessible();

  await app.open("#validate");
  await app.fill({ keys: `${MARKUP}\n158` });
  assert.match(await app.text(".verdicts"), /malformed/);
  assert.equal(await app.page.locator("[name=keys]").inputValue(), `${MARKUP}\n158`);
  // What is no public key enters no command, since it may be a private one.
  assert.equal(await app.page.locator("main img, .reproduce").count(), 0);
  await app.fill({ keys: `158\n${MARKUP}` });
  for (const program of ["isoscope", "curl"]) assert.doesNotMatch(await app.run(program), /^run$/m);
  assert.match(await app.run("isoscope"), /^valid/);
});

visit("the copied commands give the page's result", "browser", async (app) => {
  for (const [link, text, json] of [
    ["#volcano", /ordinary/, /"crater_size":\d.*"supersingular":false/s],
    ["#ladder", /infinity/, /^{"x":null/],
    ["#audit", /secp256k1[^]*\nSound: /, /"name":"secp256k1"/],
    [SEARCH, /order/, /"found":true/],
    ["#validate", /^valid/, /^{"valid":true/],
    ["#count?v=1&p=617&a=-270&b=76", /order +654\b/, /"order":"654"/],
    ["#count?v=1&mode=compare&model=edwards&p=617&a=1&b=5&a2=5&b2=1", /^isogenous/m, /"isogenous":true/],
  ]) {
    await app.open(link);
    assert.match(await app.run("isoscope"), text);
    assert.match(await app.run("curl"), json);
  }
});

visit("a mistake is explained at its field, in the page's words", "static", async (app) => {
  for (const [link, changes, name, words] of [
    ["#volcano", { method: "sutherland" }, "method", /^The single walk needs a Montgomery or Edwards curve/],
    ["#ladder", { k: "2^800" }, "k", /bits/],
    ["#ladder", { a: "2" }, "a", /crosses itself/],
    ["#ladder", { x: "" }, "x", /^The value is empty; give a number\.$/],
    ["#count", { b: "seven" }, "b", /^"seven" is not an integer: .* write decimal/],
    ["#audit", { curve: "P-257" }, "curve", /P-256/],
    ["#audit", { curve: "" }, "curve", /^Paste a curve/],
    [SEARCH, { family: "montgomery" }, "cofactor", /\b4\b/],
    [SEARCH, { step: "0" }, "step", /step/],
  ]) {
    await app.open(link);
    await app.fill(changes);
    const fault = await app.text(`.field:has([name=${name}][aria-invalid=true]) .fault`);
    assert.match(fault, words);
    assert.doesNotMatch(fault, /[a-z]_[a-z]|sutherland-general|\/curve/);
  }
  await app.open("#ladder");
  await app.fill({ k: "-5" });
  assert.match(await app.text(".field:has([name=k]) .note"), /negative/);
});

visit("a first visit loads under 400 kB, and the core only on demand", "browser", async (app) => {
  const requests = [];
  app.page.context().on("request", (request) => requests.push(request));
  await app.open("");
  await app.page.evaluate(() => document.fonts.ready);
  const sizes = await Promise.all(requests.map(async (request) => (await request.sizes()).responseBodySize));
  assert.ok(sizes.reduce((a, b) => a + b) < 400_000);
  assert.ok(!requests.some((request) => request.url().endsWith(".wasm")));

  const example = await app.text(".result");
  await app.press("Run it here");
  assert.match(await app.text(".status"), /in this browser, on simd128/);
  assert.equal(await app.text(".result"), example);
});

visit("a printed page has its question, and no pasted text that may be a secret", "static", async (app) => {
  const printed = async () => {
    await app.page.emulateMedia({ media: "print" });
    const fields = await app.page
      .locator(".field:visible")
      .evaluateAll((fields) => fields.map((field) => field.innerText + getComputedStyle(field, "::after").content));
    const text = `${fields.join(" ")} ${await app.text("main")}`;
    await app.page.emulateMedia({ media: null });
    return text;
  };
  for (const [page, question] of [
    ["count", /1000003/],
    ["volcano", /761/],
    ["ladder", /419/],
    ["log", /10007/],
    ["sign", /Meet me at the crater/],
    ["validate", /toy-419/],
  ]) {
    await app.open(`#${page}`);
    assert.match(await printed(), question);
  }
  await app.fill({ keys: "158\n# a passphrase" });
  assert.doesNotMatch(await printed(), /passphrase/);
  const pdf = await app.page.pdf({ format: "A4" });
  assert.ok(pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length <= 2);
});

import assert from "node:assert/strict";

import { multiples } from "./brute.js";
import { inBothModes, visit } from "./site.js";

const box = async (app, name) => Number(await app.page.locator(`[data-name="${name}"] .value`).textContent());

inBothModes("each bit leaves the multiples that chords and tangents give", async (app) => {
  const [p, k] = [419, 0b1011001];
  const expected = multiples(p, 157, 24, k + 1);
  await app.open("#ladder");
  await app.fill({ a: "157", k: String(k) });
  await app.press("To the start");
  for (let step = 1; step <= 7; step++) {
    await app.press("Step forward");
    const [n, registers] = [k >> (7 - step), await app.card("Registers")];
    for (const m of [n, n + 1]) assert.ok(`${registers} `.includes(`[${m}]P x = ${expected[m]} `), registers);
    const [double, sum] = n % 2 === 0 ? [n, n + 1] : [n + 1, n];
    assert.equal(await box(app, "X"), (expected[double] * (await box(app, "Z"))) % p);
    assert.equal(await box(app, "X+"), (expected[sum] * (await box(app, "Z+"))) % p);
  }
  await app.choose("The 4-way step");
  assert.equal(await box(app, "62"), (expected[k] * (await box(app, "63"))) % p);
  await app.assertAccessible();
});

inBothModes("p + 1 reaches infinity on a valid key alone, as Doliskani's identity agrees", async (app) => {
  await app.open("#ladder");
  for (const [preset, isValid] of [
    ["An invalid one", false],
    ["A valid toy key", true],
    ["One digit wrong", false],
    ["A real 512-bit key", true],
  ]) {
    await app.preset(preset);
    assert.match(await app.text(".verdict"), isValid ? /^It reaches infinity/ : /^It misses infinity/);
    assert.match(await app.card("Doliskani’s identity"), isValid ? /Both hold/ : /The identity fails/);
  }
});

inBothModes("a link brings back the bit and the view", async (app) => {
  await app.open("#ladder");
  await app.preset("Curve25519");
  await app.choose("The 4-way step");
  await app.press("To the end");
  await app.press("Step back", 3);
  const [link, before] = [await app.link("step=250"), await app.text(".result")];
  assert.match(before, /Bit 250 on four lanes/);
  await app.open(link);
  assert.equal(await app.text(".result"), before);
});

visit("every value of a step follows from those on the screen", "static", async (app) => {
  for (const view of ["classic", "lanes"]) {
    await app.open(`#ladder?v=1&p=419&a=158&x=24&k=420&view=${view}&step=2`);
    assert.match(await app.text(`[data-name=${view}] .story`), /p = 419.*x\(P\) = 24.*A = 158/);
    const known = { "x(P)": 24n, A: 158n, "a₂₄": 40n };
    const factor = (text) => BigInt(known[text.replace("²", "")] ?? text) ** (text.endsWith("²") ? 2n : 1n);
    const product = (term) => term.match(/(x\(P\)|a₂₄|[XZ][₂₃]|\w)²?/g).reduce((all, text) => all * factor(text), 1n);
    const boxes = await app.page
      .locator(".box")
      .evaluateAll((all) => all.map((box) => [...box.querySelectorAll("text")].map((text) => text.textContent)));
    for (const [label, value] of boxes.slice(0, 4)) known[label] = BigInt(value);
    for (const [label, value] of boxes.slice(4)) {
      const [formula, name] = label.split(" = ").reverse();
      const sum = formula
        .split(/ (?=[+−])/)
        .reduce((sum, term) => sum + (term.startsWith("−") ? -1n : 1n) * product(term), 0n);
      assert.equal((sum - BigInt(value)) % 419n, 0n, label);
      known[name] = BigInt(value);
    }
  }
});

visit("the scalar may name p, a twist is named first, and one player runs", "static", async (app) => {
  await app.open("#ladder");
  for (let x = 2; x < 8; x++) {
    await app.fill({ x: String(x), k: "p+1" });
    const isOnCurve = Array.from({ length: 419 }).some((_, y) => (x ** 3 + 158 * x * x + x - y * y) % 419 === 0);
    assert.equal(/^P is on the curve’s twist/.test(await app.card("Registers")), !isOnCurve);
    assert.match(await app.card("Result"), /It reaches infinity/);
  }
  const play = app.page.getByRole("button", { name: "Play" });
  await play.first().click();
  await play.first().click();
  assert.equal(await app.page.getByRole("button", { name: "Pause" }).count(), 1);
});

import assert from "node:assert/strict";

import { jInvariant, neighbors, order } from "./brute.js";
import { inBothModes, visit } from "./site.js";

/** Those over F_p. */
const exits = async (app) =>
  (await app.page.locator(".exits .number").allInnerTexts()).map(Number).filter(Number.isInteger).sort();

inBothModes("a volcano has the curves and isogenies that brute force finds", async (app) => {
  await app.open("#volcano");
  await app.preset("A deep one");
  assert.match(await app.text(".status"), app.where === "server" ? /on the server, on \w+.*, in \d/ : /on simd128, in/);
  await app.press("To the end");
  assert.match(await app.text(".verdict"), /^Ordinary\. Walk \d is at a dead end/);
  assert.match(await app.card("Selected curve"), new RegExp(`j = ${jInvariant(28697, 1739, 20134)}\\b`));
  assert.deepEqual(await exits(app), neighbors(28697, 1739, 20134).sort());

  // Clicking down to the floor takes as many steps as the caption's depth.
  const depth = Number(/depth (\d+)/.exec(await app.text("figcaption"))[1]);
  while (await app.page.getByRole("button", { name: "↑ up" }).count()) await app.press("↑ up");
  await app.press("↓ down", depth);
  const [, a, b] = /x³ \+ (\d+)x \+ (\d+)/.exec(await app.card("Selected curve")).map(Number);
  assert.deepEqual(await exits(app), neighbors(28697, a, b));
  assert.match(await app.text(".exits"), /^↑ up \d+$/);
  assert.match(await app.card("Selected curve"), /on the floor/);
  await app.assertAccessible();
});

inBothModes("a supersingular graph is drawn as one, and a real key outlasts the bound", async (app) => {
  await app.open("#volcano");
  await app.preset("Supersingular");
  // For p ≡ 1 mod 12 there are (p − 1)/12.
  assert.match(await app.text("figcaption"), /Not a volcano\. All 45 supersingular curves/);
  assert.equal(await app.page.locator(".band").count(), 0);
  await app.preset("A real 512-bit key");
  await app.press("To the end");
  assert.match(await app.text(".verdict"), /^Supersingular\. The walk has lasted/);
  await app.preset("One digit wrong");
  if (await app.page.locator(".player").count()) await app.press("To the end");
  assert.match(await app.text(".verdict"), /^Ordinary\./);
});

inBothModes("a link brings back the curve, the step and the selection", async (app) => {
  await app.open("#volcano");
  await app.fill({ p: "28697", a: "1739", b: "20134" });
  await app.press("To the start");
  await app.press("Step forward", 2);
  await app.press("↓ down");
  const [link, before] = [await app.link("trail="), await app.text(".result")];
  assert.match(before, /Step 2 of/);
  await app.open(link);
  assert.equal(await app.text(".result"), before);
});

visit("the graph is worked by keyboard and by pointer", "static", async (app) => {
  await app.open("#volcano");
  const [graph, start] = [app.page.getByRole("application"), app.page.locator(".stage path.start")];
  const [home, selected] = [await start.boundingBox(), await app.card("Selected curve")];
  await graph.press("ArrowDown");
  await app.settled();
  assert.notEqual(await app.card("Selected curve"), selected);

  const centre = async () => {
    await app.settled();
    const { x, y, width, height } = await start.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = await centre();
  await app.page.mouse.click(x, y);
  await app.settled();
  assert.equal(await app.card("Selected curve"), selected);
  await app.page.mouse.down();
  await app.page.mouse.move(x + 50, y + 20);
  await app.page.mouse.up();
  assert.deepEqual((await centre()).map(Math.round), [x + 50, y + 20].map(Math.round));
  await graph.press("0");
  await app.settled();
  assert.equal((await start.boundingBox()).x, home.x);
});

visit("a huge component says that it is truncated", "static", async (app) => {
  await app.open("#volcano");
  await app.fill({ p: "1005617", a: "29", b: "17", vertices: "100" });
  assert.match(await app.text("figcaption"), /Truncated to the nearest 100 curves/);
});

visit("each step says what happened, in the words that label the picture", "static", async (app) => {
  await app.open("#volcano");
  assert.match(await app.text(".story"), /j-invariant.*j = 253, on level 1/);
  const stories = [];
  for (let step = 1; step <= 3; step++) {
    await app.press("Step forward");
    stories.push(await app.text(".story"));
  }
  assert.match(stories[0], /up to 113, on the crater/);
  assert.match(stories[1], /down to 339, on the floor.*The floor is the last level/);
  assert.match(stories[2], /dead end.*1 below the floor/);
  assert.doesNotMatch(stories.join() + (await app.text("figure")), /level [34]|11 steps/);

  await app.preset("j = 0");
  assert.match(await app.text(".story"), /the three walks go together/);
  await app.open("#volcano?v=1&p=13&a=1&b=4&method=sutherland-general&view=graph");
  assert.match(await app.text("figcaption"), /only one supersingular curve/);
  await app.open("#volcano?v=1&model=named&a=P-256");
  assert.match(await app.card("Selected curve"), /crater and floor/);
  assert.match(await app.text(".story"), /crater, is also its bottom, the floor/);
});

inBothModes("volcanoes of degree 3 and over F_p² hold the right curves, and a path is drawn", async (app) => {
  await app.open("#volcano");
  await app.preset("Degree 3");
  await app.press("↑ up");
  assert.match(await app.text(".exits"), /^(?=(.*↓ down){3})(?=.*↑ up)/);
  const [, a, b] = /x³ \+ (\d+)x \+ (\d+)/.exec(await app.card("Selected curve")).map(Number);
  assert.equal(order(1303, 0, a, b), order(1303, 0, 2, 9));

  await app.preset("Over Fₚ²");
  // For p ≡ 11 mod 12 there are ⌊p/12⌋ + 2.
  assert.match(await app.text("figcaption"), /Not a volcano\. 37 curves/);

  await app.preset("A path");
  await app.press("To the end");
  const labels = await app.page.locator(".labels .named").allTextContents();
  for (const [a, b] of [
    [2, 3],
    [40, 41],
  ])
    assert.ok(labels.includes(String(jInvariant(1000003, a, b))));
  assert.match(await app.text(".story"), /^Isogenous\./);
});

visit("each level has its ring and its group", "static", async (app) => {
  await app.open("#volcano");
  const points = order(761, 0, 2, 39);
  const rows = await app.page.locator(".levels tbody tr").allInnerTexts();
  const levels = rows.map((row) => row.replace("−", "-").match(/-?\d+/g).map(Number));
  const [depth, , floor] = levels.at(-1);
  // On the floor the ring is as small at 2 as Frobenius allows, and the group's 2-part is cyclic.
  const index = Math.sqrt(((762 - points) ** 2 - 4 * 761) / floor);
  assert.deepEqual([depth, index % 2, (levels.at(-1)[4] ?? 1) % 2], [3, 1, 1]);
  for (const [level, conductor, discriminant, first, second = 1] of levels) {
    const expected = [levels[0][1] * 2 ** level, floor / 4 ** (depth - level), points];
    assert.deepEqual([conductor, discriminant, first * second], expected);
  }
});

visit("a path to a drawn curve keeps to the drawn edges, and an example brings its view", "static", async (app) => {
  await app.open("#volcano?v=2&p=28697&a=1739&b=20134&degree=2&method=sutherland-general&trail=40");
  await app.press("Find a path here");
  assert.equal(await app.page.locator("figure").getAttribute("data-name"), "volcano");
  await app.press("To the end");
  const degree = Number(/degree (\d+) in all/.exec(await app.text(".verdict"))[1]);
  assert.ok(Number.isInteger(Math.log2(degree)) && degree > 1);
  assert.match(await app.run("isoscope"), new RegExp(`\\b${degree}\\b`));

  await app.choose("The path");
  await app.choose("The volcano");
  await app.preset("Supersingular");
  assert.equal(await app.page.locator("figure").getAttribute("data-name"), "graph");
  await app.open("#volcano?v=2&p=761&a=2&b=39&vertices=1");
  assert.doesNotMatch(await app.text("figcaption"), /no isogeny/);
});

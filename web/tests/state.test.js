// Nothing that the reader did is lost.

import assert from "node:assert/strict";

import { visit } from "./site.js";

visit("Back undoes one change, and each page keeps its state", "static", async (app) => {
  await app.open("#volcano");
  await app.page.locator("[name=b]").pressSequentially("17");
  const typed = await app.value("b");
  await app.settled();
  await app.fill({ p: "769" });
  await app.tab("Validate");
  await app.fill({ keys: "158\nnot a key" });
  await app.tab("Volcano");
  assert.deepEqual([await app.value("p"), await app.value("b")], ["769", typed]);
  await app.tab("Validate");
  assert.equal(await app.value("keys"), "158\nnot a key");
  for (let step = 0; step < 5; step++) await app.back();
  assert.deepEqual([await app.value("p"), await app.value("b")], ["761", typed]);
  await app.back();
  assert.equal(await app.value("b"), "39");

  await app.press("↑ up");
  await app.press("Start the walks here");
  assert.match(await app.card("Selected curve"), /^Your curve j = 113/);
  await app.back();
  assert.match(await app.card("Selected curve"), /^Selected curve j = 113/);
});

visit("the theme and the choice of server survive a reload", "server", async (app) => {
  await app.open("#count");
  const paper = () => app.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await app.press("Switch between light and dark");
  await app.page.reload();
  await app.settled();
  assert.notEqual(await paper(), light);
  assert.match(await app.text(".status"), /on the server/);
});

visit("the link is the view: its zoom, and its step while it plays", "static", async (app) => {
  await app.open("#volcano");
  await app.preset("A deep one");
  await app.press("Zoom in", 2);
  const drawing = () => app.page.locator(".stage .vertices path").first().getAttribute("d");
  const [link, zoomed] = [await app.link("zoom=2.56"), await drawing()];
  await app.open(link);
  assert.equal(await drawing(), zoomed);

  await app.preset("A real 512-bit key");
  await app.press("Play");
  await app.page.waitForURL((url) => Number(new URLSearchParams(url.hash).get("step")) > 12);
  assert.equal(await app.page.getByRole("button", { name: "Pause" }).count(), 1);
});

visit("an example brings its view, a selection ends with its graph, and the focus stays", "static", async (app) => {
  await app.open("#volcano");
  await app.choose("Along the walk");
  await app.preset("A deep one");
  assert.ok(await app.page.getByRole("radio", { name: "The volcano" }).isChecked());

  await app.page.locator(".exits button").last().press("Enter");
  await app.settled();
  assert.ok(await app.page.evaluate(() => !!document.activeElement.closest(".cards")));
  await app.page.getByRole("button", { name: "Start the walks here" }).press("Enter");
  await app.settled();
  assert.ok(await app.page.evaluate(() => !!document.activeElement.closest("main")));
  await app.press("↓ down");
  await app.fill({ b: "5" });
  assert.match(await app.card("Selected curve"), /^Your curve/);
});

// Figures, on the page and as files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { sampled } from "../../wasm/tests/sampled.js";
import { visit } from "./site.js";

const PHONE = { viewport: { width: 390, height: 844 } };
const DESK = { viewport: { width: 1280, height: 800 } };
const SEARCH =
  "#audit?v=1&mode=search&family=weierstrass&p=1000003&a=-3&from=1&step=1&cofactor=1&done=9&fallen=2-6.3-3";
const PAGES = ["#volcano", "#ladder", "#validate", "#exchange", "#sign", "#count", "#audit", "#log", SEARCH];
/** These take too long, and draw nothing that the others do not. */
const SLOW = [
  "P-256",
  "Curve25519",
  "P-256 beside Curve25519",
  "A pairing curve",
  "A 255-bit pair",
  "A false claim",
  "A real weak curve",
];

/** Pairs of labels that cover each other, and labels that leave their frame. It runs in the page or in a saved file. */
function collisions() {
  return [...document.querySelectorAll("svg.drawing, svg:root")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll("text")]
      .filter((label) => label.textContent.trim())
      .map((label) => {
        const { left, right, top, bottom, height } = label.getBoundingClientRect();
        // A line's box is taller than its ink.
        return { text: label.textContent, left, right, top: top + 0.22 * height, bottom: bottom - 0.2 * height };
      });
    const meet = (a, b) => a.left < b.right - 0.5 && b.left < a.right - 0.5 && a.top < b.bottom && b.top < a.bottom;
    return labels.flatMap((a, index) => [
      ...(a.left < frame.left - 1 || a.right > frame.right + 1 ? [`${a.text} is cut off`] : []),
      ...labels.slice(0, index).flatMap((b) => (meet(a, b) ? `${a.text} covers ${b.text}` : [])),
    ]);
  });
}

for (const options of sampled(2, [PHONE, DESK])) {
  const body = async (app) => {
    const found = [];
    const look = async (place) =>
      found.push(...(await app.page.evaluate(collisions)).map((fault) => `${place}: ${fault}`));
    for (const page of PAGES) {
      await app.open(page);
      await look(page);
      const titles = await app.page.locator(".presets a, .presets option:not([hidden])").allTextContents();
      const examples = titles.filter((title) => page === "#ladder" || !SLOW.includes(title));
      for (const title of page === SEARCH ? [] : examples.length > 0 ? examples : [undefined]) {
        if (title) await app.preset(title);
        await look(`${page} ${title}`);
        const [end, views] = [
          app.page.getByRole("button", { name: "To the end" }),
          app.page.locator("figure .switch input"),
        ];
        if (await end.count()) await app.press("To the end");
        if (await app.page.locator(".exits button").count()) await app.page.locator(".exits button").first().click();
        for (let view = Math.max(1, await views.count()) - 1; view >= 0; view--) {
          if (await views.count()) await views.nth(view).check();
          await app.settled();
          await look(`${page} ${title}, view ${view}`);
        }
      }
    }
    assert.deepEqual(found, []);
  };
  visit(`no label covers another in any example, at ${options.viewport.width} px`, "static", body, options);
}

visit("every figure saves with its words and its key, as SVG and as PNG", "static", async (app) => {
  const viewer = await app.page.context().newPage();
  for (const page of PAGES) {
    await app.open(page);
    for (const figure of await app.page.locator("figure").all()) {
      const input = await app.downloaded(figure.getByRole("button", { name: "Save SVG" }));
      assert.doesNotMatch(input.replace(/<style>.*<\/style>/, ""), /var\(|class=|NaN|undefined/);
      assert.match(input, /@font-face.*base64/);
      execFileSync("python3", ["-c", "import sys, xml.dom.minidom as xml; xml.parse(sys.stdin)"], { input });

      await viewer.goto(`data:image/svg+xml;base64,${Buffer.from(input).toString("base64")}`);
      await viewer.evaluate(() => document.fonts.ready);
      assert.deepEqual(await viewer.evaluate(collisions), []);
      const saved = (await viewer.locator("text").allTextContents())
        .join("")
        .replace(/[\s^]/g, "")
        .replaceAll("ₚ", "p");
      for (const words of await figure
        .locator(".legend span:not(span span), figcaption > p, .drawing text")
        .allTextContents()) {
        assert.ok(saved.includes(words.replace(/[\s^]/g, "")), words);
      }
    }
  }
  await app.open("#volcano");
  const [svg, png] = [await app.downloaded("Save SVG"), await app.downloaded("Save PNG", null)];
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  assert.equal(png.readUInt32BE(16), 2 * Number(/width="(\d+)"/.exec(svg)[1]));
  assert.ok(png.length > 50_000);
});

for (const [colorScheme, options] of [
  ["light", PHONE],
  ["dark", DESK],
]) {
  const body = async (app) => {
    for (const page of [...PAGES, "#validate?v=1&mode=signature", "#validate?v=2&mode=points&points=x"]) {
      await app.open(page);
      await app.assertAccessible();
      assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), options.viewport.width);
      const moving = await app.page.evaluate(() =>
        [...document.querySelectorAll("*")].some((element) => parseFloat(getComputedStyle(element).transitionDuration)),
      );
      assert.ok(!moving);
    }
  };
  const title = `every page suits ${options.viewport.width} px, ${colorScheme} and reduced motion`;
  visit(title, "static", body, { ...options, colorScheme, reducedMotion: "reduce" });
}

for (const options of [PHONE, DESK]) {
  const { width, height } = options.viewport;
  const body = async (app) => {
    for (const page of ["#volcano", "#ladder", "#exchange", "#count"]) {
      await app.open(page);
      assert.match(await app.page.locator(".position").first().textContent(), / 0 of /);
      for (const part of [".player", ".story > *"]) {
        const box = await app.page.locator(part).first().boundingBox();
        assert.ok(box.y + box.height <= height, `${page} ${part} ends at ${box.y + box.height}`);
      }
    }
  };
  visit(`a page opens at its start, with its player and its story in sight at ${width} px`, "browser", body, options);
}

async function hasLargeTargets(app) {
  for (const page of PAGES) {
    await app.open(page);
    const small = await app.page.evaluate(() =>
      [...document.querySelectorAll("a, button:not(.number), select, summary, input:not([name=key])")].flatMap(
        (target) => {
          const { width, height } = target.getBoundingClientRect();
          return width > 0 && Math.min(width, height) < 43.5 ? target.outerHTML : [];
        },
      ),
    );
    assert.deepEqual(small, []);
  }
}
const TABLET = { viewport: { width: 1024, height: 768 }, hasTouch: true, isMobile: true };
visit("a tablet has targets of 44 px", "browser", hasLargeTargets, TABLET);

async function suitsFingers(app) {
  await hasLargeTargets(app);
  await app.open("#volcano");
  const labels = await app.page.locator(".labels text").allTextContents();
  assert.equal(labels.filter((text) => /^\d+$/.test(text)).length, 40);
  for (const level of ["crater", "level 1", "level 2", "floor"]) assert.ok(labels.includes(level), level);

  await app.press("Copy command");
  const notice = await app.page.locator("[data-notice=Copied]").boundingBox();
  assert.ok(notice.x > 0 && notice.x + notice.width < PHONE.viewport.width);
}
visit("a phone has targets of 44 px, and every number of the opening volcano", "browser", suitsFingers, PHONE);

visit("a notice stays when it comes as the last one goes", "browser", async (app) => {
  const { page } = app;
  await page.clock.install({ time: 0 });
  await app.open("#ladder");
  await page.clock.pauseAt(3_600_000);
  const copy = async () => {
    await page.getByRole("button", { name: "Copy command" }).dispatchEvent("click");
    // The clipboard answers in order, so the page has then heard of its own copy.
    await page.evaluate(() => navigator.clipboard.readText());
  };
  for (let gap = 1790; gap < 1830; gap += 4) {
    await copy();
    await page.clock.runFor(gap);
    await copy();
    await page.clock.runFor(1000);
    assert.equal(await page.locator(".notice").textContent(), "Copied", `after ${gap} ms`);
    await page.clock.runFor(1000);
    assert.equal(await page.locator(".notice").textContent(), "");
  }
});

async function keepsNamesApart(app) {
  await app.open("#volcano");
  const names = await app.page.evaluate(() =>
    [...document.querySelectorAll(".masthead nav a")].map((link) => {
      const text = new Range();
      text.selectNodeContents(link);
      return text.getBoundingClientRect().toJSON();
    }),
  );
  for (const [index, name] of names.entries()) {
    const next = names[index + 1];
    assert.ok(name.right <= 320 && (next?.top !== name.top || next.left - name.right >= 6));
  }
  const [lede, picture] = await Promise.all([".lede", "figure"].map((part) => app.page.locator(part).boundingBox()));
  assert.ok(lede.y < picture.y);
}
visit("at 320 px the pages' names are apart, and a volcano is explained first", "static", keepsNamesApart, {
  viewport: { width: 320, height: 640 },
});

// Every link within the manual leads to a file, and to a heading in it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { blocksOf, pages, textOf } from "./pages.js";

const prose = (page) => textOf(page).replace(/^```.*\n(.*\n)*?```$/gm, "");

/** As GitHub makes them from headings. */
const anchors = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{Nd} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

for (const page of pages) {
  test(`the links of ${page}`, () => {
    const links = [
      ...prose(page)
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ];
    const broken = links.filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(target) || (anchor && !anchors(target).includes(anchor));
    });
    assert.deepEqual(
      broken.map(([link]) => link),
      [],
    );
  });
}

test("every fenced block names its language, by which a test finds it", () => {
  const known = ["console", "pycon", "js", "rust", "go", "gp", "sh", "json", "toml", "text"];
  for (const page of pages) {
    for (const { language, code } of blocksOf(page)) assert.ok(known.includes(language), `${page}: ${code}`);
  }
});

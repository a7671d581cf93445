// The JavaScript of the manual runs. A page's examples are one module, and `code; // => value` is checked.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { examplesOf, pages } from "./pages.js";

for (const page of pages) {
  const code = examplesOf(page, "js").join("\n");
  if (!code) continue;
  test(`the JavaScript of ${page}`, () => {
    const checked = code.replace(/^(.*); \/\/ => (.*)$/gm, "deepEqual($1, $2);");
    const input = `import { deepEqual } from "node:assert/strict";\n${checked}`;
    const { status, stderr } = spawnSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" });
    assert.equal(status, 0, stderr);
  });
}

// The commands of the guide and the README print what those pages show.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";

const env = { PATH: `${dirname(resolve(process.env.ISOSCOPE ?? "target/debug/isoscope"))}:${process.env.PATH}` };

/** `...` stands for the rest of a line, or alone for any lines. */
function pattern(shown) {
  const escaped = shown.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll("\\.\\.\\.", "…");
  return new RegExp(`^${escaped.replace(/^…\n/gm, "(.*\\n)*").replace(/ ?…/g, ".*")}$`);
}

for (const page of ["docs/guide.md", "README.md"]) {
  test(`the commands of ${page}`, (context) => {
    const cwd = mkdtempSync(join(tmpdir(), "isoscope-"));
    context.after(() => rmSync(cwd, { recursive: true }));
    const blocks = readFileSync(new URL(`../../${page}`, import.meta.url), "utf8").matchAll(/```console\n(.*?)```/gs);
    const steps = [...blocks].flatMap(([, block]) => [...block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)]);
    assert.ok(steps.length >= 3);
    for (const [, command, shown] of steps) {
      const { stdout, stderr } = spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8" });
      assert.match(stdout + stderr, pattern(shown), command);
    }
  });
}

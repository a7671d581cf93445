// The commands of the manual print what it shows. A page's commands run in order, in one empty folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { serve } from "../release/program/service.js";
import { examplesOf, pages } from "./pages.js";
import { terminal } from "./terminal.js";

/** `...` stands for any part of a line, or alone for any lines. */
function pattern(shown) {
  const escaped = shown.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll("\\.\\.\\.", "…");
  return new RegExp(`^${escaped.replace(/^…\n/gm, "(.*\\n)*").replace(/ ?…/g, ".*")}$`);
}

const AS_ON_A_TERMINAL = 'exec 2>&1; curl() { command curl --silent --show-error "$@"; };';
const ADDRESS = /(http:\/\/)?(localhost|127\.0\.0\.1):8080/g;

for (const page of pages) {
  const steps = examplesOf(page, "console").flatMap((block) => [
    ...block.matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm),
  ]);
  if (steps.length === 0) continue;
  test(`the commands of ${page}`, async (context) => {
    const options = terminal(context);
    const service = steps.some(([, command]) => command.match(ADDRESS)) && (await serve(context));
    for (const [, command, shown] of steps) {
      const script = `${AS_ON_A_TERMINAL} ${command.replace(ADDRESS, () => service.url.origin)}`;
      const { stdout } = spawnSync("sh", ["-c", script], options);
      assert.match(stdout.replace(/[^\n]$/, "$&\n"), pattern(shown), command);
    }
  });
}

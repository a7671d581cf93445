// The example in each subcommand's help runs. They run in the order of the list, in one folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { serve } from "../release/program/service.js";
import { terminal } from "./terminal.js";

test("every subcommand is listed in a group, and has an example that succeeds", async (context) => {
  const options = terminal(context);
  const run = (command) => spawnSync("sh", ["-c", command], options);
  writeFileSync(join(options.cwd, "report.txt"), "The quarterly report\n");
  const { port } = (await serve(context)).url;
  const names = run("isoscope --help").stdout.match(/(?<=^ {2})[a-z][a-z-]+(?= {2,}[A-Z])/gm);
  assert.ok(names.length > 30);
  for (const name of names) {
    const [, example] = run(`isoscope ${name} --help`).stdout.split("\nExample:\n");
    assert.match(example, new RegExp(`^( {2}isoscope ${name}\\b.*\n)+$`));
    // The service that the probe asks was started with this flag.
    if (name === "serve") continue;
    const { status, stderr } = run(`set -e\n${example.replace("8080", port)}`);
    assert.equal(status, 0, example + stderr);
  }
});

// The short form of tests/long/test_constant_time.py, on the build that the other tests use.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const EXCHANGE = fileURLToPath(new URL("../../target/debug/examples/exchange", import.meta.url));
const canRun = process.arch === "x64" && !spawnSync("valgrind", ["--version"]).error;
const options = { skip: !canRun && "it needs valgrind on x86-64" };

function complaints(params, way) {
  const flags = ["--quiet", "--error-exitcode=99", "--exit-on-first-error=yes"];
  const { status, stderr } = spawnSync("valgrind", [...flags, EXCHANGE, "taint", params, "portable", way], { encoding: "utf8" });
  assert.equal(status, stderr ? 99 : 0, stderr);
  return stderr;
}

test("no branch or address of an exchange depends on a secret", options, () => {
  for (const params of ["ctidh-511", "x25519"]) assert.equal(complaints(params, "alone"), "");
});

test("valgrind catches the action that is not constant-time", options, () => {
  assert.match(complaints("toy-419", "vartime"), /depends on uninitialised value/);
});

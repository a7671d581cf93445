// What the Makefile would run.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";

function plan(...goals) {
  const options = { cwd: new URL("../..", import.meta.url), env: { ...process.env, MAKEFLAGS: "" }, encoding: "utf8" };
  return execFileSync("make", ["--dry-run", "--always-make", "SUDO=sudo", ...goals], options);
}

const moduleFlags = (goal) =>
  Array.from(plan(goal).matchAll(/RUSTFLAGS="(.*?)".*--profile wasm/g), ([, flags]) => flags);

test("the build compiles the core for WebAssembly once, and the npm package twice", () => {
  assert.deepEqual(moduleFlags("build"), ["-C target-feature=+simd128"]);
  assert.deepEqual(moduleFlags("wasm"), ["-C target-feature=+simd128", ""]);
});

test("the build checks Node before anything else is run", () => {
  assert.doesNotMatch(plan("build").split("check-node.js")[0], /npm|cargo build|micromamba/);
});

test("only the long tests need root or Emscripten", () => {
  assert.doesNotMatch(plan("test"), /sudo|emcc|emscripten/);
  assert.match(plan("long-emscripten"), /C_BUILD=emscripten/);
});

test("every long test and every library with tests is in a part of the long suite", () => {
  // The plan leaves out the parts that have passed, unless it is told that none has.
  const folder = new URL("../../target/long", import.meta.url);
  const records = () => (existsSync(folder) ? readdirSync(folder, { recursive: true }) : []);
  const before = records();
  const commands = plan("test-long", "PASSED=");
  const folders = ["tests/long", "tests/long/service", "web/tests/long"];
  const files = folders.flatMap((folder) =>
    readdirSync(new URL(`../../${folder}`, import.meta.url)).map((name) => `${folder}/${name}`),
  );
  const missing = files.filter((file) => /\/test_\w+\.py$|\.test\.js$/.test(file) && !commands.includes(file));
  assert.deepEqual(missing, []);
  assert.deepEqual(records(), before, "a dry run must not record a pass");
  const crates = new Set(
    Array.from(commands.matchAll(/ISOSCOPE_CRATES="(.*?)"/g), ([, names]) => names.split(" ")).flat(),
  );
  const libraries = readdirSync(new URL("../../core", import.meta.url), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  const others = ["capi", "data", "go", "modular", "python", "src", "tools"];
  assert.deepEqual(
    libraries.map(({ name }) => name).filter((name) => !crates.has(name) && !others.includes(name)),
    [],
  );
});

// What can be checked of the image's recipe by reading it. `make long-docker` builds it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { test } from "node:test";

const root = new URL("../..", import.meta.url);
const read = (name) => readFileSync(new URL(name, root), "utf8");

test("the Dockerfile has nothing that only BuildKit understands", () => {
  assert.doesNotMatch(read("Dockerfile"), /^(RUN\s+--|(COPY|ADD)\s.*--(link|chmod|parents|exclude)|#\s*syntax)|<</m);
});

test("the manifests name an image that `make image` makes", () => {
  const plan = execFileSync("make", ["--dry-run", "image"], { cwd: root, encoding: "utf8" });
  for (const manifest of ["deploy/search-job.yaml", "deploy/kubernetes/deployment.yaml"]) {
    assert.ok(plan.includes(`--tag ${/image: (.*)/.exec(read(manifest))[1]} `), manifest);
  }
});

test("the build's context has every crate of the workspace, without which Cargo builds none", () => {
  const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd: root });
  const { packages, workspace_root } = JSON.parse(metadata);
  const included = read(".dockerignore").match(/(?<=^!).*/gm);
  for (const { manifest_path } of packages) {
    const folder = `${relative(workspace_root, dirname(manifest_path))}/`;
    assert.ok(
      included.some((path) => folder.startsWith(`${path}/`)),
      folder,
    );
  }
});

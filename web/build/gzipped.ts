import { readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import type { Plugin } from "vite";

/** Leaves a .gz beside each asset that compresses, so that no server has to make one. */
export function gzipped(): Plugin {
  return {
    name: "gzipped",
    async writeBundle({ dir = "dist" }) {
      for (const name of await readdir(join(dir, "assets"))) {
        const path = join(dir, "assets", name);
        if (/\.(js|css|wasm)$/.test(name)) await writeFile(`${path}.gz`, gzipSync(await readFile(path), { level: 9 }));
      }
    },
  };
}

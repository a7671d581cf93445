import { readFile } from "node:fs/promises";

/** Node's `fetch` does not read files. */
export function source(url: URL): Promise<BufferSource> | URL {
  return readFile(url);
}

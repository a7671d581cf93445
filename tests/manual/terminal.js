import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

/** The options of a shell in an empty folder, with the program on its path. */
export function terminal(context) {
  const cwd = mkdtempSync(join(tmpdir(), "isoscope-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  const env = { PATH: `${dirname(resolve(process.env.ISOSCOPE ?? "target/debug/isoscope"))}:${process.env.PATH}` };
  return { cwd, env, encoding: "utf8", timeout: 120_000 };
}

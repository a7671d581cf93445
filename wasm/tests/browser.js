import { execFileSync } from "node:child_process";

import { chromium } from "playwright-core";

/** The system's Chromium, since Playwright's own is a download. */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update"] });
}

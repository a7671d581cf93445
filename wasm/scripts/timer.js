// For `make bench`: times requests in Chromium. Each line in is [backend, method, request], and each
// line out is [answer, seconds].

import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { createServer } from "vite";

import { launch } from "../tests/browser.js";

// Otherwise Vite ends the process as soon as standard input ends.
process.env.CI = "true";
const root = fileURLToPath(new URL("..", import.meta.url));
const server = await (await createServer({ root, logLevel: "silent", server: { host: "127.0.0.1", port: 0 } })).listen();
const browser = await launch();
const page = await browser.newPage();
await page.goto(`${server.resolvedUrls.local[0]}package.json`);

for await (const line of createInterface({ input: process.stdin })) {
  const timed = await page.evaluate(async ([backend, method, request]) => {
    const isoscope = await (await import("/dist/index.js")).load({ backend });
    const started = performance.now();
    return [isoscope[method](request), (performance.now() - started) / 1000];
  }, JSON.parse(line));
  console.log(JSON.stringify(timed));
}
await browser.close();
await server.close();

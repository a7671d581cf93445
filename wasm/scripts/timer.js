// For `make bench`: times requests in Chromium. Each line in is [backend, method, request], and each
// line out is [answer, seconds]. The back end "sqisign-rs" is that crate's module, whose file is the argument.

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

await page.route("**/peer.wasm", (route) => route.fulfill({ path: process.argv[2] }));

async function timeOurs([backend, method, request]) {
  const isoscope = await (await import("/dist/index.js")).load({ backend });
  const started = performance.now();
  return [isoscope[method](request), (performance.now() - started) / 1000];
}

async function timePeer([, , { items }]) {
  globalThis.peer ??= await WebAssembly.instantiate(await (await fetch("/peer.wasm")).arrayBuffer());
  const { memory, reserve, verify } = globalThis.peer.instance.exports;
  const calls = items.map(({ public_key, signature, message }) => {
    const bytes = `${public_key}${signature}${message}`.match(/../g).map((pair) => parseInt(pair, 16));
    const address = reserve(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, address);
    const lengths = [public_key, signature, message].map((digits) => digits.length / 2);
    return [{ 83: 1, 129: 3, 169: 5 }[lengths[0]], address, ...lengths];
  });
  const started = performance.now();
  return [{ valid_count: calls.filter((call) => verify(...call)).length }, (performance.now() - started) / 1000];
}

for await (const line of createInterface({ input: process.stdin })) {
  const question = JSON.parse(line);
  console.log(JSON.stringify(await page.evaluate(question[0] === "sqisign-rs" ? timePeer : timeOurs, question)));
}
await browser.close();
await server.close();

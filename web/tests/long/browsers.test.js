// Each page's main path in Debian's Firefox and WebKitGTK. Playwright drives neither, so driver.js does from within.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { preview } from "vite";

import { order } from "../brute.js";

const SIMD = "on simd128";
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const { request: signed } = JSON.parse(read("../../../tests/vectors/sqisign-3.jsonl").split("\n")[0]);
const PATHS = [
  {
    link: "#volcano?v=1&p=28697&a=1739&b=20134&step=0",
    press: ["To the end", "Save PNG"],
    shows: [SIMD, "Ordinary.", "saved image/png"],
  },
  { link: "#ladder?v=1&p=419&a=158&x=24&k=420&view=lanes", shows: [SIMD, "It reaches infinity"] },
  { link: "#validate?v=1&params=toy-419&encoding=integer&keys=157%0A158", shows: [SIMD, "1 valid, 1 invalid"] },
  {
    link: `#validate?v=2&mode=signature&signer=${signed.public_key}&signature=${signed.signature}`,
    shows: [SIMD, "Valid. This key signed"],
  },
  { link: "#exchange", press: ["Exchange fresh keys"], shows: [SIMD, "The shared keys are equal"] },
  { link: "#sign", press: ["Make a key, and sign"], shows: [SIMD, "Your key", "Valid. The key below"] },
  { link: "#log?v=2&curve=y^2=x^3%2B347*x%2B76+mod+617&base=467,425&point=467,192", shows: [SIMD, "k = 108."] },
  { link: "#count?v=1&p=1000003&a=5&b=11&method=sea", shows: [SIMD, `${order(1000003, 0, 5, 11)} points`] },
  { link: "#audit?v=1&curve=secp256k1&seconds=300", shows: [SIMD, "Sound: "] },
  {
    link: "#audit?v=1&mode=search&family=montgomery&p=2^255-19&from=486602&step=4&cofactor=8&twist=4",
    press: ["Start"],
    shows: [SIMD, "486662 qualifies"],
  },
];

/** Debian has the first, and Ubuntu the second. */
const FIREFOX = ["firefox-esr", "firefox"].find((name) => !spawnSync(name, ["--version"]).error);

/** Firefox would call on its makers' hosts. Here every host but this machine is a closed port on it. */
const OFFLINE = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": 9,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": 9,
  "network.proxy.failover_direct": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

const COMMANDS = {
  Firefox(url, home) {
    const lines = Object.entries(OFFLINE).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    writeFileSync(join(home, "user.js"), lines.join("\n"));
    return [FIREFOX, "--headless", "--no-remote", "--profile", home, url];
  },
  WebKitGTK(url) {
    const files = execFileSync("find", ["/usr/lib", "-path", "*/webkit*gtk*/MiniBrowser"], { encoding: "utf8" });
    return ["xvfb-run", "--auto-servernum", files.split("\n")[0], url];
  },
};

for (const [name, command] of Object.entries(COMMANDS)) {
  test(`every page works in ${name}`, { timeout: 600_000 }, async (context) => {
    let report;
    const reported = new Promise((resolve) => (report = resolve));
    const files = {
      "/driver": ["text/html", '<!doctype html><body><script type="module" src="/driver.js"></script>'],
      "/driver.js": ["text/javascript", read("driver.js")],
      "/paths": ["application/json", JSON.stringify(PATHS)],
    };
    const serveDriver = async (request, response, next) => {
      if (request.url === "/results") return report(await json(request).finally(() => response.end()));
      const [type, contents] = files[request.url] ?? [];
      return type ? response.setHeader("content-type", type).end(contents) : next();
    };
    const host = await preview({
      root: fileURLToPath(new URL("../..", import.meta.url)),
      configFile: false,
      logLevel: "silent",
      plugins: [{ name: "driver", configurePreviewServer: ({ middlewares }) => void middlewares.use(serveDriver) }],
      preview: { host: "127.0.0.1", port: 0 },
    });
    const home = mkdtempSync(join(tmpdir(), "isoscope-"));
    const [program, ...words] = command(`${host.resolvedUrls.local[0]}driver`, home);
    const browser = spawn(program, words, { detached: true, stdio: "ignore", env: { ...process.env, HOME: home } });
    const ended = once(browser, "exit");
    context.after(async () => {
      await host.close();
      if (browser.exitCode === null) process.kill(-browser.pid);
      await ended;
      rmSync(home, { recursive: true, maxRetries: 9 });
    });

    const results = await Promise.race([reported, ended.then(() => [])]);
    assert.equal(results.length, PATHS.length, `${name} ended early`);
    PATHS.forEach(({ link, shows }, index) => {
      assert.deepEqual(results[index].errors, [], link);
      for (const part of shows)
        assert.ok(results[index].text.includes(part), `${link} lacks "${part}": ${results[index].text}`);
    });
  });
}

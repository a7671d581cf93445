// The pages of a service that asks for a token.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { serve, visit } from "./site.js";

const TOKEN = "0123456789abcdef0123456789abcdef";
const folder = mkdtempSync(join(tmpdir(), "isoscope-"));
writeFileSync(join(folder, "tokens"), TOKEN);
const service = await serve("--tokens-file", join(folder, "tokens"));
after(() => {
  service.stop();
  rmSync(folder, { recursive: true });
});
const guarded = { url: () => service.url };

async function asksForTheToken(app) {
  await app.open("#count?v=1&p=617&a=347&b=76");
  assert.match(await app.text(".status"), /wants an access token.*Run it in this browser/);
  await app.page.getByLabel("Access token").fill(TOKEN);
  await app.page.getByText(/^Computed on the server/).waitFor();
  assert.match(await app.text(".result"), /\b654\b/);
  assert.ok(!app.page.url().includes(TOKEN));
  assert.match(await app.run("curl", { env: { ...process.env, TOKEN } }), /"order":"654"/);
  assert.ok(!(await app.text(".reproduce")).includes(TOKEN));
}
visit("the app asks for the token, and keeps it out of the URL", "server", asksForTheToken, guarded);

const frozen = await serve();
after(frozen.stop);

async function givesUp(app) {
  await app.open("#count");
  // The browser reads what is typed, so it needs the core from this server first.
  await app.fill({ a: "5" });
  frozen.child.kill("SIGSTOP");
  await app.fill({ p: "617", a: "347", b: "76" });
  assert.match(await app.text(".status"), /has not answered for \d+ seconds.*Try again/);
  frozen.child.kill("SIGCONT");
  await app.press("Run it in this browser");
  assert.match(await app.text("main"), /Computed in this browser.*\b654\b/);
}
visit("a server that freezes is given up, and one click goes on without it", "server", givesUp, {
  url: () => frozen.url,
});

async function viewerWorks({ page, root }) {
  await page.goto(`${root}docs`);
  await page.getByRole("button", { name: "Authorize", exact: true }).click();
  await page.locator(".auth-container input").fill(TOKEN);
  await page.getByRole("button", { name: "Apply credentials" }).click();
  await page.getByRole("button", { name: "Close", exact: true }).last().click();
  await page.getByText("Count a curve's points").click();
  await page.getByRole("button", { name: "Execute" }).click();
  assert.match(await page.locator(".live-responses-table .highlight-code").innerText(), /"order": "1701411834/);
}
visit("the API's viewer works under the content security policy", "server", viewerWorks, guarded);

async function blamesTheServer(app) {
  await app.open("#validate?v=2&mode=signature");
  await app.preset("A list");
  assert.match(await app.text(".status"), /wants an access token.*Try again Run it in this browser/);
  assert.equal(await app.page.locator("[aria-invalid=true]").count(), 0);
}
visit("a server's refusal is not blamed on a list of signatures", "server", blamesTheServer, guarded);

const hasty = await serve("--deadline-seconds", "2");
after(hasty.stop);

async function namesTheDeadline(app) {
  await app.open("#audit");
  await app.fill({ seconds: "3600", curve: "y^2 = x^3 - 3*x + 7 mod 2^521 - 1" });
  assert.match(await app.text(".summary"), /deadline ended the audit after [\d.]+ s\. Run it in this browser/);
}
visit("an audit that the server cuts short says so", "server", namesTheDeadline, { url: () => hasty.url });

const narrow = await serve("--max-batch-keys", "7");
after(narrow.stop);

async function sendsParts(app) {
  await app.open("#validate");
  await app.fill({ keys: "158\n157\n199\n".repeat(11) });
  assert.match(await app.text(".verdicts"), /^33 keys: 22 valid, 11 invalid/);
}
visit("a list over the server's limit is sent in parts", "server", sendsParts, { url: () => narrow.url });

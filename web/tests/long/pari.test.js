// The PARI scripts that the pages offer, in PARI itself.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { visit } from "../site.js";

async function pari(app, link) {
  await app.open(link);
  await app.choose("PARI");
  const input = await app.copied("text=Copy command");
  return execFileSync("gp", ["-qf"], { input: `${input}\n`, encoding: "utf8", stdio: "pipe" }).trim();
}

visit("PARI counts what the page counts, in every model", "static", async (app) => {
  for (const curve of [
    "p=2^31-1&a=--3&b=0x1f",
    "model=montgomery&p=toy-419&a=-7",
    "model=edwards&p=10007&a=-1&b=2%2B3",
    "model=general&p=2&a=[0,0,1,-1,0]",
    "model=named&a=secp256k1",
    "model=named&a=ed25519",
  ]) {
    const order = await pari(app, `#count?v=1&${curve}`);
    const shown = order.length > 15 ? app.copied(".headline .number") : app.text(".headline .number");
    assert.equal(await shown, order, curve);
  }
});

visit("PARI agrees with the other pages", "static", async (app) => {
  assert.equal(await pari(app, "#count?v=1&mode=compare&p=1000003&a=2&b=3&a2=40&b2=41"), "1");
  assert.equal(await pari(app, "#count?v=1&mode=compare&p=1000003&a=2&b=3&a2=2&b2=42"), "0");
  assert.equal(await pari(app, "#validate"), "1");
  assert.equal(await pari(app, "#validate?v=1&params=toy-419&encoding=integer&keys=157"), "0");
  assert.equal(await pari(app, "#ladder"), "infinity");
  const x = await pari(app, "#ladder?v=1&p=419&a=157&x=24&k=89");
  assert.match(await app.text(".verdict"), new RegExp(`x = ${x}\\.`));

  const [roots, supersingular] = (await pari(app, "#volcano")).split("\n");
  const exits = await app.page.locator(".exits .number").allInnerTexts();
  assert.deepEqual([roots.match(/\d+/g).sort(), supersingular], [exits.sort(), "0"]);
});

visit("PARI finds the same neighbours over F_p²", "static", async (app) => {
  const [roots, supersingular] = (await pari(app, "#volcano?v=1&p=431&extension=2&a=1&b=0&degree=3")).split("\n");
  const exits = new Set(await app.page.locator(".exits .number").allInnerTexts());
  assert.deepEqual([new Set(roots.match(/\d+/g)), supersingular], [exits, "1"]);
});

// The scripts that the pages offer, in PARI and in Sage themselves.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { visit } from "../site.js";

const PYTHON = fileURLToPath(new URL("../../../target/python/bin/python", import.meta.url));
const AS_SAGE = `import sys
from sage.all__sagemath_schemes import *
from sage.repl.preparse import preparse_file
exec(preparse_file(sys.stdin.read()))`;
const PROGRAMS = { PARI: ["gp", ["-qf"]], Sage: [PYTHON, ["-c", AS_SAGE]] };

/** The lines that the page's script prints. */
async function linesOf(app, program) {
  await app.choose(program);
  const input = `${await app.page.locator(".reproduce pre").textContent()}\n`;
  const { status, stdout, stderr } = spawnSync(...PROGRAMS[program], { input, encoding: "utf8", timeout: 120_000 });
  assert.deepEqual([status, stderr], [0, ""], input);
  return stdout.trim().split("\n");
}

async function pari(app, link) {
  await app.open(link);
  return (await linesOf(app, "PARI")).join("\n");
}

visit("PARI counts what the page counts, in every model", "static", async (app) => {
  for (const curve of [
    "p=2^31-1&a=--3&b=0x1f",
    "model=montgomery&p=toy-419&a=-7",
    "model=edwards&p=10007&a=-1&b=2%2B3",
    "model=general&p=2&a=[0,0,1,-1,0]",
    "model=named&a=secp256k1",
    "model=named&a=ed25519",
    "p=431&extension=2&a=i&b=3",
    "model=edwards&p=103&modulus=z^3%2B2&a=z&b=5",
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

/** What the page says that the last line of its script must be. */
async function expected(app) {
  if (await app.page.getByRole("button", { name: "To the end" }).count()) await app.press("To the end");
  const text = await app.text(".result");
  if (/ Not isogenous\.| Ordinary\./.test(` ${text}`)) return "0";
  if (/Isogenous\.|Supersingular\./.test(text)) return "1";
  return /It reaches infinity/.test(text) ? "infinity" : undefined;
}

for (const page of ["#volcano", "#ladder", "#validate", "#count"]) {
  visit(`every example of ${page} has the page's result in PARI and in Sage`, "browser", async (app) => {
    await app.open(page);
    const links = await app.page.locator(".presets a").evaluateAll((all) => all.map(({ hash }) => hash));
    const others = page === "#volcano" ? ["#volcano?v=2&p=761&a=2&b=39&degree=19"] : [];
    for (const link of [...links, ...others]) {
      await app.open(link);
      if (!(await app.page.getByRole("radio", { name: "Sage" }).count())) continue;
      const [ofPari, ofSage] = [await linesOf(app, "PARI"), await linesOf(app, "Sage")];
      const last = ofSage.at(-1).replace("True", "1").replace("False", "0");
      assert.equal(last, ofPari.at(-1), link);
      if (page !== "#validate") assert.equal(last, (await expected(app)) ?? last, link);
    }
  });
}

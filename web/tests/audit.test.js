import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";

import { order } from "./brute.js";
import { inBothModes, visit } from "./site.js";

const marks = async (app, check) => app.page.locator(`[data-row="${check}"] .mark`).allInnerTexts();
const pem = (label, der) => `-----BEGIN ${label}-----\n${der.toString("base64")}\n-----END ${label}-----\n`;
/** The OID of secp256k1, in DER. */
const OID = Buffer.from("06052b8104000a", "hex");

inBothModes("a pasted curve gets its verdict first, its factors to scale, and a report to keep", async (app) => {
  await app.open("#audit");
  await app.fill({ curve: "ellinit([5, 11], 1000003)" });
  assert.match(await app.text(".report"), /^Your curve Weak:/);
  const report = JSON.parse(await app.downloaded("Save JSON"));
  const points = order(1000003, 0, 5, 11);
  assert.deepEqual([report.order, report.checks.rho.result], [String(points), "fail"]);

  const lengths = await app.page
    .locator(".factors > g")
    .first()
    .locator("rect")
    .evaluateAll((all) => all.map((piece) => piece.width.baseVal.value));
  const share = lengths[0] / lengths.reduce((a, b) => a + b);
  assert.ok(Math.abs(share - Math.log(Number(report.subgroup_order)) / Math.log(points)) < 1e-4);

  const shown = await app.text(".report");
  await app.open(await app.link("curve=%7B"));
  assert.equal(await app.text(".report"), shown);
});

visit("two curves stand side by side, and print on one page", "static", async (app) => {
  await app.open("#audit");
  await app.fill({ seconds: "1" });
  await app.press("Add a second curve");
  // As SafeCurves has them.
  assert.deepEqual(await marks(app, "Ladder"), ["✕ Fail", "✓ Pass"]);
  assert.equal(JSON.parse(await app.downloaded("Save JSON")).length, 2);
  await app.assertAccessible();
  for (const format of ["A4", "Letter"]) {
    const pdf = await app.page.pdf({ format, margin: { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" } });
    assert.equal(pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length, 1);
  }
});

inBothModes("checks fill in as they end, and what is unknown does not look like a pass", async (app) => {
  await app.open("#audit");
  await app.page.evaluate(() => (location.hash = "#audit?v=1&curve=P-521&seconds=300"));
  await app.page.getByText("Working…").first().waitFor();
  assert.deepEqual(await marks(app, "Pollard’s rho"), ["✓ Pass"]);
  await app.press("Cancel");
  assert.deepEqual(await marks(app, "CM discriminant"), ["? Unknown"]);
  assert.match(await app.text(".summary"), /undecided, which is not a pass/);
  assert.equal(await app.page.locator(".summary .yes").count(), 0);
  const colour = (selector) =>
    app.page
      .locator(selector)
      .first()
      .evaluate((mark) => getComputedStyle(mark).color);
  assert.notEqual(await colour(".mark.unknown"), await colour(".mark.pass"));
});

visit("a file's claims are checked, and its private key goes nowhere", "server", async (app) => {
  await app.open("#audit?v=1&seconds=1");
  const sent = [];
  app.page.on("request", (request) => sent.push(request.postData()));
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "secp256k1" });
  const secret = privateKey.export({ type: "sec1", format: "pem" });
  for (const file of [OID, pem("EC PARAMETERS", OID) + secret]) {
    await app.upload("Open a file", file);
    assert.match(await app.text(".summary"), /^secp256k1 /);
  }
  sent.push(await app.link("curve="), await app.text(".reproduce"), await app.downloaded("Save JSON"));
  assert.ok(!decodeURIComponent(sent.join()).includes(secret.split("\n")[1]));

  await app.fill({ curve: '{"curve": "secp256k1", "generator": ["1", "2"]}' });
  assert.deepEqual(await marks(app, "Generator"), ["✕ Fail"]);
  assert.match(await app.run("isoscope"), /FAIL +generator/);
});

import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";

import { order } from "./brute.js";
import { inBothModes, visit } from "./site.js";

const marks = async (app, check) => app.page.locator(`[data-row="${check}"] .mark`).allInnerTexts();
const pem = (label, der) => `-----BEGIN ${label}-----\n${der.toString("base64")}\n-----END ${label}-----\n`;
/** The OID of secp256k1, in DER. */
const OID = Buffer.from("06052b8104000a", "hex");
/** MOV breaks this supersingular curve, and its order has two factors of about 190 bits, which no audit will find. */
const UNFACTORED = encodeURIComponent("y^2 = x^3 + x mod 4*(2^191+5)*(2^189+1299)-1");

inBothModes("a pasted curve gets its verdict first, its factors to scale, and a report to keep", async (app) => {
  await app.open("#audit");
  await app.fill({ curve: "ellinit([5, 11], 1000003)" });
  assert.match(await app.text(".report"), /^Your curve Weak Weak:/);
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
  assert.deepEqual(await marks(app, "Ladder"), ["△ Missed", "✓ Pass"]);
  assert.equal(JSON.parse(await app.downloaded("Save JSON")).length, 2);
  await app.assertAccessible();
  for (const format of ["A4", "Letter"]) {
    const pdf = await app.page.pdf({ format, margin: { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" } });
    assert.equal(pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length, 1);
  }
});

inBothModes("checks fill in as they end, and what is unknown does not look like a pass", async (app) => {
  await app.open("#audit");
  await app.page.evaluate((link) => (location.hash = link), `#audit?v=2&curve=${UNFACTORED}&seconds=300`);
  await app.page.getByText("Working…").first().waitFor();
  assert.deepEqual(await marks(app, "Pairing transfer"), ["✕ Fail"]);
  await app.press("Cancel");
  assert.deepEqual(await marks(app, "Pollard’s rho"), ["? Unknown"]);
  assert.match(await app.text(".summary"), /undecided, which is not a pass/);
  assert.equal(await app.page.locator(".summary .yes").count(), 0);
  const colour = (selector) =>
    app.page
      .locator(selector)
      .first()
      .evaluate((mark) => getComputedStyle(mark).color);
  assert.notEqual(await colour(".mark.unknown"), await colour(".mark.pass"));
});

visit("more time, and then Cancel, loses nothing that was known", "server", async (app) => {
  await app.open(`#audit?v=2&curve=${UNFACTORED}&seconds=1`);
  const known = await app.text(".report");
  assert.match(known, /^Your curve Weak /);
  const { reached } = await app.stall("curves/audit");
  await app.page.getByRole("button", { name: "Allow more time" }).click();
  await reached;
  assert.deepEqual(await marks(app, "Pairing transfer"), ["✕ Fail"]);
  await app.press("Cancel");
  assert.equal(await app.text(".report"), known);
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
  sent.push(
    decodeURIComponent(await app.link("curve=")),
    await app.text(".reproduce"),
    await app.downloaded("Save JSON"),
  );
  assert.ok(!sent.join().includes(secret.split("\n")[1]));

  await app.fill({ curve: '{"curve": "secp256k1", "generator": ["1", "2"]}' });
  assert.deepEqual(await marks(app, "Generator"), ["✕ Fail"]);
  assert.match(await app.run("isoscope"), /FAIL +generator/);
});

const verdict = (app) =>
  app.page.locator(".summary .badge").evaluate(({ className, innerText }) => `${innerText} ${className.slice(6)}`);

visit("the verdict and each check's weight are the core's", "static", async (app) => {
  await app.open("#audit?v=2&curve=P-256");
  assert.equal(await verdict(app), "Sound yes");
  assert.deepEqual([await app.page.locator(".mark.fail").count(), await marks(app, "Ladder")], [0, ["△ Missed"]]);
  await app.preset("A pairing curve");
  const { checks } = JSON.parse(await app.downloaded("Save JSON"));
  for (const kind of ["claim", "attack", "precaution"]) {
    const shown = await app.page.locator(`[data-kind=${kind}] .check > span`).allTextContents();
    const details = Object.values(checks).flatMap((check) =>
      check.kind === kind ? check.detail.replace(/\^(?=\d)/g, "") : [],
    );
    assert.deepEqual(shown.toSorted(), details.toSorted());
  }
  await app.preset("A false name");
  assert.match(await app.text(".summary"), /^secp256k1 Weak .*The curve is labelled P-256, but it is secp256k1/);
  assert.equal(await verdict(app), "Weak no");
  await app.assertAccessible();
  await app.fill({ curve: pem("EC PARAMETERS", OID) + pem("VENDOR KEY", OID) });
  assert.equal(await verdict(app), "Undecided unsure");
  assert.match(await app.text(".unread"), /^Not read: PEM block 2/);
});

/** By PARI, this curve has 654 points, and (467, 425) has the order 109. */
const TOY = '"p": 617, "a": 347, "b": 76';

inBothModes("every member of a pasted curve is checked or refused, and a link keeps the claims", async (app) => {
  await app.open("#audit?v=2&curve=secp112r1");
  for (const [curve, check, mark] of [
    ['{"curve": "P-256", "G": [1, 1]}', "Generator", "✕ Fail"],
    ['{"curve": "P-256", "order": 7}', "Claimed order", "✕ Fail"],
    [`{"curve": {${TOY}}, "G": [467, 425], "order": 109}`, "Generator", "✓ Pass"],
    [
      `{"curve": {"p": 170141183460469231731687303715884105727, "a": 1, "b": 0}, "order": 7}`,
      "Claimed order",
      "✕ Fail",
    ],
    ["E = EllipticCurve(GF(617), [347, 76])\nG = E(467, 426)", "Generator", "✕ Fail"],
    [
      '{"curve": "secp112r1", "oid": "1.2.643.7.1.2.1.1.1", "name": "id-tc26-gost-3410-12-512-paramSetA"}',
      "Name",
      "✕ Fail",
    ],
  ]) {
    await app.fill({ curve });
    assert.deepEqual(await marks(app, check), [mark], curve);
    const shown = await app.text(".report table");
    await app.open(await app.currentLink());
    assert.equal(await app.text(".report table"), shown, curve);
  }
  for (const curve of ['{"curve": "P-256", "seed": 1}', `{${TOY}, "seed": 1}`]) {
    await app.fill({ curve });
    assert.match(await app.text(".field .fault"), /seed/);
    assert.equal(await app.page.locator(".report").count(), 0);
  }
});

visit("a page that takes only the equation says so, and links to an audit of the claims", "static", async (app) => {
  await app.open("#count");
  await app.fill({ model: "pasted", pasted: `{${TOY}, "G": [467, 426]}` });
  await app.press("Use this curve");
  await app.page.getByText("654 points").waitFor();
  assert.match(await app.text(".unused"), /does not check what else the text claims/);
  await app.preset("Audit those claims");
  assert.deepEqual(await marks(app, "Generator"), ["✕ Fail"]);
});

visit("a printed or saved audit has whole numbers, the generator, and how it was made", "static", async (app) => {
  const [p, x] = [2n ** 256n - 2n ** 32n - 977n, 0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798n];
  await app.open("#audit");
  const { program, date, seconds, generator } = JSON.parse(await app.downloaded("Save JSON"));
  assert.match(`${program}, ${date}, ${seconds}`, /^Isoscope \d+\.\d+\.\d+, \d{4}-\d\d-\d\d, 30$/);
  assert.equal(generator[0], String(x));
  await app.page.emulateMedia({ media: "print" });
  assert.match(await app.text(".printed"), new RegExp(`${p}.*allowed was 30 s\\. By ${program}, on ${date}`));
  const printed = await app.page
    .locator('[data-row="Generator’s x, y"] .number')
    .first()
    .evaluate((number) => getComputedStyle(number, "::after").content);
  assert.equal(printed, `"${x}"`);
});

visit("a long line stays in sight, and a cancelled audit does not start again", "server", async (app) => {
  await app.open("#audit");
  const { reached } = await app.stall("curves/audit");
  await app.page.locator("[name=curve]").fill(`y^2 = x^3 + 5*x + ${"1234567890".repeat(30)} mod 1000003`);
  await reached;
  assert.ok(await app.page.locator("[name=curve]").evaluate((box) => box.scrollWidth <= box.clientWidth));
  await app.press("Cancel");
  for (const job of ["Search", "Audit"]) await app.choose(job);
  await app.settled();
  assert.match(await app.text(".status"), /^Cancelled/);
});

visit("a generator and an order have fields, and the link holds them as claims", "static", async (app) => {
  await app.open("#audit");
  await app.fill({ curve: "y^2 = x^3 + 347*x + 76 mod 617", generator: "467, 425", order: "109" });
  assert.deepEqual(await marks(app, "Generator"), ["✓ Pass"]);
  await app.fill({ order: "ten" });
  assert.match(await app.text(".field:has([name=order]) .fault"), /not an integer/);
  await app.fill({ order: "3" });
  await app.open(await app.currentLink());
  assert.deepEqual(await marks(app, "Generator"), ["✕ Fail"]);
  assert.match(await app.text('[data-row="Generator’s x, y"]'), /467, 425/);
});

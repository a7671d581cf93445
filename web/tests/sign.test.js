import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { BINARY, visit } from "./site.js";

const cwd = mkdtempSync(join(tmpdir(), "isoscope-"));
after(() => rmSync(cwd, { recursive: true }));

const FILES = {
  "sqisign.key": "Save the private key",
  "sqisign.pub": "Save the public key",
  "message.sig": "Save the signature",
  "message.txt": "Save the message",
};

visit("a key is made and used in the browser, and its files suit the command line", "server", async (app) => {
  const sent = [];
  app.page.on("request", (request) => request.method() === "POST" && sent.push(request.url()));
  await app.open("#sign");
  assert.match(await app.text(".verdict"), /^Valid\./);
  await app.fill({ message: "Pay Zoë." });
  assert.match(await app.text(".verdict"), /^Invalid\./);
  await app.press("Make a key, and sign");
  await app.page.getByText("Your key").waitFor();
  await app.settled();
  assert.match(await app.text(".verdict"), /^Valid\./);
  await app.assertAccessible();

  for (const [name, button] of Object.entries(FILES))
    writeFileSync(join(cwd, name), await app.downloaded(button, null));
  assert.match(await app.run("isoscope", { cwd }), /^valid|: valid/m);
  for (const words of [
    "sign --private sqisign.key --signature other.sig message.txt",
    "verify --public sqisign.pub --signature other.sig message.txt",
  ])
    execFileSync(BINARY, ["sqisign", ...words.split(" ")], { cwd, stdio: "pipe" });

  const [key, signature] = [await app.card("Key"), await app.card("Signature")];
  await app.tab("Exchange");
  await app.tab("Sign");
  await app.press("Sign it");
  assert.equal(await app.card("Key"), key);
  assert.notEqual(await app.card("Signature"), signature);

  assert.deepEqual([sent, await app.currentLink()], [[], "#sign"]);
  assert.deepEqual(await app.page.evaluate(() => [Object.keys(localStorage), sessionStorage.length]), [
    ["isoscope-where"],
    0,
  ]);
  await app.press("Share it as a link");
  await app.page.getByText("This key signed this message").waitFor();
});

// Pasted or dropped text as keys, read as `isoscope validate` reads a file.

import { Problem } from "../../engine/ask.ts";

export interface Entry {
  line: number;
  key: string;
}

export const holdsPrivateKey = (text: string) => /-----BEGIN[^\n]*PRIVATE/.test(text);

const refusal = (detail: string) => new Problem("invalid_request", detail, "/keys");

/** One key a line, and PEM blocks. Blank lines are skipped, and `#` starts a comment. */
export function readKeys(text: string): Entry[] {
  if (holdsPrivateKey(text))
    throw refusal("this holds a private key, so it was not sent anywhere; paste public keys only");
  if (text.includes("\0")) throw refusal("this is not text; for binary keys, run isoscope validate --raw");
  const entries: Entry[] = [];
  let block: { line: number; body: string[] } | undefined;
  for (const [index, whole] of text.split(/\r\n?|\n/).entries()) {
    const [line, content] = [index + 1, whole.replace(/#.*/, "").trim()];
    if (content.startsWith("-----BEGIN")) {
      if (block) break;
      block = { line, body: [] };
    } else if (block && content.startsWith("-----END")) {
      entries.push({ line: block.line, key: pemBytes(block) });
      block = undefined;
    } else if (block) {
      if (!content.includes(":")) block.body.push(content);
    } else if (content) {
      entries.push({ line, key: content });
    }
  }
  if (block) throw refusal(`the PEM block on line ${block.line} has no END line`);
  if (entries.length === 0) throw refusal("there is no key here; paste some, one a line");
  if (entries.every(({ key }) => /[,;\t|]/.test(key))) {
    throw refusal("this looks like a table; paste its column of keys alone, or run isoscope validate --column");
  }
  return entries;
}

function pemBytes({ line, body }: { line: number; body: string[] }): string {
  try {
    return Array.from(atob(body.join("")), (byte) => byte.charCodeAt(0).toString(16).padStart(2, "0")).join("");
  } catch {
    throw refusal(`the PEM block on line ${line} is damaged`);
  }
}

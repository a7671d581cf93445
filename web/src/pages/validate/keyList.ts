// Pasted or dropped text as keys. It is read in the browser, and only what reads as a public key ever leaves.

import type { Input, Isoscope, KeyEntry } from "isoscope";

import { Problem } from "../../engine/problem.ts";
import { listed } from "../../text.ts";

/** A private key of this set is 32 bytes, as a public one is, so none of its keys leave. */
export const X25519 = "x25519";
/** Keeps the place in a link of an entry that stayed behind. */
const WITHHELD = "(withheld)";
const SEPARATOR = /[,;\t|]/;
/** A table's column is chosen from its start. */
const [SAMPLE_LINES, MOST_COLUMNS] = [40, 64];

interface Request {
  text: string;
  params: string;
  encoding: Input<"Encoding">;
  field: string;
  column: string;
}

export const isJson = (text: string) => /^\s*[{[]/.test(text);

const headerOf = (text: string) =>
  text.split(/\r\n?|\n/, SAMPLE_LINES).find((line) => !/^\s*#|^sep=/.test(line) && SEPARATOR.test(line.trim()));

/** Whether it may be one. A list with a stray comma is not. */
export const isTable = (text: string) => !isJson(text) && headerOf(text) !== undefined;

export function readKeys(isoscope: Isoscope, request: Request): KeyEntry[] {
  const { params, encoding } = request;
  const entries = entriesOf(isoscope, request);
  if (params.toLowerCase().replace(/[^a-z\d]/g, "") !== X25519) return entries;
  return entries.map(({ key, verdict, ...place }) => ({
    ...place,
    verdict: verdict ?? isoscope.validate({ params, encoding, key: key ?? "" }),
  }));
}

function entriesOf(isoscope: Isoscope, { text, field, column, ...options }: Request): KeyEntry[] {
  if (isJson(text)) return isoscope.readKeys(text, { ...options, field: field || undefined });
  if (isTable(text) && column) return isoscope.readKeys(text, { ...options, column });
  const entries = isoscope.readKeys(text, options);
  const lines = text.split(/\r\n?|\n/);
  const rows = entries.filter(({ line, key }) => !key && SEPARATOR.test(lines[line - 1] ?? ""));
  if (!isTable(text) || rows.length < 2 || 2 * rows.length <= entries.length) return entries;

  const sample = lines.slice(0, SAMPLE_LINES).join("\n");
  const hasKeys = (text: string, column?: string) => {
    try {
      return isoscope.readKeys(text, { ...options, column }).some(({ key }) => key);
    } catch {
      return false;
    }
  };
  const names = (headerOf(text) ?? "")
    .split(SEPARATOR, MOST_COLUMNS)
    .map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"));
  const columns = names.filter((name) => name && hasKeys(sample, name));
  // Taken for a header, a first row would go unchecked.
  if (columns.some((name) => hasKeys(name))) {
    throw new Problem("invalid_request", "this table has no header; add a first row that names its columns", "/keys");
  }
  if (columns.length === 1) return isoscope.readKeys(text, { ...options, column: columns[0] });
  const cause =
    columns.length > 1
      ? `the columns ${listed(columns)} could each hold keys`
      : "no column starts with keys of this set and encoding";
  throw new Problem("invalid_request", `${cause}; name the one to check`, "/column");
}

/** The public keys, each on the line that it had if there is room. */
export function linkText(entries: { line: number; key?: string }[]): string {
  const lines: string[] = [];
  for (const { line, key = WITHHELD } of entries) {
    while (lines.length < line - 1) lines.push("");
    lines.push(...key.split("\n"));
  }
  return entries.some(({ key }) => key) ? lines.join("\n") : "";
}

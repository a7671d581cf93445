// Pasted or dropped text as keys. It is read in the browser, and only what reads as a public key ever leaves.

import type { Input, Isoscope, KeyEntry, Output } from "isoscope";

import { Problem } from "../../engine/problem.ts";
import { isShort } from "../../screen.ts";
import { listed } from "../../text.ts";
import { withWithheld } from "./linkedList.ts";

/** A private key of this set is 32 bytes, as a public one is, so none of its keys leave. */
export const X25519 = "x25519";
/** A private key is far shorter than this, however it is wrapped. */
const MOST_TESTED_DIGITS = 16_000;
const SEPARATOR = /[,;\t|]/;
/** A table's column is chosen from its start. */
const [SAMPLE_LINES, MOST_COLUMNS] = [40, 64];

interface Request {
  text: string;
  params: string;
  encoding: Input<"Encoding">;
  field: string;
  column: string;
  /** Whether the keys that get no verdict here go to a server. */
  isForServer: boolean;
}

/** A row has its `key` only if that reads as a public key, and then as the core wrote it out again. */
export interface KeyRow {
  line: number;
  pointer?: string;
  label?: string;
  key?: string;
  verdict?: Output<"Verdict">;
}

/** Any bytes of the right length read as a key, a secret's too. Only a supersingular curve is surely a public key. */
export const isSurelyPublic = ({ key, verdict }: KeyRow) =>
  key !== undefined && (isShort(key) || !!verdict?.valid || verdict?.reason === "base_curve");

export const isJson = (text: string) => /^\s*[{[]/.test(text);

const headerOf = (text: string) =>
  text.split(/\r\n?|\n/, SAMPLE_LINES).find((line) => !/^\s*#|^sep=/.test(line) && SEPARATOR.test(line.trim()));

/** Whether it may be one. A list with a stray comma is not. */
export const isTable = (text: string) => !isJson(text) && headerOf(text) !== undefined;

export function readKeys(isoscope: Isoscope, { isForServer, ...request }: Request): KeyRow[] {
  const { params, encoding } = request;
  const rows: KeyRow[] = withWithheld(request.text, (text) => entriesOf(isoscope, { ...request, text }));
  const judged = (row: KeyRow) =>
    row.key === undefined
      ? row
      : { ...row, verdict: isoscope.validate({ params, encoding, key: row.key, diagnose: true }) };
  if (params.toLowerCase().replace(/[^a-z\d]/g, "") === X25519) {
    return rows.map((row) => ({ ...judged(row), key: undefined }));
  }
  const digits = rows.reduce((sum, { key = "" }) => sum + key.length, 0);
  if (!isForServer || digits > MOST_TESTED_DIGITS) return rows;
  // A short list may be a secret that was pasted by mistake, so the server gets only what proves public here.
  return rows.map((row) => {
    const tested = judged(row);
    return isSurelyPublic(tested) ? row : tested;
  });
}

function entriesOf(isoscope: Isoscope, { text, field, column, ...options }: Omit<Request, "isForServer">): KeyEntry[] {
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
  if ((columns.length > 0 ? columns : names).some((name) => hasKeys(name))) {
    throw new Problem("invalid_request", "this table has no header; add a first row that names its columns", "/keys");
  }
  if (columns.length === 1) return isoscope.readKeys(text, { ...options, column: columns[0] });
  const cause =
    columns.length > 1
      ? `the columns ${listed(columns)} could each hold keys`
      : "no column starts with keys of this set and encoding";
  throw new Problem("invalid_request", `${cause}; name the one to check`, "/column");
}

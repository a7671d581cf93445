import { version } from "../../wasm/package.json";

/** What made a saved or printed result, and on which day in UTC. */
export const provenance = () => ({ program: `Isoscope ${version}`, date: new Date().toISOString().slice(0, 10) });

export function saveFile(name: string, type: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export function saveJson(name: string, value: unknown): void {
  saveFile(`${name}.json`, "application/json", `${JSON.stringify(value, null, 2)}\n`);
}

/** A spreadsheet would run a cell that starts as a formula does, and round a long number. An apostrophe keeps each as text. */
function cell(value: unknown): string {
  const text = String(value ?? "");
  const isAltered = /^\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|^[\t\r]|^(\d{12,}|0\d+|\d+e\d+)$/i.test(text);
  return `"${isAltered ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** With a byte order mark, without which Excel misreads UTF-8. */
export function saveCsv(name: string, columns: string[], rows: Record<string, unknown>[]): void {
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))].map((cells) =>
    cells.map(cell).join(","),
  );
  saveFile(`${name}.csv`, "text/csv", `\ufeff${lines.join("\r\n")}\r\n`);
}

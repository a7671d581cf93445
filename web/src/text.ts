// Numbers as people read them.

/** An element a + bu of F_p². */
export type Pair = readonly string[];

export function shortened(digits: string, most = 14): string {
  const end = Math.floor((most - 1) / 2) - (most > 8 ? 1 : 0);
  return digits.length <= most ? digits : `${digits.slice(0, end)}…${digits.slice(-end)}`;
}

/** A sum such as `30*w + 57`, with each of its numbers shortened. */
export function shortenedElement(element: string, most?: number): string {
  return element.replaceAll("*", "").replace(/\d+/g, (digits) => shortened(digits, most));
}

export function pairText([a = "0", b = "0"]: Pair): string {
  const imaginary = `${b === "1" ? "" : b}u`;
  return b === "0" ? a : a === "0" ? imaginary : `${a} + ${imaginary}`;
}

export const hex = (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export const textAsHex = (text: string) => hex(new TextEncoder().encode(text));

export const bytesOf = (hex: string) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** Such as "1, 2 and 3". */
export const listed = (items: unknown[]) => new Intl.ListFormat("en-GB").format(items.map(String));

/** About log₂ of a positive integer of any size. */
export function bitsOf(digits: string): number {
  const binary = BigInt(digits).toString(2);
  return Math.log2(parseInt(binary.slice(0, 50), 2)) + Math.max(0, binary.length - 50);
}

const UNITS = [
  [172_800_000, 86_400_000, "days"],
  [7_200_000, 3_600_000, "hours"],
  [120_000, 60_000, "minutes"],
  [1000, 1000, "s"],
  [1, 1, "ms"],
  [0, 0.001, "µs"],
] as const;

export function duration(milliseconds: number): string {
  const [, length, unit] = UNITS.find(([least]) => milliseconds >= least) ?? UNITS[5];
  const value = milliseconds / length;
  return `${Number(value.toPrecision(value < 10 ? 2 : 3))} ${unit}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The core's messages are clauses. */
export function sentence(clause: string): string {
  return `${/^[a-z]{2}/.test(clause) ? clause.charAt(0).toUpperCase() + clause.slice(1) : clause}.`;
}

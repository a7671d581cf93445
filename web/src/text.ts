// Numbers as people read them.

/** An element a + bu of F_p². */
export type Pair = readonly string[];

export function shortened(digits: string, most = 14): string {
  const end = Math.floor((most - 1) / 2) - (most > 8 ? 1 : 0);
  return digits.length <= most ? digits : `${digits.slice(0, end)}…${digits.slice(-end)}`;
}

export function pairText([a = "0", b = "0"]: Pair, write = (digits: string) => digits): string {
  const imaginary = `${b === "1" ? "" : write(b)}u`;
  return b === "0" ? write(a) : a === "0" ? imaginary : `${write(a)} + ${imaginary}`;
}

export function duration(milliseconds: number): string {
  const [value, unit] =
    milliseconds >= 1000
      ? [milliseconds / 1000, "s"]
      : milliseconds >= 1
        ? [milliseconds, "ms"]
        : [milliseconds * 1000, "µs"];
  return `${Number(value.toPrecision(value < 10 ? 2 : 3))} ${unit}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The core's messages are clauses. */
export function sentence(clause: string): string {
  return `${/^[a-z]{2}/.test(clause) ? clause.charAt(0).toUpperCase() + clause.slice(1) : clause}.`;
}

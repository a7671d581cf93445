import { IsoscopeError } from "./error.js";

/** A request's JSON, with bigints in decimal and bytes in hex. */
export function stringify(request: unknown): string {
  const pointers = new Map<unknown, string>();
  // The holder has the value as it was before `toJSON`, which would turn a Buffer into an object.
  function replace(this: Record<string, unknown>, field: string, value: unknown): unknown {
    const [original, parent] = [this[field], pointers.get(this)];
    const pointer = parent === undefined ? "" : `${parent}/${field}`;
    if (original instanceof Uint8Array) {
      return Array.from(original, (byte) => byte.toString(16).padStart(2, "0")).join("");
    }
    const isDuration = pointer === "/seconds" && Number.isFinite(value);
    if (typeof value === "number" && !isDuration && !Number.isSafeInteger(value)) {
      const detail = `${value} is not a safe integer; use a bigint or a string`;
      throw new IsoscopeError("invalid_request", detail, pointer);
    }
    if (typeof value === "object") {
      pointers.set(value, pointer);
    }
    return typeof value === "bigint" ? value.toString() : value;
  }
  return JSON.stringify(request ?? null, replace);
}

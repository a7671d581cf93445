import type { Ask } from "../../engine/ask.ts";
import { Problem } from "../../engine/problem.ts";
import { claimedIn } from "./curveText.ts";

export const OPENING = { curve: "secp256k1", seconds: "30" };

export function read({ text }: { text: string }, ask: Ask) {
  if (text.trim() === "")
    return Promise.reject(new Problem("invalid_request", "paste a curve, or pick a name", "/curve"));
  return ask("readCurve", text);
}

export function request({ curve: text, seconds }: typeof OPENING) {
  const { curve, generator, subgroup_order, cofactor } = claimedIn(text);
  return { curve, generator, subgroup_order, cofactor, seconds: Number(seconds) || Number(OPENING.seconds) };
}

export const audit = (inputs: typeof OPENING, ask: Ask) => ask("audit", request(inputs));

import type { Ask } from "../../engine/ask.ts";
import { Problem } from "../../engine/problem.ts";
import type { ClaimedCurve } from "./curveText.ts";

export const OPENING = { curve: "secp256k1", seconds: "30" };

export const NO_CLAIMS = { generator: "", order: "" };

export function read(typed: ClaimedCurve, ask: Ask) {
  if (typed.text.trim() === "")
    return Promise.reject(new Problem("invalid_request", "paste a curve, or pick a name", "/curve"));
  return ask("readClaimedCurve", typed);
}

export const request = ({ curve, seconds }: typeof OPENING) => ({ curve, seconds: Number(seconds) });

export const audit = (inputs: typeof OPENING, ask: Ask) => ask("audit", request(inputs));

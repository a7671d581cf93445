import type { Input, Isoscope, Output } from "isoscope";

import { pointOf } from "../../curve.ts";
import type { Ask, Run } from "../../engine/ask.ts";
import { Problem } from "../../engine/problem.ts";
import { blamedOn, refusePrivateKeys } from "../../screen.ts";
import { readCurve } from "../audit/curveText.ts";
import type { explainLogarithm } from "./parts.ts";
import { type Arrivals, onAllWorkers } from "./stints.ts";

export const OPENING = { curve: "y^2 = x^3 + 2*x + 22 mod 10007", base: "", point: "", seconds: "30" };
export type Inputs = typeof OPENING;
/** The curve and the points as the core wrote them. */
export type Posed = ReturnType<typeof poseLogarithm>;

/** The multiple that the page hides when no point is given. It is longer than any order that can be counted. */
const HIDDEN_MULTIPLE = String(3n ** 601n);

export const pointText = (point: Output<"Point">) => (typeof point === "string" ? point : point.join(", "));

/** Reads the typed problem in the browser, and fills in a point that is left empty. */
export function poseLogarithm(isoscope: Isoscope, typed: Omit<Inputs, "seconds">) {
  if (typed.curve.trim() === "") throw new Problem("invalid_request", "paste a curve, or write its name", "/curve");
  const { publicText: curve, generator, unread, misfit } = readCurve(isoscope, typed.curve);
  const multiple = (pointer: string, point: Input<"Point">, scalar = "1") =>
    blamedOn(pointer, () => isoscope.multiply({ curve, point, scalar }).point);
  refusePrivateKeys(isoscope, { "/base": typed.base, "/point": typed.point });
  const anyPoint = () => {
    const point = isoscope.curve(curve).randomPoint({ seed: 1 });
    return point.isInfinity() ? "infinity" : point.xy().map(String);
  };
  const base = multiple("/base", typed.base.trim() ? pointOf(typed.base) : (generator ?? anyPoint()));
  const point = typed.point.trim()
    ? multiple("/point", pointOf(typed.point))
    : multiple("/point", base, HIDDEN_MULTIPLE);
  return { curve, base, point, unread, misfit };
}

export const pose = (typed: Omit<Inputs, "seconds">, ask: Ask) => ask("poseLogarithm", typed);

export type Request = Input<"LogRequest"> & { curve: string };

export const request = ({ curve, base, point }: Posed, seconds: string): Request => ({
  curve,
  base,
  point,
  seconds: Number(seconds),
});

/** While the workers walk, there are only their arrivals. */
export interface Solved {
  answer?: Output<"LogAnswer">;
  arrivals?: Arrivals;
  parts?: ReturnType<typeof explainLogarithm>;
}

export async function solve({ text }: { text: string }, ask: Ask, run: Run<Solved>): Promise<Solved> {
  const asked = JSON.parse(text) as Request;
  const { answer, arrivals } =
    run.workers > 1
      ? await onAllWorkers(asked, run.workers, ask, (arrivals) => run.soFar({ arrivals }))
      : { answer: await ask("log", asked), arrivals: undefined };
  const { log, modulus: order } = answer;
  return {
    answer,
    arrivals,
    parts: log && order ? await ask("explainLogarithm", { ...asked, order, log }) : undefined,
  };
}

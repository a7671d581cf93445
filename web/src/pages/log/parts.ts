// A solved logarithm, taken apart for its pictures. The core does all arithmetic on the curve.

import type { Isoscope, Point } from "isoscope";

import { bitsOf } from "../../text.ts";
import type { Request } from "./question.ts";

/** A longer order may take seconds to factor again. */
const MOST_ORDER_BITS = 140;
/** Rho is drawn for a prime in this range, where it takes tens of steps. */
const [LEAST_RHO_PRIME, MOST_RHO_PRIME] = [11n, 3000n];
const MOST_STARTS = 40;

/** The problem in the subgroup of one prime power. */
export interface Part {
  /** The prime power. */
  modulus: string;
  /** The order over it. */
  cofactor: string;
  residue: string;
}

/** The point aP + bQ, and the move that leaves it. */
export interface Stop {
  name: string;
  a: number;
  b: number;
  move: number;
}

export interface Rho extends Part {
  /** The last stop is the one at `tail` again. */
  stops: Stop[];
  tail: number;
}

export function explainLogarithm(
  isoscope: Isoscope,
  { curve, base, point, order, log }: Request & Record<"order" | "log", string>,
) {
  if (bitsOf(order) > MOST_ORDER_BITS) return undefined;
  const partOf = (modulus: bigint): Part => ({
    modulus: String(modulus),
    cofactor: String(BigInt(order) / modulus),
    residue: String(BigInt(log) % modulus),
  });
  const factors = isoscope.integers.factor(BigInt(order));
  const parts = factors.map(([prime, exponent]) => partOf(prime ** BigInt(exponent)));
  const [prime] = factors.findLast(([prime]) => prime >= LEAST_RHO_PRIME && prime <= MOST_RHO_PRIME) ?? [];
  if (!prime) return { parts };
  const [group, part] = [isoscope.curve(curve), partOf(prime)];
  const image = (given: Request["point"]) =>
    typeof given === "string"
      ? group.infinity()
      : group.point(given[0] ?? "", given[1] ?? "").mul(BigInt(part.cofactor));
  const walk = rho(image(base), image(point), Number(prime));
  return { parts, rho: walk && ({ ...part, ...walk } satisfies Rho) };
}

/** Pollard's own walk, from the first start that has a tail and a meeting that tells the logarithm. */
function rho(base: Point, point: Point, prime: number) {
  for (let start = 1; start <= MOST_STARTS; start++) {
    const [stops, seen] = [[] as Stop[], new Map<string, number>()];
    let [at, a, b] = [base.mul(start).add(point), start % prime, 1];
    for (;;) {
      const name = at.isInfinity() ? "∞" : `(${at.xy().join(", ")})`;
      const move = Number(BigInt(/\d+(?=,)/.exec(name)?.[0] ?? 0) % 3n);
      stops.push({ name, a, b, move });
      const tail = seen.get(name);
      if (tail !== undefined) {
        if (tail > 0 && stops.length - tail > 3 && stops[tail]?.b !== b) return { stops, tail };
        break;
      }
      seen.set(name, stops.length - 1);
      if (move === 0) [at, a] = [at.add(base), (a + 1) % prime];
      else if (move === 1) [at, b] = [at.add(point), (b + 1) % prime];
      else [at, a, b] = [at.add(at), (2 * a) % prime, (2 * b) % prime];
    }
  }
  return undefined;
}

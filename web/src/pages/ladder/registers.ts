import type { Output } from "isoscope";

import type { Ladder } from "./question.ts";

type Register = Output<"Register">;

/** R₀ and R₁ once `step` bits have been read. */
export function registersAfter({ steps, x }: Ladder, step: number): [Register, Register] {
  const done = steps[step - 1];
  return done
    ? [done.r0, done.r1]
    : [
        { x: "1", z: "0", affine: null },
        { x, z: "1", affine: x },
      ];
}

/**
 * The same for the 4-way ladder. It reaches the same points with other multiples of X and Z, which its last row of
 * products gives.
 */
export function laneRegistersAfter(ladder: Ladder, step: number): [Register, Register] {
  const registers = registersAfter(ladder, step);
  const { bit, flow } = ladder.steps[step - 1] ?? {};
  if (!flow) return registers;
  const p = BigInt(ladder.p);
  const [s2 = 0n, e2 = 0n] = flow.lanes[4]?.map(BigInt) ?? [];
  const [twiceSe = 0n, ae2 = 0n, x = 0n, z = 0n] = flow.lanes[6]?.map(BigInt) ?? [];
  const double = { x: String((s2 - e2 + p) % p), z: String((twiceSe + ae2) % p) };
  const sum = { x: String(x), z: String(z) };
  return [
    { ...registers[0], ...(bit === 0 ? double : sum) },
    { ...registers[1], ...(bit === 0 ? sum : double) },
  ];
}

export const VIEWS = { classic: registersAfter, lanes: laneRegistersAfter };
export type View = keyof typeof VIEWS;

/** The number that the first `step` bits spell. */
export function prefix({ steps }: Ladder, step: number): bigint {
  return BigInt(
    `0b0${steps
      .slice(0, step)
      .map(({ bit }) => bit)
      .join("")}`,
  );
}

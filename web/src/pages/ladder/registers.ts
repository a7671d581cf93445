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

/** The number that the first `step` bits spell. */
export function prefix({ steps }: Ladder, step: number): bigint {
  return BigInt(
    `0b0${steps
      .slice(0, step)
      .map(({ bit }) => bit)
      .join("")}`,
  );
}

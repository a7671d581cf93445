// Where the valid keys over F_419 stand in Figure 1 of the CSIDH paper.

import examples from "virtual:examples";

export const RADIUS = 172;
export const VIEW_BOX = "-215 -208 430 416";
const { toyKeys } = examples;

const ring = new Set(["0"]);
for (const a of ring) {
  const next = toyKeys.find((key) => key.a === a)?.isogenies[0]?.keys.find((other) => !ring.has(other));
  if (next) ring.add(next);
}
/** The keys in the order of their 3-isogenies, which run through them all. */
export const order = [...ring];

/** Each isogeny once, for itself and its dual. */
export const edges = toyKeys.flatMap(({ a, isogenies }) =>
  isogenies.flatMap(({ degree, keys }) =>
    keys.filter((b) => order.indexOf(a) < order.indexOf(b)).map((b) => ({ a, b, degree })),
  ),
);

export function place(a: string, radius = RADIUS) {
  const angle = (2 * Math.PI * order.indexOf(a)) / order.length;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)] as const;
}

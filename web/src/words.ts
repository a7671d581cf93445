// The core's refusals name the fields of a request. These are the same in the words of a page.

import type { Problem } from "./engine/problem.ts";
import { sentence } from "./text.ts";

const EMPTY = "This needs a number.";
const NO_NUMBER =
  "This is not a number that Isoscope reads. Write digits, 0x and hex digits, or a formula such as 2^127 - 1.";

const REWORDINGS: [RegExp, string][] = [
  [/^"\s*" is not an? /, EMPTY],
  [/^".*" is not an? (integer|element)/s, NO_NUMBER],
  [
    /^the equation is not an elliptic curve, since 2b\(a\^2 - 4\)/,
    "With A = 2 or −2 modulo p the curve crosses itself, so it is not elliptic. Choose another A.",
  ],
  [
    /^the equation is not an elliptic curve/,
    "With these coefficients the curve is singular, so it is not elliptic. Change one of them.",
  ],
  [
    /^the walks are sutherland-general/,
    "The single walk needs a Montgomery or Edwards curve. Choose one of those, or the three walks.",
  ],
];

const PHRASES: [RegExp, string][] = [
  [/, for which leave params out/, ", which this page does not check"],
  [/; use auto\b/, "; choose the fastest method"],
  [/\bmax_vertices\b/g, "the number of curves"],
  [/\btwist_cofactor\b/g, "the twist’s cofactor"],
  [/\bsubgroup_order\b/g, "the subgroup’s order"],
  [/\bainvs\b/g, "the list of coefficients"],
  [/\b(model|encoding) "(\w+)"/g, "the $2 $1"],
];

export function inPageWords(detail: string): string {
  return sentence(PHRASES.reduce((text, [phrase, words]) => text.replace(phrase, words), detail));
}

export function plainWords({ detail }: Pick<Problem, "detail">): string {
  return REWORDINGS.find(([pattern]) => pattern.test(detail))?.[1] ?? inPageWords(detail);
}

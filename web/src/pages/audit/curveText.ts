// Text as a curve. The core reads all of it in the browser, and only what the core writes out again goes on, since a file
// may hold a private key too.

import type { Isoscope } from "isoscope";

import { pointOf } from "../../curve.ts";
import { Problem } from "../../engine/problem.ts";
import { blamedOn, isShort, refusePrivateKeys } from "../../screen.ts";

/** The members of a canonical text that hold free text. */
const LABELS = ["name", "oid"];

/** A canonical text is a listed name, or JSON with the curve and its claims. */
const membersOf = (canonical: string): Record<string, unknown> =>
  canonical.startsWith("{") ? JSON.parse(canonical) : { curve: canonical };

export function readCurve(isoscope: Isoscope, text: string) {
  const { canonical, ...described } = isoscope.describe({ curve: text });
  let members = membersOf(canonical);
  // A long label could be a private key. It goes on only if it matters, as the false name of a listed curve does.
  const labels = LABELS.filter((label) => !isShort(String(members[label] ?? "")));
  const withheld = labels.filter((label) => {
    const rest = { ...members, [label]: undefined };
    const isIdle = isoscope.describe({ curve: JSON.stringify(rest) }).misfit === described.misfit;
    if (isIdle) members = rest;
    return isIdle;
  });
  return {
    ...described,
    // One that is off the curve could be a private key, and the canonical text leaves it out.
    generator: described.generator && isoscope.describe({ curve: canonical }).generator,
    publicText: withheld.length > 0 ? JSON.stringify(members) : canonical,
    isLabelWithheld: withheld.length > 0,
    /** Whether the text says more of its curve than which it is. */
    hasClaims: Object.keys(membersOf(canonical)).length > 1,
    /** The listed name or OID that the text comes to, if it is no more than that. */
    listedAs: canonical.startsWith("{") ? undefined : canonical,
  };
}

export type ClaimedCurve = Record<"text" | "generator" | "order", string>;

/** A text, with the claims that a form's own fields add to it. */
export function readClaimedCurve(isoscope: Isoscope, { text, generator, order }: ClaimedCurve) {
  const own = readCurve(isoscope, text);
  const claims = [
    ["/generator", "generator", generator.trim() && pointOf(generator)],
    ["/order", "subgroup_order", order.trim()],
  ] as const;
  refusePrivateKeys(isoscope, { "/generator": generator, "/order": order });
  let read = own;
  for (const [pointer, name, claim] of claims.filter(([, , claim]) => claim)) {
    const members = membersOf(read.publicText);
    if (name in members)
      throw new Problem("invalid_request", "the curve’s text has its own; remove one of the two", pointer);
    read = blamedOn(pointer, () => readCurve(isoscope, JSON.stringify({ ...members, [name]: claim })));
  }
  if (!isShort(order) && !isoscope.integers.isPrime(BigInt(read.subgroup_order ?? 0))) {
    const detail = "a long number that is not a prime could be a private key, so it was not used or sent";
    throw new Problem("invalid_request", `${detail}; to claim it, give it in the curve’s text`, "/order");
  }
  return { ...read, unread: own.unread, isLabelWithheld: own.isLabelWithheld };
}

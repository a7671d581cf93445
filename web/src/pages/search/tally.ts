// What became of a search's first values.

import type { Output } from "isoscope";

import type { UNSTARTED } from "./question.ts";

export interface Tally {
  examined: number;
  /** How many each small prime ruled out. */
  fallen: Record<string, number>;
  counted: number;
  /** Whether the last of them qualifies. */
  isFound: boolean;
  milliseconds: number;
}

type Written = typeof UNSTARTED;

const whole = (text = "") => (/^\d{1,15}$/.test(text) ? Number(text) : 0);

export function tallyIn({ done, fallen, counted, time, found }: Written): Tally {
  const pairs = fallen.split(".").map((pair) => pair.split("-").map(whole));
  return {
    examined: whole(done),
    fallen: Object.fromEntries(pairs.filter(([prime, curves]) => prime && curves)),
    counted: whole(counted),
    isFound: found === "yes" && whole(done) > 0,
    milliseconds: whole(time),
  };
}

export function written({ examined, fallen, counted, isFound, milliseconds }: Tally): Written {
  const pairs = Object.entries(fallen).map((pair) => pair.join("-"));
  return {
    done: String(examined),
    fallen: pairs.join("."),
    counted: String(counted),
    time: milliseconds.toFixed(0),
    found: isFound ? "yes" : "",
  };
}

/** With the values that come next. */
export function followedBy(tally: Tally, { examined, rejections, counted, found }: Output<"SearchAnswer">): Tally {
  const fallen = { ...tally.fallen };
  for (const { prime, curves } of rejections) fallen[prime] = (fallen[prime] ?? 0) + curves;
  return { ...tally, examined: tally.examined + examined, fallen, counted: tally.counted + counted, isFound: found };
}

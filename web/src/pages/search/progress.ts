// How far each search of this tab has got, so that a slip in a field or a visit to the audits loses nothing.

import { only } from "../../link.ts";
import { keepLast } from "../../recent.ts";
import { type Inputs, type NO_SEARCH, OPENING, UNSTARTED } from "./question.ts";

type Values = typeof NO_SEARCH;

const MOST_SEARCHES = 64;
const reached = new Map<string, Values>();

const keyOf = (inputs: Inputs) =>
  JSON.stringify(Object.values(only(OPENING, inputs)).map((text) => text.replace(/\s/g, "")));

/** Keeps a search whose inputs the core has accepted. */
export function remember(values: Values): void {
  reached.delete(keyOf(values));
  reached.set(keyOf(values), { ...only(OPENING, values), ...only(UNSTARTED, values) });
  keepLast(reached, MOST_SEARCHES);
}

export const progressOf = (inputs: Inputs) => only(UNSTARTED, reached.get(keyOf(inputs)) ?? UNSTARTED);

export const latestSearch = () => [...reached.values()].at(-1);

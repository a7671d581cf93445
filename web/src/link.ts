// A page's state as the fragment of its URL, which no server sees: #page?v=1&name=value.
// docs/web.md states the format. A link holds every value, so it outlives a change of the opening example.

const VERSION = "1";
/** Longer values, such as thousands of keys, are left out. */
export const LONGEST_VALUE = 16_000;

export type Values<Name extends string> = Record<Name, string>;

export function linkTo(page: string, values: Partial<Values<string>>): string {
  const kept = Object.entries(values).filter(([, value]) => value && value.length <= LONGEST_VALUE);
  return `#${page}?${new URLSearchParams([["v", VERSION], ...(kept as string[][])])}`;
}

export function readLink() {
  const [, page = "", query = ""] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const values = new URLSearchParams(query);
  return { page, values, isFromLaterVersion: (values.get("v") ?? VERSION) !== VERSION };
}

/** The named values alone, in the order of `like`. */
export function only<Name extends string>(like: Values<Name>, values: NoInfer<Values<Name>>): Values<Name> {
  return Object.fromEntries(Object.keys(like).map((name) => [name, values[name as Name]])) as Values<Name>;
}

/** A whole number from 0 to `most`. Anything else, such as no value, is `otherwise`. */
export function indexIn(text: string, most: number, otherwise: number): number {
  return /^\d+$/.test(text) && Number(text) <= most ? Number(text) : otherwise;
}

/** The value if it is one of the choices, and otherwise the first. */
export function oneOf<Choice extends string>(choices: readonly Choice[], text: string): Choice {
  return choices.find((choice) => choice === text) ?? (choices[0] as Choice);
}

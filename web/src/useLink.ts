// A page's values, kept in its link and in the browser's history.

import { useEffect, useMemo, useState } from "preact/hooks";

import { type Values, linkTo, readLink } from "./link.ts";

/** Safari refuses more than about three changes of the URL a second. */
const INTERVAL = 350;
/** Typing in one field, with no longer pause than this, is one change. */
const TYPING = 2000;

type Kept = Values<string>;

/** Whole values, with those that no link may hold. They stay in memory, since a browser writes its history to disk. */
const byEntry = new Map<string, Kept>();
const byPage = new Map<string, { link: string; values: Kept }>();
let entries = 0;
const newEntry = () => `${performance.timeOrigin} ${entries++}`;

/** The link that brings a page back as it was left. */
export const linkBackTo = (page: string) => byPage.get(page)?.link ?? `#${page}`;

class History<Name extends string> {
  values: Values<Name>;
  private entry = "";
  private written = -Infinity;
  private timer?: number;
  private lastEdit?: { names: string; time: number };

  constructor(
    private readonly page: string,
    private readonly opening: Values<Name>,
    private readonly unlinked: readonly Name[],
  ) {
    this.values = this.follow();
  }

  /** Takes up the entry that the browser has moved to. */
  follow(): Values<Name> {
    clearTimeout(this.timer);
    this.timer = this.lastEdit = undefined;
    const { values } = readLink();
    const linked = (name: string) => (this.unlinked.includes(name as Name) ? "" : (values.get(name) ?? ""));
    const parsed =
      values.size === 0
        ? this.opening
        : Object.fromEntries(Object.keys(this.opening).map((name) => [name, linked(name)]));
    const left = byPage.get(this.page);
    this.entry = typeof history.state === "string" ? history.state : newEntry();
    const kept = byEntry.get(this.entry) ?? (left?.link === location.hash ? left.values : undefined);
    history.replaceState(this.entry, "");
    return this.keep((kept ?? parsed) as Values<Name>, location.hash || `#${this.page}`);
  }

  /** Changes the view, within the current entry. */
  move(changes: Partial<Values<Name>>) {
    this.keep({ ...this.values, ...changes });
    const wait = this.written + INTERVAL - performance.now();
    if (wait > 0) this.timer ??= setTimeout(this.flush, wait) as unknown as number;
    else this.write("replaceState");
  }

  /** Changes the question, in an entry that Back undoes. */
  edit(changes: Partial<Values<Name>>) {
    const edit = { names: Object.keys(changes).join(), time: performance.now() };
    const isTyping = document.activeElement?.matches("input[type=text], textarea");
    const goesOn = isTyping && this.lastEdit?.names === edit.names && edit.time - this.lastEdit.time < TYPING;
    this.lastEdit = edit;
    if (goesOn) return this.move(changes);
    this.flush();
    this.entry = newEntry();
    this.keep({ ...this.values, ...changes });
    this.write("pushState");
  }

  flush = () => {
    if (this.timer !== undefined) this.write("replaceState");
  };

  private link(values: Values<Name>) {
    return linkTo(this.page, { ...values, ...Object.fromEntries(this.unlinked.map((name) => [name, ""])) });
  }

  private keep(values: Values<Name>, link = this.link(values)) {
    byEntry.set(this.entry, values);
    byPage.set(this.page, { link, values });
    return (this.values = values);
  }

  private write(method: "pushState" | "replaceState") {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.written = performance.now();
    // The reader may have gone back since a write was put off.
    if (method === "pushState" || history.state === this.entry) history[method](this.entry, "", this.link(this.values));
  }
}

export interface Link<Name extends string> {
  values: Values<Name>;
  /** Changes the question. */
  edit: (changes: Partial<Values<Name>>) => void;
  /** Changes the view. */
  move: (changes: Partial<Values<Name>>) => void;
}

/** A link with no values opens on `opening`. Those named in `unlinked` may be private, and never enter the URL. */
export function useLink<Name extends string>(
  page: string,
  opening: Values<Name>,
  unlinked: readonly NoInfer<Name>[] = [],
): Link<Name> {
  const kept = useMemo(() => new History(page, opening, unlinked), [page]);
  const [values, setValues] = useState(kept.values);
  useEffect(() => {
    const follow = () => (readLink().page || "volcano") === page && setValues(kept.follow());
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    addEventListener("popstate", follow, options);
    // Before the reader follows a link, or turns to the address bar.
    addEventListener("click", ({ target }) => (target as Element).closest("a") && kept.flush(), options);
    addEventListener("blur", kept.flush, { signal: listening.signal });
    return () => listening.abort();
  }, [kept]);
  const by = (way: "edit" | "move") => (changes: Partial<Values<Name>>) => {
    kept[way](changes);
    setValues(kept.values);
  };
  return { values, edit: by("edit"), move: by("move") };
}

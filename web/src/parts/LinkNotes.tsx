// What a link lacks, said to whoever opens it and to whoever would pass it on.

import type { ComponentChildren } from "preact";

import { listed, shortened } from "../text.ts";
import type { Link } from "../useLink.ts";

const WORDS: Record<string, string> = {
  a2: "the second curve’s a",
  b2: "the second curve’s b",
  base: "the point P",
  curve: "the curve",
  curve2: "the second curve",
  k: "the scalar",
  keys: "the keys",
  list: "the list",
  message: "the message",
  point: "the point Q",
  points: "the keys",
  signature: "the signature",
  signer: "the public key",
  vertices: "the number of curves",
};
const MOST_NAMES = 5;

interface OpenedProps {
  link: Pick<Link<string>, "missing" | "unread">;
  /** What follows from the missing values, if the page does more than wait for them. */
  children?: ComponentChildren;
}

/** What the opened link left out, and what it holds that the page could not use. */
export function OpenedLink({ link: { missing, unread }, children }: OpenedProps) {
  const names = unread.slice(0, MOST_NAMES).map((name) => `“${shortened(name, 24)}”`);
  return (
    <>
      {missing.length > 0 && (
        <p class="link-note opened" role="alert">
          <b>This link leaves out {listed(missing.map((name) => WORDS[name] ?? name))}.</b>{" "}
          {children ?? `There is no result until you enter ${missing.length > 1 ? "them" : "what is missing"}.`}
        </p>
      )}
      {unread.length > 0 && (
        <p class="link-note opened" role="alert">
          <b>This page could not use the link’s {listed(unread.length > MOST_NAMES ? [...names, "more"] : names)}.</b>{" "}
          Any result is for the inputs as they are shown here.
        </p>
      )}
    </>
  );
}

interface WithheldProps {
  /** The button that puts it in the link after all. */
  share?: { label: string; onShare: () => void } | false;
  children: ComponentChildren;
}

/** What the page's own link leaves out. */
export function Withheld({ share, children }: WithheldProps) {
  return (
    <p class="link-note withheld">
      {children}{" "}
      {share && (
        <button type="button" class="plain" onClick={share.onShare}>
          {share.label}
        </button>
      )}
    </p>
  );
}

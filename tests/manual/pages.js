// The pages of the manual, and their fenced examples.

import { readFileSync, readdirSync } from "node:fs";

const root = new URL("../../", import.meta.url);

export const pages = ["README.md", "CHANGELOG.md", "wasm/README.md"].concat(
  readdirSync(new URL("docs/", root))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
);

export const textOf = (page) => readFileSync(new URL(page, root), "utf8");

export function blocksOf(page) {
  return [...textOf(page).matchAll(/^```(.*)\n((?:.*\n)*?)```$/gm)].map(([, language, code]) => ({ language, code }));
}

export const examplesOf = (page, language) =>
  blocksOf(page)
    .filter((block) => block.language === language)
    .map(({ code }) => code);

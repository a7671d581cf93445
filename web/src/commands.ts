// A result as commands for other programs. Whatever the user typed is quoted, or is checked to be arithmetic.

import type { Input } from "isoscope";
import examples from "virtual:examples";

import { type RequestOf, type ServedRoute, pathOf } from "./engine/ask.ts";
import { hasServer } from "./engine/server.ts";

export type Commands = Record<"curl" | "isoscope" | "Sage" | "PARI", string>;
type Curve = Input<"Curve">;

export function quoted(word: string): string {
  return /^[\w.,:/=+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function curl<R extends ServedRoute>(route: R, request: RequestOf<R>): string {
  const url = new URL(pathOf(route), hasServer ? location.href : "http://127.0.0.1:8080/");
  return `curl ${quoted(url.origin + url.pathname)} -d ${quoted(JSON.stringify(request))}`;
}

export function flags(values: Record<string, unknown>): string {
  const flag = ([name, value]: [string, unknown]) =>
    value === true ? `--${name}` : `--${name}${String(value).startsWith("-") ? "=" : " "}${quoted(String(value))}`;
  return Object.entries(values).map(flag).join(" ");
}

export function curveFlags(curve: Curve): string {
  return flags(typeof curve === "string" ? { curve } : curve);
}

const letters = (name: string) => name.toLowerCase().replace(/[\s_\u2010\u2011\u2013\u2212-]/g, "");
const isNamed = (text: string, name = "") => letters(text) === letters(name);

/** An integer that the core has accepted, for Sage and PARI. To PARI `--` is an operator. */
export function arithmetic(integer: Input<"Integer">): string {
  const written = examples.params.find(({ name }) => isNamed(String(integer), name))?.p ?? String(integer);
  const text = written
    .replace(/[\s_n]/g, "")
    .replace(/^[\da-f]{2}:/i, "0x$&")
    .replaceAll(":", "")
    .replaceAll("**", "^")
    .replace(/[\u2212\u2013]/g, "-");
  if (!/^(?:0x[\da-f]+(?![\da-f])|[\dp+*/<^()-])+$/i.test(text)) throw new Error("an integer is not arithmetic");
  return text.replace(/[+-]{2,}/g, (signs) => (signs.split("-").length % 2 === 0 ? "-" : "+"));
}

function listed(text: string): Curve {
  const named = examples.curves.find(({ name, aliases, oid }) =>
    [name, oid, ...aliases].some((alias) => isNamed(text, alias)),
  );
  return named?.curve ?? text;
}

type Equation = Exclude<Curve, string | { j: unknown } | { curve: unknown }>;

/** A polynomial in a field's generator, as the core wrote it, with that letter renamed. */
function inGenerator(element: Input<"Integer">, letter = "t"): string {
  const text = String(element).replace(/[a-z]\w*/gi, "t");
  if (!/^[\dt +*^-]+$/.test(text)) throw new Error("an element is not arithmetic");
  return text.replaceAll("t", letter);
}

/** The coefficients of a Weierstrass equation for the curve, as docs/api.md gives them. */
function coefficientsOf(curve: Equation): string {
  const element = (value: Input<"Integer">) => (curve.modulus ? inGenerator(value) : arithmetic(value));
  const factor = (value: Input<"Integer"> = 1) => element(value).replace(/^(.*\W.*)$/, "($1)");
  if ("ainvs" in curve) return curve.ainvs.map(element).join(", ");
  if (curve.model === "edwards") {
    const [a, d] = [factor(curve.a), factor(curve.d)];
    return `0, 2*(${a} + ${d}), 0, (${a} - ${d})^2, 0`;
  }
  if (curve.model !== "montgomery") return `${element(curve.a)}, ${element(curve.b)}`;
  const [a, b] = [factor(curve.a), factor(curve.b)];
  return b === "1" ? `0, ${a}, 0, 1, 0` : `0, ${a}*${b}, 0, ${b}^2, 0`;
}

/** Lines that define p and the curves, as E and F. A curve over an extension must be as `writtenOut` gives it. */
export function preamble(...curves: Curve[]): Pick<Commands, "Sage" | "PARI"> {
  const equations = curves
    .map((curve) => (typeof curve === "string" ? listed(curve) : curve))
    .flatMap((curve) => (typeof curve === "string" || "j" in curve || "curve" in curve ? [] : [curve]));
  const [first] = equations;
  // A curve from a link that was written by hand.
  const none = "Define E as `isoscope describe` shows it.\n";
  if (!first || equations.length < curves.length) return { Sage: `# ${none}`, PARI: `\\\\ ${none}` };
  const [p, { modulus }] = [arithmetic(first.p), first];
  const lines = (define: (coefficients: string) => string) =>
    equations.map((curve, index) => `${"EF"[index]} = ${define(coefficientsOf(curve))}\n`).join("");
  const extension = modulus
    ? {
        Sage: `x = polygen(GF(p))\nt = GF(p).extension(${inGenerator(modulus, "x")}, "t").gen()\n`,
        PARI: `t = ffgen(Mod(1, p) * (${inGenerator(modulus, "'t")}));\n`,
      }
    : { Sage: "", PARI: "" };
  return {
    Sage: `p = ${p}\n${extension.Sage}${lines((list) => `EllipticCurve(${modulus ? "t.parent()" : "GF(p)"}, [${list}])`)}`,
    PARI: `p = ${p};\n${extension.PARI}${lines((list) => `ellinit([${list}], ${modulus ? "t" : "p"});`)}`,
  };
}

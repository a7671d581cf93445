// One step as boxes and wires. The values are the core's; this file says where each goes.

import type { Output } from "isoscope";

import type { Ladder } from "./question.ts";
import { registersAfter } from "./registers.ts";

export interface Box {
  name: string;
  /** How it is made. */
  formula: string;
  value: string;
  column: number;
  row: number;
  /** The names of the boxes that feed it. */
  from: string[];
  kind: string;
}

export interface Circuit {
  boxes: Box[];
  notes: { text: string; column: number; row: number; kind?: string }[];
}

type Flow = Output<"LadderFlow">;

export function classic(ladder: Ladder, step: number, flow: Flow): Circuit {
  const { bit = 0, swap = false } = ladder.steps[step - 1] ?? {};
  const [before, after] = [registersAfter(ladder, step - 1), registersAfter(ladder, step)];
  const boxes: Box[] = [];
  const box = (name: string, formula: string, value = "", column: number, row: number, from: string, kind: string) =>
    boxes.push({ name, formula, value, column, row, from: from.split(" ").filter(Boolean), kind });

  // A step leaves its double on the left, and the next one's swap brings its own register there.
  const held = swap ? 1 - bit : bit;
  [held, 1 - held].forEach((register, side) => {
    const [name, kind] = [`R${"₀₁"[register]}`, `register-${register}`];
    box(`X${register}`, `X of ${name}`, before[register]?.x, 3.2 * side, 0, "", kind);
    box(`Z${register}`, `Z of ${name}`, before[register]?.z, 3.2 * side + 1, 0, "", kind);
  });
  const [[a, b, c, d], [da, cb, u, v, vv], [aa, bb, e, ke, g]] = [flow.pairs, flow.xadd, flow.xdbl];
  const [doubled, other] = [`X${bit} Z${bit}`, `X${1 - bit} Z${1 - bit}`];
  box("a", "a = X + Z", a, 0, 1.35, doubled, "");
  box("b", "b = X − Z", b, 1, 1.35, doubled, "");
  box("c", "c = X + Z", c, 3.2, 1.35, other, "");
  box("d", "d = X − Z", d, 4.2, 1.35, other, "");
  box("aa", "a²", aa, 0, 2.6, "a", "xdbl");
  box("bb", "b²", bb, 1, 2.6, "b", "xdbl");
  box("e", "e = a² − b²", e, 2.1, 3.55, "aa bb", "xdbl");
  box("ke", "f = e(A + 2)/4", ke, 1.55, 4.45, "e", "xdbl");
  box("g", "g = b² + f", g, 1, 5.35, "bb ke", "xdbl");
  box("cb", "cb", cb, 3.2, 2.6, "c b", "xadd");
  box("da", "da", da, 4.2, 2.6, "d a", "xadd");
  box("u", "u = da + cb", u, 3.2, 3.55, "cb da", "xadd");
  box("v", "v = da − cb", v, 4.2, 3.55, "cb da", "xadd");
  box("vv", "v²", vv, 4.2, 4.9, "v", "xadd");
  box("X", "X = a²b²", after[bit]?.x, 0, 6.35, "aa bb", `register-${bit}`);
  box("Z", "Z = eg", after[bit]?.z, 2.1, 6.35, "e g", `register-${bit}`);
  box("X+", "X = u²", after[1 - bit]?.x, 3.2, 6.35, "u", `register-${1 - bit}`);
  box("Z+", "Z = x(P) · v²", after[1 - bit]?.z, 4.2, 6.35, "vv", `register-${1 - bit}`);
  const [double, sum] = [`R${"₀₁"[bit]}`, `R${"₁₀"[bit]}`];
  return {
    boxes,
    notes: [
      { text: swap ? "swap" : "no swap", column: 2.1, row: swap ? 0.1 : 0.7 },
      { text: `xDBL: ${double} ← 2${double}`, column: 1.05, row: 7.05, kind: "xdbl" },
      { text: `xADD: ${sum} ← R₀ + R₁`, column: 3.7, row: 7.05, kind: "xadd" },
    ],
  };
}

/** The rows of `flow.lanes`: their formulas, what they are, and the row and lanes that feed each lane. */
const VECTORS: [formulas: string, note: string, from: string[]][] = [
  ["a|b|d|c", "shuffle", ["", "", "", ""]],
  ["a|b|a|b", "shuffle", ["", "", "", ""]],
  ["a²|b²|da|cb", "multiply", ["10", "11", "12", "13"]],
  ["s = a² + b²|e = a² − b²|u = da + cb|v = da − cb", "add, subtract", ["20 21", "20 21", "22 23", "22 23"]],
  ["s²|e²|u²|v²", "square", ["30", "31", "32", "33"]],
  ["2e|A|1|x(P)", "factors", ["", "", "", ""]],
  ["s · 2e|e² · A|u² · 1|v² · x(P)", "multiply", ["50", "51", "52", "53"]],
];
const ROWS = [0.55, 1.27, 2.27, 3.37, 4.37, 5.09, 6.09];

export function fourWay(flow: Flow): Circuit {
  const boxes = VECTORS.flatMap(([formulas, note, from], row) =>
    formulas.split("|").map((formula, lane) => ({
      name: `${row}${lane}`,
      formula,
      value: flow.lanes[row]?.[lane] ?? "",
      column: 1.05 + lane * 1.05,
      row: ROWS[row] ?? 0,
      from: from[lane]?.split(" ").filter(Boolean) ?? [],
      kind: `${lane < 2 ? "xdbl" : "xadd"} ${["multiply", "square"].includes(note) ? "product" : ""}`,
    })),
  );
  const notes = [
    ...VECTORS.map(([, text], row) => ({ text, column: 0, row: ROWS[row] ?? 0 })),
    ...[0, 1, 2, 3].map((lane) => ({ text: `lane ${lane}`, column: 1.05 + lane * 1.05, row: -0.08 })),
    { text: "double: (s² − e² : 2se + Ae²)", column: 1.57, row: 6.85, kind: "xdbl" },
    { text: "sum: (u² : x(P) · v²)", column: 3.67, row: 6.85, kind: "xadd" },
  ];
  return { boxes, notes };
}

// One step as boxes and wires, in four columns. The values are the core's; this file says where each goes.

import type { Output } from "isoscope";

import type { Ladder } from "./question.ts";
import { VIEWS, type View } from "./registers.ts";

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
  /** Each stands over, or under, the two columns of a register. */
  notes: { text: string; side: number; row: number; kind: string }[];
}

type Flow = Output<"LadderFlow">;
/** A row's boxes: a name, a formula, a value and the names that feed it, or nothing. */
type Row = ([name: string, formula: string, value: string | undefined, from: string] | undefined)[];

/** The register that is doubled is on the left, and the other on the right. */
export function circuit(ladder: Ladder, step: number, flow: Flow, view: View): Circuit {
  const bit = ladder.steps[step - 1]?.bit ?? 0;
  const sides = [bit, 1 - bit];
  const [[doubled, other] = [], [double, sum] = []] = [step - 1, step].map((step) =>
    sides.map((register) => VIEWS[view](ladder, step)[register]),
  );
  const top: Row = [
    ["X2", "X₂", doubled?.x, ""],
    ["Z2", "Z₂", doubled?.z, ""],
    ["X3", "X₃", other?.x, ""],
    ["Z3", "Z₃", other?.z, ""],
  ];
  const results = [double?.x, double?.z, sum?.x, sum?.z];
  const rows = [top, ...(view === "classic" ? classic(flow, results) : fourWay(flow, results))];
  const last = rows.length - 1;
  const boxes = rows.flatMap((cells, row) =>
    cells.flatMap((cell, column): Box[] => {
      if (!cell) return [];
      const [name, formula, value = "", from] = cell;
      const side = Math.floor(column / 2);
      const isProduct = view === "lanes" && /^[246]\d$/.test(name);
      const kind =
        row === 0 || row === last
          ? `register-${sides[side]}`
          : `${side === 0 ? "xdbl" : "xadd"} ${isProduct ? "product" : ""}`;
      return [{ name, formula, value, column, row, from: from.split(" ").filter(Boolean), kind }];
    }),
  );
  const name = (side: number) => `R${"₀₁"[sides[side] ?? 0]}`;
  const infinite = (register?: Output<"Register">) => (register?.affine === null ? ": infinity" : "");
  const note = (text: string, side: number, row: number) => ({ text, side, row, kind: `register-${sides[side]}` });
  return {
    boxes,
    notes: [
      note(`${name(0)} before${infinite(doubled)}`, 0, -0.62),
      note(`${name(1)} before${infinite(other)}`, 1, -0.62),
      note(`${name(0)} ← 2${name(0)}${infinite(double)}`, 0, last + 0.66),
      note(`${name(1)} ← R₀ + R₁${infinite(sum)}`, 1, last + 0.66),
    ],
  };
}

type Results = (string | undefined)[];

function classic(
  { pairs: [a, b, c, d], xadd: [da, cb, u, v, vv], xdbl: [aa, bb, e, f, g] }: Flow,
  results: Results,
): Row[] {
  return [
    [
      ["a", "a = X₂ + Z₂", a, "X2 Z2"],
      ["b", "b = X₂ − Z₂", b, "X2 Z2"],
      ["c", "c = X₃ + Z₃", c, "X3 Z3"],
      ["d", "d = X₃ − Z₃", d, "X3 Z3"],
    ],
    [
      ["aa", "a²", aa, "a"],
      ["bb", "b²", bb, "b"],
      ["cb", "cb", cb, "c b"],
      ["da", "da", da, "d a"],
    ],
    [undefined, ["e", "e = a² − b²", e, "aa bb"], ["u", "u = da + cb", u, "cb da"], ["v", "v = da − cb", v, "cb da"]],
    [undefined, ["f", "f = e · a₂₄", f, "e"], undefined, ["vv", "v²", vv, "v"]],
    [undefined, ["g", "g = b² + f", g, "bb f"]],
    [
      ["X", "X = a² · b²", results[0], "aa bb"],
      ["Z", "Z = e · g", results[1], "e g"],
      ["X+", "X = u²", results[2], "u"],
      ["Z+", "Z = v² · x(P)", results[3], "vv"],
    ],
  ];
}

/** The rows of `flow.lanes` that are computed, by their index there. The other two only copy values between lanes. */
const VECTORS: [index: number, formulas: string[], from: string[]][] = [
  [0, ["a = X₂ + Z₂", "b = X₂ − Z₂", "d = X₃ − Z₃", "c = X₃ + Z₃"], ["X2 Z2", "X2 Z2", "X3 Z3", "X3 Z3"]],
  [2, ["a · a", "b · b", "d · a", "c · b"], ["00", "01", "02 00", "03 01"]],
  [3, ["s = a² + b²", "e = a² − b²", "u = da + cb", "v = da − cb"], ["20 21", "20 21", "22 23", "22 23"]],
  [4, ["s²", "e²", "u²", "v²"], ["30", "31", "32", "33"]],
  [6, ["s · 2e", "e² · A", "u² · 1", "v² · x(P)"], ["30 31", "41", "42", "43"]],
];

function fourWay({ lanes }: Flow, results: Results): Row[] {
  return [
    ...VECTORS.map(([index, formulas, from]): Row =>
      formulas.map((formula, lane) => [`${index}${lane}`, formula, lanes[index]?.[lane], from[lane] ?? ""]),
    ),
    [
      ["X", "X = s² − e²", results[0], "40 41"],
      ["Z", "Z = 2se + e²A", results[1], "60 61"],
      ["X+", "X = u²", results[2], "62"],
      ["Z+", "Z = v² · x(P)", results[3], "63"],
    ],
  ];
}

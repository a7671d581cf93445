import { useState } from "preact/hooks";
import examples from "virtual:examples";

import { type CurveValues, curveOf, valuesOf } from "../curve.ts";
import { Problem } from "../engine/problem.ts";
import { Field } from "./Form.tsx";
import { PastedCurve, type ReadCurve, Unused, readInBrowser } from "./PastedCurve.tsx";
import { M } from "./maths.tsx";

const MODELS = {
  short: "y² = x³ + ax + b",
  montgomery: "y² = x³ + Ax² + x",
  edwards: "ax² + y² = 1 + dx²y²",
  general: "General Weierstrass",
  named: "A named curve",
  pasted: "Paste one…",
};
const COEFFICIENTS: Record<string, string[]> = {
  montgomery: ["A"],
  edwards: ["a", "d"],
  general: ["a₁, a₂, a₃, a₄, a₆"],
};
const EXTENSIONS = { "": "Fₚ", 2: "Fₚ²" };
const NAMES = Object.fromEntries(examples.curves.map(({ name }) => [name, name]));

interface Props {
  values: CurveValues;
  /** Another curve's coefficients, in the same model and field. */
  second?: Pick<CurveValues, "a" | "b">;
  /** The values that the opened link left out. */
  missing: string[];
  onChange: (changes: Record<string, string>) => void;
}

export function CurveFields({ values, second, missing, onChange }: Props) {
  const { model, p } = values;
  const [isPasting, setIsPasting] = useState(false);
  const [read, setRead] = useState<ReadCurve>();
  const isAsPasted =
    read &&
    [values, { ...values, ...second }].some((shown) =>
      Object.entries(valuesOf(read)).every(([name, value]) => shown[name as keyof CurveValues] === value),
    );
  const takePasted = (curve: ReadCurve) => {
    const pasted = valuesOf(curve);
    setRead(curve);
    setIsPasting(false);
    onChange({ ...pasted, ...(second && pasted.model !== model && { a2: pasted.a, b2: pasted.b }) });
  };
  const takeSecond = async (curve: ReadCurve) => {
    const own = curveOf(values);
    const text = typeof own === "string" ? own : JSON.stringify(own);
    const [first, pasted] = [valuesOf(await readInBrowser(text)), valuesOf(curve)];
    if ((["model", "p", "modulus"] as const).some((name) => first[name] !== pasted[name])) {
      const detail = "the two curves share one field and one form of equation here, and this curve has another";
      throw new Problem("invalid_request", `${detail}; use it as the first curve, or compare them with isoscope`);
    }
    setRead(curve);
    setIsPasting(false);
    onChange({ ...first, a2: pasted.a, b2: pasted.b });
  };
  const changeModel = ({ model: next = "" }: Record<string, string>) => {
    setIsPasting(next === "pasted");
    if (next === "pasted" || next === model) return;
    const [a, b] = next === "named" ? ["P-256", ""] : next === "general" ? ["0, 0, 1, -1, 0", ""] : ["6", "1"];
    const keepsCoefficients = ![model, next].some((kind) => kind === "named" || kind === "general");
    onChange({ model: next, p: p || "419", ...(!keepsCoefficients && { a, b, ...(second && { a2: a, b2: b }) }) });
  };
  const coefficients = ({ a, b }: Pick<CurveValues, "a" | "b">, suffix: string) =>
    model === "named" ? (
      <Field
        name={`a${suffix}`}
        label={suffix ? "Second name" : "Name"}
        value={a}
        choices={NAMES}
        onChange={onChange}
      />
    ) : (
      (COEFFICIENTS[model] ?? ["a", "b"]).map((letter, index) => (
        <Field
          name={(index === 0 ? "a" : "b") + suffix}
          label={<M>{suffix ? letter.replace(/,|$/g, "′$&") : letter}</M>}
          value={index === 0 ? a : b}
          note={
            index === 0 && !suffix && !values.modulus && values.extension === "2"
              ? "The generator is i if p ≡ 3 mod 4, and otherwise w."
              : undefined
          }
          onChange={onChange}
        />
      ))
    );
  if (isPasting) {
    return (
      <>
        <Field name="model" label="Curve" value="pasted" choices={MODELS} onChange={changeModel} />
        <PastedCurve
          uses={
            second
              ? { "Use as the first curve": takePasted, "Use as the second curve": takeSecond }
              : { "Use this curve": takePasted }
          }
        />
      </>
    );
  }
  return (
    <>
      <Field name="model" label="Curve" value={model || "short"} choices={MODELS} onChange={changeModel} />
      {model !== "named" && <PrimeField value={p} onChange={onChange} />}
      {model !== "named" &&
        (values.modulus || missing.includes("modulus") ? (
          <Field name="modulus" label="Extended by" value={values.modulus} onChange={onChange} />
        ) : (
          <Field name="extension" label="Field" value={values.extension} choices={EXTENSIONS} onChange={onChange} />
        ))}
      {coefficients(values, "")}
      {second && coefficients(second, "2")}
      {isAsPasted && <Unused curve={read} />}
    </>
  );
}

export function PrimeField({ value, onChange }: { value: string } & Pick<Props, "onChange">) {
  const label = (
    <>
      Prime <M>p</M>
    </>
  );
  return <Field name="p" label={label} value={value} onChange={onChange} />;
}

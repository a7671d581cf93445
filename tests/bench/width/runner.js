// Answers each line of JSON with the seconds that its work takes in the npm package. `interfaces.py` writes the lines.

import { createInterface } from "node:readline";

import { load } from "isoscope";

import { LISTS, QUESTIONS } from "../../../wasm/dist/generated/routes.js";

const ROUND_MILLISECONDS = 2;
/** The engine compiles a function again once it has run often. */
const WARMING_MILLISECONDS = 30;
const isoscope = await load();

function valuesOf(texts) {
  const [F, G] = [texts.F, texts.G].map(({ p, modulus }) => isoscope.field(BigInt(p), modulus ? { modulus } : {}));
  const names = { F, G, k: texts.k, one: F.element(1), text: texts.x, primes: texts.primes.map(BigInt) };
  for (const name of "mnN") names[name] = BigInt(texts[name]);
  for (const name of "xyabefcd") names[name] = ("cd".includes(name) ? G : F).element(texts[name]);
  for (const [name, field, a, b] of ["EFab", "TFef", "SGcd"]) {
    names[name] = isoscope.curve(names[field], { a: names[a], b: names[b] });
  }
  for (const [name, curve] of ["PE", "QE", "KT", "LT", "RS"]) names[name] = names[curve].point(...texts[name]);
  names.S.setOrder(names.N);
  const [u, v, ...kernel] = [...texts.P, ...texts.kernel].map((text) => F.element(text));
  const [phi, psi] = [names.K, kernel].map((given) => names.T.isogeny(given));
  const quadratic = names.k === 2 ? G : isoscope.field(G.order(), { degree: 2 });
  const V = isoscope.curve(quadratic, { a: names.c, b: names.d });
  const [[A, B], g] = [V.torsionBasis(12), F.polynomial([names.x, names.y, names.a, names.b, u, v, names.y])];
  return { ...names, V, A, B, g, u, v, kernel, phi, psi, U: phi.codomain(), curve: isoscope.curve };
}

function keysOf({ params, peer, exponents, scheme }) {
  const exchange = isoscope.exchange({ params });
  return {
    params,
    peer,
    exponents,
    exchange,
    own: exchange.generate(),
    scheme,
    signer: isoscope.sqisign.generate(scheme),
  };
}

function seconds(work, milliseconds) {
  let [count, elapsed] = [0, 0];
  for (let runs = 1, started = performance.now(); elapsed < milliseconds; count += runs, runs *= 2) {
    for (let run = 0; run < runs; run++) work();
    elapsed = performance.now() - started;
  }
  return elapsed / 1000 / count;
}

let names = {};
let [lastLine, work] = [];
for await (const line of createInterface({ input: process.stdin })) {
  const { values, keys, statement, path, request } = JSON.parse(line);
  if (values || keys) {
    names = values ? valuesOf(values) : keysOf(keys);
    lastLine = undefined;
    console.log(0);
    continue;
  }
  const isWarm = line === lastLine;
  if (!isWarm && path) {
    const [method] = Object.entries({ ...QUESTIONS, ...LISTS }).find(([, route]) => route === path);
    work = () => isoscope[method](request);
  } else if (!isWarm) {
    const compiled = new Function("isoscope", ...Object.keys(names), `let C; return () => ${statement};`);
    work = compiled(isoscope, ...Object.values(names));
  }
  lastLine = line;
  console.log(seconds(work, isWarm ? ROUND_MILLISECONDS : WARMING_MILLISECONDS));
}

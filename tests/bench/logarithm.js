// Prints the steps a second of one long search in Node, and of stints whose points are saved and merged.

import { load } from "isoscope";

const isoscope = await load();
const curve = "y^2 = x^3 - 3*x + 111 mod 2^61 - 1";
const [base, point] = [1, 2].map((seed) => isoscope.curve(curve).randomPoint({ seed }).xy());

for (const stints of [1, 8]) {
  const started = performance.now();
  let points;
  for (let stint = 0; stint < stints; stint++) {
    const saved = points ? [points.bytes] : [];
    const found = isoscope.searchLog({ curve, base, point, seconds: 4 / stints, seed: stint }, { saved });
    points = isoscope.mergePoints([found.points.bytes]);
  }
  console.log((1000 * points.steps) / (performance.now() - started));
}

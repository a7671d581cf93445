// Toy curves by brute force, for expected values that owe nothing to the core.

export const residues = (p) => Array.from({ length: p }, (_, index) => index);
const mod = (value, p) => ((value % p) + p) % p;
const over = (top, bottom, p) => residues(p).find((quotient) => mod(quotient * bottom - top, p) === 0);

/** Of y² = x³ + a2·x² + a4·x + a6, for p up to a few million. */
export function order(p, a2, a4, a6) {
  const roots = new Uint8Array(p);
  for (let y = 0; y < p; y++) roots[(y * y) % p]++;
  return residues(p).reduce((sum, x) => sum + roots[mod(mod((x + a2) * x + a4, p) * x + a6, p)], 1);
}

export function jInvariant(p, a, b) {
  const cube = 4 * mod(a * a, p) * a;
  return over(1728 * mod(cube, p), mod(cube + 27 * b * b, p), p);
}

/** The j-invariants of Vélu's images of y² = x³ + ax + b, one for each rational point of order 2. */
export function neighbors(p, a, b) {
  return residues(p)
    .filter((x) => mod(x ** 3 + a * x + b, p) === 0)
    .map((x) => jInvariant(p, mod(a - 5 * (3 * x * x + a), p), mod(b - 7 * x * (3 * x * x + a), p)));
}

/** x(nP) for n from 0 to `most`, null at infinity, by chords and tangents on By² = x³ + Ax² + x with P = (x, 1). */
export function multiples(p, A, x, most) {
  const [B, points] = [mod(x ** 3 + A * x * x + x, p), [null]];
  while (points.length <= most) {
    const [u, v] = points.at(-1) ?? [];
    const slope = u === x ? over(3 * x * x + 2 * A * x + 1, 2 * B, p) : over(v - 1, u - x, p);
    const next = mod(B * slope * slope - A - x - u, p);
    points.push(u === undefined ? [x, 1] : u === x && v !== 1 ? null : [next, mod(slope * (x - next) - 1, p)]);
  }
  return points.map((point) => point && point[0]);
}

/** The multiples of a point of y² = x³ + ax + b, as "x, y", from infinity until they repeat. */
export function span(p, a, [x, y]) {
  const points = ["infinity"];
  for (let [u, v] = [x, y]; ;) {
    points.push(`${u}, ${v}`);
    if (u === x && mod(v + y, p) === 0) return points;
    const slope = u === x ? over(3 * x * x + a, 2 * y, p) : over(v - y, u - x, p);
    u = mod(slope * slope - x - u, p);
    v = mod(slope * (x - u) - y, p);
  }
}

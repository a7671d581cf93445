import type { Operation } from "../generated/simd/module.js";
import { stringify } from "../json.js";
import type { AskOptions, Input, Output, SeedOptions } from "../types.js";
import { type Element, Field, type IntoElement } from "./field.js";
import { Isogeny } from "./isogeny.js";
import { Point } from "./point.js";
import { Polynomial } from "./polynomial.js";
import { type Argument, type GroupName, Handle, integer, refusal, seedOf, type Session, small } from "./session.js";

/**
 * A curve's equation: y² = x³ + ax + b, the five `ainvs`, a j-invariant, by² = x³ + ax² + x, or ax² + y² = 1 + dx²y².
 */
export type Equation =
  | { model?: "weierstrass"; a: IntoElement; b: IntoElement }
  | { model?: "weierstrass"; ainvs: readonly IntoElement[] }
  | { model?: "weierstrass"; j: IntoElement }
  | { model: "montgomery"; a: IntoElement; b?: IntoElement }
  | { model: "edwards"; a?: IntoElement; d: IntoElement };

export interface FindOptions extends AskOptions {
  /** The seconds allowed for the search; 60 by default. */
  seconds?: number;
}

/** So many curves stay in their slots while they are counted together. */
const CURVES_AT_ONCE = 512;
const MODELS = ["weierstrass", "montgomery", "edwards"] as const;
/** A time limit that stands for none: about 140,000 years. */
const ENDLESS_MILLISECONDS = 2 ** 52;

/** An elliptic curve. `isoscope.curve` makes one. It keeps its order once that is known, and hands it on through isogenies. */
export class Curve {
  /** @internal */
  readonly handle: Handle;
  readonly #field: Field;
  #generator: readonly string[] | undefined;
  #order: bigint | undefined;

  private constructor(field: Field, handle: Handle) {
    this.#field = field;
    this.handle = handle;
  }

  /** @internal */
  static over(field: Field, equation: Equation): Curve {
    const { session } = field;
    const [operation, coefficients] = coefficientsOf(session, equation);
    const elements = coefficients.map((value) => field.element(value));
    const curve = new Curve(field, new Handle(session.curves, (slot) => curve.#fill(slot, operation, elements)));
    curve.handle.get();
    return curve;
  }

  /** @internal */
  static read(session: Session, source: Input<"Curve">): Curve {
    const request = stringify({ curve: source });
    let answer = "";
    const handle = new Handle(session.curves, (slot) => (answer = session.module.read_curve(slot, request)));
    handle.get();
    const { curve: plain, generator } = JSON.parse(answer) as Output<"DescribeAnswer">;
    const { p, modulus } = plain as { p: string; modulus?: string };
    const curve = new Curve(new Field(session, BigInt(p), modulus ? { modulus } : {}), handle);
    curve.#generator = generator;
    return curve;
  }

  /** @internal The curve that `fill` puts in a slot, as often as the module drops it. */
  static filledBy(field: Field, fill: (slot: number) => void): Curve {
    const curve = new Curve(field, new Handle(field.session.curves, fill));
    curve.handle.get();
    return curve;
  }

  /** @internal The codomain of the isogeny in a slot. It is made again from its equation. */
  static codomainOf(field: Field, isogeny: number): Curve {
    const { session } = field;
    const { IsogenyCodomain, CurveGeneral } = session.operations;
    const curve = new Curve(field, new Handle(session.curves, (slot) => session.run(IsogenyCodomain, isogeny, slot)));
    const ainvs = curve.#ainvs();
    curve.handle.fill = (slot) => curve.#fill(slot, CurveGeneral, ainvs);
    return curve;
  }

  /** @internal */
  static orders(session: Session, curves: Iterable<Curve>, options?: AskOptions): bigint[] {
    const all = Array.from(curves, (curve) => Curve.of(session, curve));
    for (let start = 0; start < all.length; start += CURVES_AT_ONCE) {
      const some = all.slice(start, start + CURVES_AT_ONCE);
      const slots = some.map((curve) => curve.handle.get());
      session.start();
      for (const slot of slots) session.putWord(slot);
      session.run(session.operations.CurveOrders, slots.length, 0, options).word();
      for (const curve of some) curve.#order = session.integer();
    }
    return all.map((curve) => curve.order());
  }

  /** @internal */
  static of(session: Session, value: unknown): Curve {
    if (value instanceof Curve && value.#field.session === session) return value;
    throw refusal("invalid_request", "this must be a curve that `curve` has made, on the same back end");
  }

  #fill(slot: number, operation: Operation, coefficients: Element[]) {
    const { session, handle } = this.#field;
    const field = handle.get();
    session.start();
    for (const { limbs } of coefficients) session.putLimbs(limbs);
    session.run(operation, field, slot);
    if (this.#order) session.start().putInteger(this.#order).run(session.operations.CurveClaimOrder, slot);
  }

  get #operations() {
    return this.#field.session.operations;
  }

  /** Runs an operation of this curve on elements. */
  #run(operation: Operation, elements: readonly IntoElement[] = [], other = 0, options?: AskOptions): Session {
    const { session } = this.#field;
    const operands = elements.map((value) => this.#field.element(value));
    const slot = this.handle.get();
    session.start();
    for (const { limbs } of operands) session.putLimbs(limbs);
    return session.run(operation, slot, other, options);
  }

  #ainvs(): Element[] {
    return this.#run(this.#operations.CurveAinvs).list(() => this.#field.read());
  }

  /** The field that the curve is defined over. */
  field(): Field {
    return this.#field;
  }

  /**
   * The coefficients a₁, a₂, a₃, a₄ and a₆ of the curve's Weierstrass equation. For a Montgomery or Edwards curve, they
   * are those of an equivalent equation.
   */
  ainvs(): (bigint | Element)[] {
    return this.#ainvs().map((a) => this.#field.givenOut(a));
  }

  /** The curve's j-invariant: a bigint over F_p, and an element over an extension. */
  jInvariant(): bigint | Element {
    this.#run(this.#operations.CurveJInvariant);
    return this.#field.givenOut(this.#field.read());
  }

  /** The discriminant of the Weierstrass equation of `ainvs()`. */
  discriminant(): bigint | Element {
    this.#run(this.#operations.CurveDiscriminant);
    return this.#field.givenOut(this.#field.read());
  }

  /** The point (x, y) of the curve's own model. It throws unless that satisfies the equation. */
  point(x: IntoElement, y: IntoElement): Point {
    this.#run(this.#operations.CurvePoint, [x, y]);
    return Point.read(this);
  }

  /** The points with this x-coordinate: two, one or none. */
  liftX(x: IntoElement): Point[] {
    return this.#run(this.#operations.CurveLiftX, [x]).list(() => Point.read(this));
  }

  /** The points of an Edwards curve with this y-coordinate: two, one or none. */
  liftY(y: IntoElement): Point[] {
    return this.#run(this.#operations.CurveLiftY, [y]).list(() => Point.read(this));
  }

  /** The point with these bytes of SEC 1, RFC 8032, RFC 7748 or Zcash's encoding. It may be outside the subgroup. */
  decode(bytes: Uint8Array): Point {
    if (!(bytes instanceof Uint8Array)) throw refusal("invalid_request", "an encoded point must be a Uint8Array");
    const { session } = this.#field;
    session.module.decode_point(this.handle.get(), bytes);
    session.rewind();
    return Point.read(this);
  }

  /** The identity of the group: the point at infinity, or (0, 1) on an Edwards curve. */
  infinity(): Point {
    return new Point(this, [0, 0]);
  }

  /** The generator that the curve's standard or file gives. `audit` checks its order. */
  generator(): Point {
    const [x, y] = this.#generator ?? [];
    if (x && y) return this.point(x, y);
    throw refusal("method_not_applicable", "only a named curve or a curve from a file comes with a generator");
  }

  /** The number of points. It is counted once, and is wrong with a chance of at most 2^-128. */
  order(options?: AskOptions): bigint {
    return (this.#order ??= this.#run(this.#operations.CurveOrder, [], 0, options).integer());
  }

  /** Checks a claimed order, which is far quicker than counting. The curve keeps one that is true. */
  hasOrder(order: bigint | number): boolean {
    return this.#withOrder(this.#operations.CurveHasOrder, order).flag() && this.order() > 0n;
  }

  /** Tells the curve its number of points, so that it is never counted. A number that fails `hasOrder` throws. */
  setOrder(order: bigint | number) {
    this.#withOrder(this.#operations.CurveSetOrder, order);
    this.order();
  }

  #withOrder(operation: Operation, order: unknown): Session {
    const slot = this.handle.get();
    return this.#field.session.start().putInteger(integer("the order", order)).run(operation, slot);
  }

  /** Whether the curve is supersingular. False is proven, and true is wrong with a chance of at most 2^-128. */
  isSupersingular(): boolean {
    return this.#run(this.#operations.CurveIsSupersingular).flag();
  }

  /**
   * Whether an isogeny over their field joins the two curves. Most pairs that are not isogenous are told apart without
   * a count.
   */
  isIsogenous(other: Curve, options?: AskOptions): boolean {
    const slot = Curve.of(this.#field.session, other).handle.get();
    return this.#run(this.#operations.CurveIsIsogenous, [], slot, options).flag();
  }

  /**
   * The isogeny with this kernel: a point that generates it, a list of points that do, or its kernel polynomial. The
   * polynomial may be a list of coefficients, with the constant term first.
   */
  isogeny(kernel: Point | readonly Point[] | Polynomial | readonly IntoElement[], options?: AskOptions): Isogeny {
    const { CurveIsogeny, CurveIsogenyFromPolynomial } = this.#operations;
    if (kernel instanceof Polynomial) return this.isogeny(kernel.coefficients(), options);
    if (Array.isArray(kernel) && kernel[0] instanceof Point) {
      const points = kernel.map((point) => Point.of(this, point));
      return Isogeny.one(this, (heard) => this.#call("CurveIsogenyFromPoints", points, heard, points.length), options);
    }
    if (!Array.isArray(kernel)) {
      const point = Point.of(this, kernel);
      return Isogeny.one(this, (heard) => point.run(CurveIsogeny, heard), options);
    }
    const terms = kernel.map((term: IntoElement) => this.#field.element(term));
    return Isogeny.one(this, (heard) => this.#run(CurveIsogenyFromPolynomial, terms, terms.length, heard), options);
  }

  /** Every isogeny of this prime degree that is defined over the field. */
  isogenies(degree: number, options?: AskOptions): Isogeny[] {
    const prime = small("the degree", degree);
    return Isogeny.all(this, (heard) => this.#run(this.#operations.CurveIsogenies, [], prime, heard), options);
  }

  /**
   * Searches for an isogeny that ends exactly on `other`. `undefined` means that none was found in time, not that there
   * is none.
   */
  findIsogeny(other: Curve, { seconds = 60, ...options }: FindOptions = {}): Isogeny | undefined {
    const { session } = this.#field;
    const target = Curve.of(session, other);
    if (typeof seconds !== "number" || !(seconds >= 0)) throw refusal("invalid_request", "seconds must be 0 or more");
    // The search that makes a found isogeny again has no time limit.
    const search = (heard?: AskOptions) => {
      const [from, to] = [this.handle.get(), target.handle.get()];
      session.start().putWord(Math.min(heard ? Math.ceil(1000 * seconds) : Infinity, ENDLESS_MILLISECONDS));
      return session.run(session.operations.CurveFindIsogeny, from, to, heard);
    };
    return Isogeny.all(this, search, options, target)[0];
  }

  #call(name: GroupName, values: readonly Argument[] = [], options?: AskOptions, other = 0): Session {
    return this.#field.session.call(name, this.handle.get(), other, values, options);
  }

  /** A uniformly random point, which may be the identity. */
  randomPoint({ seed }: SeedOptions = {}): Point {
    this.#call("CurveRandomPoint", seedOf(seed));
    return Point.read(this);
  }

  /** The orders of the group's cyclic factors. If there are two, the second divides the first. */
  invariants(options?: AskOptions): bigint[] {
    const session = this.#call("CurveInvariants", [], options);
    return session.list(() => session.integer());
  }

  /** A basis of the group, whose orders are its `invariants`. It counts the points, and factors their number. */
  generators({ seed, ...options }: SeedOptions = {}): Point[] {
    return this.#call("CurveGenerators", seedOf(seed), options).list(() => Point.read(this));
  }

  /**
   * A basis of the n-torsion subgroup. If its points are not all over the curve's field, the error says over which
   * extension they are.
   */
  torsionBasis(n: bigint | number, { seed, ...options }: SeedOptions = {}): [Point, Point] {
    this.#call("CurveTorsionBasis", [integer("n", n), ...seedOf(seed)], options).word();
    return [Point.read(this), Point.read(this)];
  }

  /** The n-th division polynomial, as in PARI and Sage. Its roots are the x-coordinates of the n-torsion points. */
  divisionPolynomial(n: number): Polynomial {
    this.#call("CurveDivisionPolynomial", [], undefined, small("n", n));
    return Polynomial.read(this.#field);
  }

  /** The trace t of Frobenius, whose characteristic polynomial is x² − tx + q. */
  trace(options?: AskOptions): bigint {
    return this.#call("CurveTrace", [], options).integer();
  }

  /** The number of points over the extension of this degree. */
  orderOver(degree: number, options?: AskOptions): bigint {
    return this.#call("CurveOrderOver", [], options, small("the degree", degree)).integer();
  }

  /** The ring of an ordinary curve's endomorphisms. */
  endomorphismRing(options?: AskOptions): { discriminant: bigint; conductor: bigint } {
    const session = this.#call("CurveEndomorphismRing", [], options);
    return { discriminant: session.integer(), conductor: session.integer() };
  }

  /** The twist by d: y² = x³ + b₂dx² + 8b₄d²x + 16b₆d³. It is the curve's quadratic twist unless d is a square. */
  twist(d: IntoElement): Curve {
    const ainvs = this.#call("CurveTwist", [this.#field.element(d)]).list(() => this.#field.read());
    return Curve.over(this.#field, { ainvs });
  }

  /**
   * The curve's twists: one curve from each isomorphism class over its field with its j-invariant, this curve first.
   */
  twists(): Curve[] {
    const session = this.#call("CurveTwists");
    const others = session.list(() => session.list(() => this.#field.read()));
    return [this, ...others.map((ainvs) => Curve.over(this.#field, { ainvs }))];
  }

  /**
   * Every isomorphism from this curve to `other` over their field, one with u = 1 first. If `other` is this curve, they
   * are its automorphisms.
   */
  isomorphisms(other: Curve): Isogeny[] {
    const target = Curve.of(this.#field.session, other);
    return Isogeny.all(this, () => this.#call("CurveIsomorphisms", [], undefined, target.handle.get()), {}, target);
  }

  /** The isomorphism with x = u²X + r and y = u³Y + su²X + t, from the curve of `ainvs()`. */
  changeVariables(u: IntoElement, r: IntoElement, s: IntoElement, t: IntoElement): Isogeny {
    const values = [u, r, s, t].map((value) => this.#field.element(value));
    return Isogeny.one(this, () => this.#call("CurveChangeVariables", values));
  }

  /** The isomorphism to a curve of this model. `weierstrass` means the short Weierstrass form. */
  convert(model: "weierstrass" | "montgomery" | "edwards"): Isogeny {
    if (!MODELS.includes(model)) throw refusal("invalid_request", `the model must be one of ${MODELS.join(", ")}`);
    const make = () => this.#call("CurveConvert", [], undefined, MODELS.indexOf(model));
    return Isogeny.one(
      this,
      make,
      {},
      Curve.filledBy(this.#field, (slot) => make().call("CurveOfMade", slot, 0)),
    );
  }

  /** The multiplication-by-n map, as an isogeny. n must not be 0. */
  multiplication(n: bigint | number): Isogeny {
    const factor = integer("n", n);
    return Isogeny.one(this, () => this.#call("CurveMultiplication", [factor]), {}, this);
  }

  /**
   * The Frobenius isogeny that raises each coordinate to the power p, `power` times. By default `power` is the field's
   * degree, which gives the Frobenius endomorphism.
   */
  frobenius(power: number = this.#field.degree()): Isogeny {
    const times = small("the power", power);
    return Isogeny.one(
      this,
      () => this.#call("CurveFrobenius", [], undefined, times),
      {},
      times % this.#field.degree() ? undefined : this,
    );
  }

  /** Whether the two curves have the same field and equation, and their points the same coordinates. */
  equals(other: unknown): boolean {
    if (other === this) return true;
    if (!(other instanceof Curve) || other.#field.session !== this.#field.session) return false;
    return this.#run(this.#operations.CurveEquals, [], other.handle.get()).flag();
  }

  toString(): string {
    return this.#field.session.module.print_curve(this.handle.get());
  }
}

function coefficientsOf({ operations }: Session, equation: Equation): [Operation, readonly IntoElement[]] {
  const { model = "weierstrass", ...given } = equation as { model?: string } & Record<string, IntoElement>;
  const { a, b, d, j, ainvs } = given as Record<"a" | "b" | "d" | "j" | "ainvs", IntoElement>;
  switch (`${model} ${Object.keys(given).sort().join()}`) {
    case "weierstrass a,b":
      return [operations.CurveGeneral, [0, 0, 0, a, b]];
    case "weierstrass ainvs":
      if (Array.isArray(ainvs) && ainvs.length === 5) return [operations.CurveGeneral, ainvs];
      break;
    case "weierstrass j":
      return [operations.CurveFromJ, [j]];
    case "montgomery a":
    case "montgomery a,b":
      return [operations.CurveMontgomery, [a, "b" in given ? b : 1]];
    case "edwards d":
    case "edwards a,d":
      return [operations.CurveEdwards, ["a" in given ? a : 1, d]];
  }
  const forms = 'a and b, five ainvs, or j; with model "montgomery", a and perhaps b; with "edwards", d and perhaps a';
  throw refusal("invalid_request", `an equation needs ${forms}`);
}

import type { Operation } from "../generated/simd/module.js";
import type { AskOptions } from "../types.js";
import type { Curve } from "./curve.js";
import type { Element, LogOptions, OrderOptions } from "./field.js";
import {
  type Argument,
  type GroupName,
  haveSameLimbs,
  integer,
  type Limbs,
  optional,
  refusal,
  type Session,
} from "./session.js";

/** A point of a `Curve`. Its arithmetic is not constant-time. */
export class Point {
  readonly #curve: Curve;
  /** @internal */
  readonly limbs: Limbs;

  /** @internal */
  constructor(curve: Curve, limbs: Limbs) {
    this.#curve = curve;
    this.limbs = limbs;
  }

  /** @internal The next point of the tape. */
  static read(curve: Curve): Point {
    const { session, limbCount } = curve.field();
    return new Point(curve, session.pointLimbs(limbCount));
  }

  /** @internal An argument that must be a point of this curve. */
  static of(curve: Curve, value: unknown): Point {
    if (!(value instanceof Point)) throw refusal("invalid_request", "this must be a point; make one with curve.point");
    if (value.#curve === curve) return value;
    if (value.#curve.equals(curve)) return new Point(curve, value.limbs);
    throw refusal("not_on_curve", `a point of ${value.#curve} is not a point of ${curve}`);
  }

  get #session(): Session {
    return this.#curve.field().session;
  }

  /** @internal Runs an operation of its curve on it. */
  run(operation: Operation, options?: AskOptions): Session {
    const slot = this.#curve.handle.get();
    return this.#session.start().putLimbs(this.limbs).run(operation, slot, 0, options);
  }

  /** The curve that the point lies on. */
  curve(): Curve {
    return this.#curve;
  }

  /**
   * The point's coordinates in its curve's own model: bigints over F_p, and elements over an extension. It throws at
   * infinity.
   */
  xy(): [bigint, bigint] | [Element, Element] {
    const coordinates = this.#coordinates();
    if (!coordinates) throw refusal("method_not_applicable", "a point at infinity has no coordinates");
    return coordinates.map((value) => this.#curve.field().givenOut(value)) as [bigint, bigint] | [Element, Element];
  }

  #coordinates(): Element[] | undefined {
    const field = this.#curve.field();
    return this.run(this.#session.operations.PointCoordinates).flag() ? [field.read(), field.read()] : undefined;
  }

  /** The point's encoding, which `curve.decode` reads. Only a Weierstrass curve's points have an uncompressed form. */
  encode({ compressed = true }: { compressed?: boolean } = {}): Uint8Array {
    const slot = this.#curve.handle.get();
    return this.#session.start().putLimbs(this.limbs).module.encode_point(slot, compressed);
  }

  /** Whether the point is the identity of the group, which on an Edwards curve is (0, 1). */
  isInfinity(): boolean {
    return this.limbs[0] === 0;
  }

  /** The point's order. It may have to count the curve's points and factor their number; the curve keeps both. */
  order(options?: AskOptions): bigint {
    return this.run(this.#session.operations.PointOrder, options).integer();
  }

  /** The Weil pairing of this point and `other`. `order` may be any multiple of both points' orders. */
  weilPairing(other: Point, order: bigint | number): Element {
    return this.#pairing("PointWeilPairing", other, order);
  }

  /**
   * The reduced Tate pairing of this point and `other`. `order` must be a multiple of this point's order, and divide q
   * − 1 for a field of q elements.
   */
  tatePairing(other: Point, order: bigint | number): Element {
    return this.#pairing("PointTatePairing", other, order);
  }

  /** The reduced ate pairing, with the curve's trace over F_p. This point lies over F_p, and Frobenius multiplies the other by p. */
  atePairing(other: Point, order: bigint | number, trace: bigint | number): Element {
    return this.#pairing("PointAtePairing", other, order, integer("the trace", trace));
  }

  #pairing(name: GroupName, other: Point, order: unknown, trace?: bigint): Element {
    this.#call(name, [Point.of(this.#curve, other), integer("the order", order), ...optional("the trace", trace)]);
    return this.#curve.field().read();
  }

  /**
   * The discrete logarithm: the least k ≥ 0 such that k·base is this point. `undefined` is a proof that there is none.
   * It throws at once if the work would take over an hour.
   */
  log(base: Point, { order, bound, ...options }: LogOptions = {}): bigint | undefined {
    const known = [...optional("the order", order), ...optional("the bound", bound)];
    const session = this.#call("PointLog", [Point.of(this.#curve, base), ...known], options);
    return session.flag() ? session.integer() : undefined;
  }

  /**
   * The a and b such that this point is a·first + b·second, or `undefined` if there are none. The order of one of
   * `first` and `second` must divide the other's. The option `order` is a known multiple of their orders.
   */
  logInBasis(first: Point, second: Point, { order, ...options }: OrderOptions = {}): [bigint, bigint] | undefined {
    const basis = [first, second].map((point) => Point.of(this.#curve, point));
    const session = this.#call("PointLogInBasis", [...basis, ...optional("the order", order)], options);
    return session.flag() ? [session.integer(), session.integer()] : undefined;
  }

  /** Every point Q such that n·Q is this point. */
  divisionPoints(n: bigint | number, options?: AskOptions): Point[] {
    return this.#call("PointDivisionPoints", [integer("n", n)], options).list(() => Point.read(this.#curve));
  }

  #call(name: GroupName, others: readonly Argument[], options?: AskOptions): Session {
    return this.#session.call(name, this.#curve.handle.get(), 0, [this, ...others], options);
  }

  add(other: Point): Point {
    return this.#with(this.#session.operations.PointAdd, other);
  }

  sub(other: Point): Point {
    return this.#with(this.#session.operations.PointSub, other);
  }

  neg(): Point {
    this.run(this.#session.operations.PointNeg);
    return Point.read(this.#curve);
  }

  /** The point times `scalar`, which may be negative. */
  mul(scalar: bigint | number): Point {
    const slot = this.#curve.handle.get();
    this.#session.start().putLimbs(this.limbs).putInteger(integer("the scalar", scalar));
    this.#session.run(this.#session.operations.PointMul, slot);
    return Point.read(this.#curve);
  }

  equals(other: unknown): boolean {
    return other instanceof Point && haveSameLimbs(this.limbs, other.limbs) && this.#curve.equals(other.#curve);
  }

  toString(): string {
    const coordinates = this.#coordinates();
    return coordinates ? `(${coordinates.join(", ")})` : "infinity";
  }

  #with(operation: Operation, other: Point): Point {
    const { limbs } = Point.of(this.#curve, other);
    const slot = this.#curve.handle.get();
    this.#session.start().putLimbs(this.limbs).putLimbs(limbs).run(operation, slot);
    return Point.read(this.#curve);
  }
}

import type { AskOptions } from "../types.js";
import { Curve } from "./curve.js";
import type { Element } from "./field.js";
import { Point } from "./point.js";
import { Polynomial } from "./polynomial.js";
import { type GroupName, Handle, refusal, type Session } from "./session.js";

/**
 * An isogeny's rational maps: X = xNumerator/xDenominator and Y = (y·yNumerator + yOffset)/yDenominator. Both
 * denominators are monic.
 */
export type RationalMaps = Record<
  "xNumerator" | "xDenominator" | "yNumerator" | "yOffset" | "yDenominator",
  Polynomial
>;

/** An isogeny. A curve's `isogeny`, `isogenies` and `isomorphisms`, among others, make one. */
export class Isogeny {
  /** @internal */
  readonly handle: Handle;
  readonly #domain: Curve;
  readonly #codomain: Curve;

  private constructor(handle: Handle, domain: Curve, codomain: Curve) {
    this.handle = handle;
    this.#domain = domain;
    this.#codomain = codomain;
  }

  /** @internal The isogenies that an operation makes. It is run again, with no options, for one that the module has dropped. */
  static all(domain: Curve, make: (options?: AskOptions) => Session, options: AskOptions = {}, codomain?: Curve) {
    const session = make(options);
    return Array.from({ length: session.word() }, (_, index) => {
      const keep = (slot: number) => session.run(session.operations.IsogenyKeep, slot, index);
      const handle = new Handle(session.isogenies, keep);
      const slot = handle.get();
      handle.fill = (slot) => make() && keep(slot);
      return new Isogeny(handle, domain, codomain ?? Curve.codomainOf(domain.field(), slot));
    });
  }

  /** @internal */
  static one(...made: Parameters<typeof Isogeny.all>): Isogeny {
    return Isogeny.all(...made)[0] as Isogeny;
  }

  #call(name: GroupName, other = 0, options?: AskOptions): Session {
    return this.#session.call(name, this.handle.get(), other, [], options);
  }

  get #session(): Session {
    return this.#domain.field().session;
  }

  /** The curve that the isogeny starts from. */
  domain(): Curve {
    return this.#domain;
  }

  /** The curve that the isogeny leads to. For an isogeny that was made from its kernel, it is Vélu's codomain. */
  codomain(): Curve {
    return this.#codomain;
  }

  /** The isogeny's degree. For a separable isogeny it is the number of points in the kernel. */
  degree(): bigint {
    return this.#session.run(this.#session.operations.IsogenyDegree, this.handle.get()).integer();
  }

  /**
   * The isogeny's kernel polynomial on the curve of `domain().ainvs()`, from the constant term up. The isogeny's degree
   * may be up to 4096.
   */
  kernelPolynomial(): (bigint | Element)[] {
    const field = this.#domain.field();
    const session = this.#session.run(this.#session.operations.IsogenyKernelPolynomial, this.handle.get());
    return session.list(() => field.read()).map((term) => field.givenOut(term));
  }

  /** The image of a point of the domain. */
  image(point: Point): Point {
    const { limbs } = Point.of(this.#domain, point);
    const slot = this.handle.get();
    this.#session.start().putLimbs(limbs).run(this.#session.operations.IsogenyImage, slot);
    return Point.read(this.#codomain);
  }

  /** The isogeny that applies `first`, and then this one. */
  after(first: Isogeny): Isogeny {
    if (!(first instanceof Isogeny) || first.#session !== this.#session)
      throw refusal("invalid_request", "this must be an isogeny");
    return Isogeny.one(
      first.#domain,
      () => first.#call("IsogenyHold") && this.#call("IsogenyThen"),
      {},
      this.#codomain,
    );
  }

  neg(): Isogeny {
    return Isogeny.one(this.#domain, () => this.#call("IsogenyNeg"), {}, this.#codomain);
  }

  /** The dual isogeny, whose composition with this one is multiplication by the degree. */
  dual(options?: AskOptions): Isogeny {
    return Isogeny.one(this.#codomain, (heard) => this.#call("IsogenyDual", 0, heard), options, this.#domain);
  }

  /** This isogeny followed by the first isomorphism from its codomain to `codomain`. */
  endingOn(codomain: Curve): Isogeny {
    const target = Curve.of(this.#session, codomain);
    return Isogeny.one(this.#domain, () => this.#call("IsogenyEndingOn", target.handle.get()), {}, target);
  }

  /** The isogeny's rational maps. Its degree may be up to 4096. */
  rationalMaps(): RationalMaps {
    const parts = this.#call("IsogenyRationalMaps").list(() => Polynomial.read(this.#domain.field()));
    const [xNumerator, xDenominator, yNumerator, yOffset, yDenominator] = parts;
    return { xNumerator, xDenominator, yNumerator, yOffset, yDenominator } as RationalMaps;
  }

  /**
   * The factor by which the isogeny pulls back the invariant differential: 1 for Vélu's, and 0 if it is inseparable.
   */
  scalingFactor(): Element {
    this.#call("IsogenyScalingFactor");
    return this.#domain.field().read();
  }

  /** The u, r, s and t of an isomorphism. */
  changeOfVariables(): Element[] {
    return this.#call("IsogenyChangeOfVariables").list(() => this.#domain.field().read());
  }

  /** Whether the two isogenies are the same map. False is proven, and true is wrong with a chance of at most 2^-128. */
  equals(other: unknown): boolean {
    if (!(other instanceof Isogeny) || other.#session !== this.#session) return false;
    return other.#call("IsogenyHold") && this.#call("IsogenyEquals").flag();
  }

  toString(): string {
    return `isogeny of degree ${this.degree()} from ${this.#domain} to ${this.#codomain}`;
  }
}

import type { AskOptions } from "../types.js";
import type { Element, Field, IntoElement } from "./field.js";
import { type Argument, type GroupName, haveSameLimbs, integer, type Limbs, type Session } from "./session.js";

/** A polynomial, its coefficients from the constant term up, an expression in x, or a constant. */
export type IntoPolynomial = Polynomial | readonly IntoElement[] | IntoElement;

/** A polynomial over a `Field`. `field.polynomial` makes one. */
export class Polynomial {
  readonly #field: Field;
  readonly #terms: readonly Element[];

  private constructor(field: Field, terms: readonly Element[]) {
    this.#field = field;
    this.#terms = terms;
  }

  /** @internal The next polynomial of the tape. */
  static read(field: Field): Polynomial {
    return new Polynomial(
      field,
      field.session.list(() => field.read()),
    );
  }

  /** @internal */
  static over(field: Field, value: IntoPolynomial): Polynomial {
    if (value instanceof Polynomial) return value.#field === field ? value : Polynomial.over(field, value.#terms);
    if (typeof value === "string") {
      field.session.module.parse_polynomial(field.handle.get(), value);
      field.session.rewind();
      return Polynomial.read(field);
    }
    const terms = (Array.isArray(value) ? value : [value]).map((term: IntoElement) => field.element(term));
    while (terms.at(-1)?.isZero()) terms.pop();
    return new Polynomial(field, terms);
  }

  /** @internal */
  get limbs(): Limbs {
    return [this.#terms.length, 0].concat(this.#terms.flatMap((term) => term.limbs));
  }

  #call(name: GroupName, others: readonly Argument[] = [], options?: AskOptions, flag = 0): Session {
    return this.#field.session.call(name, this.#field.handle.get(), flag, [this, ...others], options);
  }

  #made(name: GroupName, ...others: IntoPolynomial[]): Polynomial {
    this.#call(
      name,
      others.map((other) => Polynomial.over(this.#field, other)),
    );
    return Polynomial.read(this.#field);
  }

  /** The field of the polynomial's coefficients. */
  field(): Field {
    return this.#field;
  }

  /** The polynomial's degree, which is −1 for the zero polynomial. */
  degree(): number {
    return this.#terms.length - 1;
  }

  /** The polynomial's coefficients, from the constant term up. */
  coefficients(): Element[] {
    return [...this.#terms];
  }

  add(other: IntoPolynomial): Polynomial {
    return this.#made("PolynomialAdd", other);
  }

  sub(other: IntoPolynomial): Polynomial {
    return this.#made("PolynomialSub", other);
  }

  mul(other: IntoPolynomial): Polynomial {
    return this.#made("PolynomialMul", other);
  }

  /** The quotient and the remainder of a division by `divisor`. */
  divRem(divisor: IntoPolynomial): [Polynomial, Polynomial] {
    return [this.#made("PolynomialDivRem", divisor), Polynomial.read(this.#field)];
  }

  /** The monic greatest common divisor. */
  gcd(other: IntoPolynomial): Polynomial {
    return this.#made("PolynomialGcd", other);
  }

  /** The polynomial to the power `exponent`, reduced by `modulus` if one is given. */
  pow(exponent: bigint | number, modulus?: IntoPolynomial): Polynomial {
    const operands = [Polynomial.over(this.#field, modulus ?? 0), integer("the exponent", exponent)];
    this.#call("PolynomialPow", operands, undefined, Number(modulus !== undefined));
    return Polynomial.read(this.#field);
  }

  /** The polynomial's value at x. */
  evaluate(x: IntoElement): Element {
    this.#call("PolynomialEvaluate", [this.#field.element(x)]);
    return this.#field.read();
  }

  derivative(): Polynomial {
    return this.#made("PolynomialDerivative");
  }

  /** The polynomial divided by its leading coefficient. */
  monic(): Polynomial {
    return this.#made("PolynomialMonic");
  }

  /** The polynomial's roots in its field, each with its multiplicity. */
  roots(options?: AskOptions): [Element, number][] {
    const session = this.#call("PolynomialRoots", [], options);
    return session.list(() => [this.#field.read(), session.word()]);
  }

  /** The polynomial's monic irreducible factors, in rising order of degree, each with its multiplicity. */
  factor(options?: AskOptions): [Polynomial, number][] {
    const session = this.#call("PolynomialFactor", [], options);
    return session.list(() => [Polynomial.read(this.#field), session.word()]);
  }

  isIrreducible(options?: AskOptions): boolean {
    return this.#call("PolynomialIsIrreducible", [], options).flag();
  }

  equals(other: unknown): boolean {
    return other instanceof Polynomial && this.#field.equals(other.#field) && haveSameLimbs(this.limbs, other.limbs);
  }

  toString(): string {
    const slot = this.#field.handle.get();
    return this.#field.session.start().putLimbs(this.limbs).module.print_polynomial(slot);
  }
}

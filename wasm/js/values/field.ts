import type { Operation } from "../generated/simd/module.js";
import type { AskOptions, SeedOptions } from "../types.js";
import { Embedding } from "./embedding.js";
import { type IntoPolynomial, Polynomial } from "./polynomial.js";
import {
  type Argument,
  type GroupName,
  Handle,
  haveSameLimbs,
  integer,
  type Limbs,
  optional,
  refusal,
  seedOf,
  type Session,
  small,
} from "./session.js";

/** An element, an integer, or an expression such as `3*i + 1`. */
export type IntoElement = Element | bigint | number | string;

export interface FieldOptions {
  /** The extension's modulus: a monic irreducible polynomial, such as `i^2 + 1`. */
  modulus?: string;
  /** The degree of an extension whose modulus is chosen for you. */
  degree?: number;
}

export interface OrderOptions extends AskOptions {
  /** A known multiple of the base's order, which is checked. */
  order?: bigint | number;
}

export interface LogOptions extends OrderOptions {
  /** An upper bound that the caller promises: the logarithm is below it. */
  bound?: bigint | number;
}

/** A finite field. `isoscope.field` makes one. */
export class Field {
  /** @internal */
  readonly session: Session;
  /** @internal */
  readonly handle: Handle;
  /** @internal The halves of words in an element. */
  limbCount = 0;
  readonly #p: bigint;
  #degree = 1;
  #modulus: string | undefined;

  /** @internal */
  constructor(session: Session, p: unknown, { modulus, degree, ...unknown }: FieldOptions = {}) {
    refuseUnknown(unknown);
    if (modulus !== undefined && degree !== undefined) {
      throw refusal("invalid_request", "give a modulus or a degree, and not both");
    }
    this.session = session;
    this.#p = integer("p", p);
    const asked = small("the degree", degree ?? 1);
    this.handle = new Handle(session.fields, (slot) => {
      session.start().putInteger(this.#p);
      this.#modulus = session.module.make_field(slot, modulus === undefined ? undefined : String(modulus), asked);
      this.#degree = session.rewind().word();
      this.limbCount = 2 * session.word();
    });
    this.handle.get();
  }

  /** The prime p. */
  characteristic(): bigint {
    return this.#p;
  }

  /** The degree over F_p. */
  degree(): number {
    return this.#degree;
  }

  /** The number of elements. */
  order(): bigint {
    return this.#p ** BigInt(this.#degree);
  }

  /** The modulus of an extension, as text. F_p has none. */
  modulus(): string | undefined {
    return this.#modulus;
  }

  /** The field's generator over F_p: the root of its modulus, or 1 in F_p itself. */
  generator(): Element {
    this.session.run(this.session.operations.FieldGenerator, this.handle.get());
    return this.read();
  }

  /** The element that a value stands for. An element of F_p serves in its extensions. */
  element(value: IntoElement): Element {
    const { session } = this;
    if (value instanceof Element) {
      const source = value.field();
      if (source === this) return value;
      if (source.equals(this)) return new Element(this, value.limbs);
      if (source.#degree === 1 && source.#p === this.#p) return this.element(value.toBigInt());
      throw refusal("field_mismatch", `an element of ${source} is not an element of ${this}`);
    }
    const slot = this.handle.get();
    if (typeof value === "string") {
      session.module.parse_element(slot, value);
      session.rewind();
    } else {
      session.start().putInteger(integer("an element", value)).run(session.operations.FieldElement, slot);
    }
    return this.read();
  }

  /** The prime subfield F_p. */
  primeField(): Field {
    return this.#degree === 1 ? this : new Field(this.session, this.#p);
  }

  /** The element with these coefficients in the generator, from the constant term up. */
  elementOfCoefficients(coefficients: readonly (bigint | number)[]): Element {
    if (coefficients.length > this.#degree)
      throw refusal("invalid_request", "there are more coefficients than the field's degree");
    return this.polynomial(coefficients).evaluate(this.generator());
  }

  /** Makes a polynomial over this field. */
  polynomial(value: IntoPolynomial): Polynomial {
    return Polynomial.over(this, value);
  }

  /** A uniformly random element. */
  randomElement({ seed }: SeedOptions = {}): Element {
    this.session.call("FieldRandomElement", this.handle.get(), 0, seedOf(seed));
    return this.read();
  }

  /** The first generator of the field's multiplicative group. It factors q − 1, for a field of q elements. */
  multiplicativeGenerator(options?: AskOptions): Element {
    this.session.call("FieldMultiplicativeGenerator", this.handle.get(), 0, [], options);
    return this.read();
  }

  /** Every embedding of this field in `target`. */
  embeddings(target: Field): Embedding[] {
    if (!(target instanceof Field) || target.session !== this.session)
      throw refusal("invalid_request", "the target must be a field");
    const session = this.session.call("FieldEmbeddings", this.handle.get(), target.handle.get());
    return session.list(() => new Embedding(this, target.read()));
  }

  /** The extension of F_p with the modulus that Sage's `GF(p^degree, variable)` has. */
  standardExtension(degree: number, variable: string): Field {
    const session = this.session.call("FieldStandardModulus", this.handle.get(), small("the degree", degree));
    return this.#withModulus(
      session.list(() => session.integer()),
      variable,
    );
  }

  /**
   * Extends this field by a root of an irreducible polynomial over it. Returns the embedding of this field in the
   * extension, and the root.
   */
  extensionBy(modulus: IntoPolynomial, variable: string): [Embedding, Element] {
    const session = this.session.call("FieldExtensionBy", this.handle.get(), 0, [this.polynomial(modulus)]);
    const [terms = [], image = [], root = []] = session.list(() => session.list(() => session.integer()));
    const target = this.#withModulus(terms, variable);
    return [new Embedding(this, target.elementOfCoefficients(image)), target.elementOfCoefficients(root)];
  }

  #withModulus(terms: bigint[], variable: string): Field {
    if (!/^[a-z]\w*$/i.test(variable))
      throw refusal("invalid_request", "a field's variable must be a single name, such as i");
    return new Field(this.session, this.#p, {
      modulus: terms.map((term, power) => `${term}*${variable}^${power}`).join(" + "),
    });
  }

  /** Whether the two fields have the same characteristic and modulus. */
  equals(other: unknown): boolean {
    if (other === this) return true;
    if (!(other instanceof Field) || other.session !== this.session) return false;
    return this.session.run(this.session.operations.FieldEquals, this.handle.get(), other.handle.get()).flag();
  }

  toString(): string {
    return this.#modulus ? `GF(${this.#p}^${this.#degree}) with ${this.#modulus} = 0` : `GF(${this.#p})`;
  }

  /** @internal The next element of the tape. */
  read(): Element {
    return new Element(this, this.session.limbs(this.limbCount));
  }

  /** @internal A coordinate or an invariant as it is given out: a bigint over F_p, and an element over an extension. */
  givenOut(element: Element): bigint | Element {
    return this.#degree === 1 ? element.toBigInt() : element;
  }
}

/** An element of a `Field`. An integer or an expression serves as the other operand. */
export class Element {
  readonly #field: Field;
  /** @internal */
  readonly limbs: Limbs;

  /** @internal */
  constructor(field: Field, limbs: Limbs) {
    this.#field = field;
    this.limbs = limbs;
  }

  /** The field that the element belongs to. */
  field(): Field {
    return this.#field;
  }

  add(other: IntoElement): Element {
    return this.#with(this.#field.session.operations.ElementAdd, other);
  }

  sub(other: IntoElement): Element {
    return this.#with(this.#field.session.operations.ElementSub, other);
  }

  mul(other: IntoElement): Element {
    return this.#with(this.#field.session.operations.ElementMul, other);
  }

  /** The element divided by `other`. A division by zero throws. */
  div(other: IntoElement): Element {
    return this.#with(this.#field.session.operations.ElementDiv, other);
  }

  neg(): Element {
    this.#alone(this.#field.session.operations.ElementNeg);
    return this.#field.read();
  }

  /** The element to the power `exponent`, which may be negative. */
  pow(exponent: bigint | number): Element {
    const { session, handle } = this.#field;
    const slot = handle.get();
    session.start().putLimbs(this.limbs).putInteger(integer("the exponent", exponent));
    session.run(session.operations.ElementPow, slot);
    return this.#field.read();
  }

  /** A square root, or `undefined` if the element is not a square. */
  sqrt(): Element | undefined {
    return this.#alone(this.#field.session.operations.ElementSqrt).flag() ? this.#field.read() : undefined;
  }

  isSquare(): boolean {
    return this.#call("ElementIsSquare").flag();
  }

  /** An n-th root of the element, or `undefined` if it has none. */
  nthRoot(n: bigint | number): Element | undefined {
    return this.#call("ElementNthRoot", [integer("n", n)]).flag() ? this.#field.read() : undefined;
  }

  /** All n-th roots of the element, of which there may be up to 65,536. */
  nthRoots(n: bigint | number): Element[] {
    return this.#call("ElementNthRoots", [integer("n", n)]).list(() => this.#field.read());
  }

  /** The Frobenius map applied `times` times: the element to the power p^times. `times` may be negative. */
  frobenius(times: bigint | number = 1): Element {
    this.#call("ElementFrobenius", [integer("the power", times)]);
    return this.#field.read();
  }

  /** The element's norm to F_p: the product of its conjugates. */
  norm(): bigint {
    return this.#call("ElementNorm").integer();
  }

  /** The element's trace to F_p: the sum of its conjugates. */
  trace(): bigint {
    return this.#call("ElementTrace").integer();
  }

  /** The element's minimal polynomial: the monic polynomial of the least degree over F_p that has it as a root. */
  minimalPolynomial(): Polynomial {
    const base = this.#field.primeField();
    this.#call("ElementMinimalPolynomial");
    return Polynomial.read(base);
  }

  /**
   * The element's multiplicative order: the least n ≥ 1 whose power is 1. It may have to factor q − 1, for a field of q
   * elements.
   */
  multiplicativeOrder(options?: AskOptions): bigint {
    return this.#call("ElementMultiplicativeOrder", [], options).integer();
  }

  /**
   * The discrete logarithm: the least k ≥ 0 such that base^k is this element. `undefined` is a proof that there is
   * none.
   */
  log(base: IntoElement, { order, bound, ...options }: LogOptions = {}): bigint | undefined {
    const known = [...optional("the order", order), ...optional("the bound", bound)];
    const session = this.#call("ElementLog", [this.#field.element(base), ...known], options);
    return session.flag() ? session.integer() : undefined;
  }

  #call(name: GroupName, others: readonly Argument[] = [], options?: AskOptions): Session {
    return this.#field.session.call(name, this.#field.handle.get(), 0, [this, ...others], options);
  }

  /** The element's coefficients as a polynomial in the field's generator, from the constant term up. */
  coefficients(): bigint[] {
    const session = this.#alone(this.#field.session.operations.ElementCoefficients);
    return session.list(() => session.integer());
  }

  /** The element as an integer from 0 to p − 1. It throws unless the element lies in F_p. */
  toBigInt(): bigint {
    const coefficients = this.coefficients();
    if (coefficients.some((coefficient, power) => power > 0 && coefficient > 0n)) {
      throw refusal("invalid_request", `${this} is not an integer, since it is not in the prime field`);
    }
    return coefficients[0] ?? 0n;
  }

  isZero(): boolean {
    return this.limbs.every((half) => half === 0);
  }

  /** An element equals every integer that reduces to it, and no element of another field. */
  equals(other: Element | bigint | number): boolean {
    if (other instanceof Element) return this.#field.equals(other.#field) && haveSameLimbs(this.limbs, other.limbs);
    return this.equals(this.#field.element(integer("the other value", other)));
  }

  toString(): string {
    const { session, handle } = this.#field;
    const slot = handle.get();
    return session.start().putLimbs(this.limbs).module.print_element(slot);
  }

  #alone(operation: Operation): Session {
    const { session, handle } = this.#field;
    const slot = handle.get();
    return session.start().putLimbs(this.limbs).run(operation, slot);
  }

  #with(operation: Operation, other: IntoElement): Element {
    const field = other instanceof Element && other.limbs.length > this.limbs.length ? other.#field : this.#field;
    const left = field.element(this);
    const right = field.element(other);
    const slot = field.handle.get();
    field.session.start().putLimbs(left.limbs).putLimbs(right.limbs).run(operation, slot);
    return field.read();
  }
}

/** @internal */
export function refuseUnknown(members: object) {
  for (const name in members) throw refusal("invalid_request", `there is no option ${JSON.stringify(name)}`);
}

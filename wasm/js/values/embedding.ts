import { Curve } from "./curve.js";
import type { Element, Field, IntoElement } from "./field.js";
import { Isogeny } from "./isogeny.js";
import { Point } from "./point.js";
import { type IntoPolynomial, Polynomial } from "./polynomial.js";
import { type Argument, type GroupName, refusal, type Session } from "./session.js";

/** A map of one field into another, which carries curves, points and isogenies along. `field.embeddings` lists them. */
export class Embedding {
  readonly #source: Field;
  /** The image of the source's generator. */
  readonly #image: Element;

  /** @internal */
  constructor(source: Field, image: Element) {
    this.#source = source;
    this.#image = image;
  }

  #call(name: GroupName, slot: number, operands: readonly Argument[] = [], other = 0): Session {
    const target = { limbs: [this.target().handle.get(), 0] };
    return this.#source.session.call(name, slot, other, [target, this.#image, ...operands]);
  }

  #admit(field: Field) {
    if (!field.equals(this.#source))
      throw refusal("field_mismatch", `the embedding maps from ${this.#source}, and not from ${field}`);
  }

  /** The field that is embedded: the smaller one. */
  source(): Field {
    return this.#source;
  }

  /** The field that the embedding maps into: the larger one. */
  target(): Field {
    return this.#image.field();
  }

  /** The image of an element. */
  element(value: IntoElement): Element {
    this.#call("EmbeddingElement", this.#source.handle.get(), [this.#source.element(value)]);
    return this.target().read();
  }

  /** The element that has this image, if there is one. */
  preimage(image: IntoElement): Element | undefined {
    const session = this.#call("EmbeddingPreimage", this.#source.handle.get(), [this.target().element(image)]);
    return session.flag() ? this.#source.read() : undefined;
  }

  /**
   * Writes an element of the target as a polynomial in `root` over the source. `root` must generate the target over the
   * source.
   */
  coordinates(value: IntoElement, root: IntoElement): Polynomial {
    this.#call(
      "EmbeddingCoordinates",
      this.#source.handle.get(),
      [value, root].map((own) => this.target().element(own)),
    );
    return Polynomial.read(this.#source);
  }

  polynomial(value: IntoPolynomial): Polynomial {
    return this.target().polynomial(
      this.#source
        .polynomial(value)
        .coefficients()
        .map((term) => this.element(term)),
    );
  }

  /** The base change of a curve to the target field, in the same model. */
  curve(curve: Curve): Curve {
    this.#admit(curve.field());
    return Curve.filledBy(this.target(), (slot) => this.#call("EmbeddingCurve", curve.handle.get(), [], slot));
  }

  point(point: Point): Point {
    const curve = this.curve(point.curve());
    this.#call("EmbeddingPoint", point.curve().handle.get(), [point]);
    return Point.read(curve);
  }

  isogeny(isogeny: Isogeny): Isogeny {
    const [domain, codomain] = [this.curve(isogeny.domain()), this.curve(isogeny.codomain())];
    return Isogeny.one(domain, () => this.#call("EmbeddingIsogeny", isogeny.handle.get()), {}, codomain);
  }
}

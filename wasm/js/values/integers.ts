import type { AskOptions, SeedOptions } from "../types.js";
import { integer, refusal, seedOf, type Session } from "./session.js";

type Whole = bigint | number;

/** The number theory of integers that work on curves needs. `isoscope.integers` has it. */
export class Integers {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  /** The prime factors of an integer above 0, in rising order, each with its exponent. */
  factor(n: Whole, options?: AskOptions): [bigint, number][] {
    const session = this.#session.call("Factor", 0, 0, [integer("n", n)], options);
    return session.list(() => [session.integer(), session.word()]);
  }

  /** Whether n is a prime, by the Baillie-PSW test, which no composite is known to pass. */
  isPrime(n: Whole): boolean {
    return this.#session.call("IsPrime", 0, 0, [integer("n", n)]).flag();
  }

  /** The least prime above n. */
  nextPrime(n: Whole): bigint {
    return this.#session.call("NextPrime", 0, 0, [integer("n", n)]).integer();
  }

  /** A uniformly random prime from `least` to `most`. It is not for secrets. */
  randomPrime(least: Whole, most: Whole, { seed }: SeedOptions = {}): bigint {
    const range = [integer("least", least), integer("most", most)];
    return this.#session.call("RandomPrime", 0, 0, [...range, ...seedOf(seed)]).integer();
  }

  /** The Kronecker symbol of a over n, which is the Legendre symbol for an odd prime n. */
  kronecker(a: Whole, n: Whole): number {
    return Number(this.#session.call("Kronecker", 0, 0, [integer("a", a), integer("n", n)]).integer());
  }

  /**
   * Solves congruences by the Chinese remainder theorem. Gives the least integer from 0 up with each residue modulo its
   * modulus, or `undefined` if they contradict each other.
   */
  crt(residues: readonly Whole[], moduli: readonly Whole[]): bigint | undefined {
    if (residues.length !== moduli.length) throw refusal("invalid_request", "give one modulus for each residue");
    const pairs = residues.flatMap((value, at) => [integer("a residue", value), integer("a modulus", moduli[at])]);
    const session = this.#session.call("Crt", 0, moduli.length, pairs);
    return session.flag() ? session.integer() : undefined;
  }

  /** The Hilbert class polynomial from the constant term up, for a discriminant down to −500 or a class number up to 3. */
  classPolynomial(discriminant: Whole): bigint[] {
    const session = this.#session.call("ClassPolynomial", 0, 0, [integer("the discriminant", discriminant)]);
    return session.list(() => session.integer());
  }
}

import type { IsoscopeError } from "./error.js";
import type { components } from "./generated/openapi.js";
import type { Routes } from "./generated/routes.js";
import type { Curve, Equation } from "./values/curve.js";
import type { Field, FieldOptions } from "./values/field.js";
import type { Integers } from "./values/integers.js";

type Schemas = components["schemas"];

/** An integer: a string in decimal, `0x` hex or an expression such as `2^255 - 19`; a bigint; or a safe integer. */
export type Integer = string | bigint | number;

/** A key in hex or base64, or its bytes. With the `integer` encoding, it is an integer. */
export type Key = Integer | Uint8Array;

type Filled<T, I> = T extends "<Integer>"
  ? I
  : T extends "<Key>"
    ? Key
    : T extends "<Message>"
      ? Uint8Array | string
      : T extends object
        ? // No answer gives a curve as a text to select from.
          [I, "select"] extends [string, keyof T]
          ? never
          : { [Member in keyof T]: Filled<T[Member], I> }
        : T;

/** A schema of the API as a request writes it, such as `Input<"Curve">`. */
export type Input<Name extends keyof Schemas> = Filled<Schemas[Name], Integer>;

/** A schema of the API as an answer gives it, with its integers in decimal. */
export type Output<Name extends keyof Schemas> = Filled<Schemas[Name], string>;

export interface AskOptions {
  /** Called with the progress of long work. If it throws, the work stops and the call throws that error. */
  onProgress?: (progress: Output<"Progress">) => void;
}

export interface SeedOptions extends AskOptions {
  /** The seed of the random choices, from 0 to 2^64 − 1. The same seed gives the same result. */
  seed?: bigint | number;
}

export type Question<Request extends keyof Schemas, Answer extends keyof Schemas> = (
  request: Input<Request>,
  options?: AskOptions,
) => Output<Answer>;

export interface ActRequest extends Pick<Input<"ValidateRequest">, "params"> {
  /** An exponent for each prime factor of p + 1 below 4096, smallest first. The prime 2 has one only if p ≡ 7 mod 8. */
  exponents: Integer[];
  /** The curve to start from, as the coefficient of any valid public key; the base curve by default. */
  from?: Integer;
}

export interface ExchangeOptions {
  /** The name of a parameter set, or `x25519`. */
  params: string;
  /**
   * The strategy of a `crads` or `csurf` set. Without it, a new key has the set's default, and each key acts by the
   * strategy that it names.
   */
  strategy?: "csidh" | "csurf" | "crads" | "hybrid";
  /** The encoding of peers' public keys. */
  encoding?: Input<"Encoding">;
}

export interface DeriveOptions {
  /** Whether to give the raw shared key, as CIRCL and RFC 7748 do, instead of its SHAKE256, as highctidh does. */
  unhashed?: boolean;
}

/** The format of a key's file. All but `hex` are for `x25519` alone. */
export type KeyFormat = "hex" | "pem" | "der" | "jwk";

export interface ReadKeysOptions extends Pick<Input<"ValidateRequest">, "params" | "encoding"> {
  /** For JSON or JSON lines: the name of the members that hold the keys. */
  field?: string;
  /** For CSV: the name of the column that holds the keys. */
  column?: string;
  /** The name of a sibling member, or of a column, that says whose key it is. */
  label?: string;
}

/**
 * An entry of a key file. If it reads as a public key of the set, valid or not, it has that `key`, written out again in
 * hex, or in decimal for the `integer` encoding. Otherwise it has a verdict.
 */
export type KeyEntry = { line: number; pointer?: string; label?: string } & (
  { key: string; verdict?: undefined } | { key?: undefined; verdict: Output<"Verdict"> }
);

/**
 * An entry of a list of signatures. It has an `item` for `verifySignatureBatch`, or else the `cause` why it has none.
 * `params` is the set that the file names.
 */
export type SignatureEntry = { line: number; pointer?: string; params?: string } & (
  | { item: Record<"public_key" | "signature" | "message", string>; cause?: undefined }
  | { item?: undefined; cause: string }
);

/** Key exchange for one parameter set. A peer's key is always validated first. */
export interface Exchange {
  readonly privateKeyLength: number;
  /** The length of a public key, in bytes. A shared key has the same length. */
  readonly publicKeyLength: number;
  /** A fresh private key. Fill it with zeros after use. */
  readonly generate: () => Uint8Array;
  readonly publicKey: (privateKey: Uint8Array) => Uint8Array;
  readonly derive: (privateKey: Uint8Array, peer: Key, options?: DeriveOptions) => Uint8Array;
  /** The shared keys of many pairs of a private key and a peer's key. A refused peer has an error in its place. */
  readonly deriveBatch: (
    pairs: readonly (readonly [privateKey: Uint8Array, peer: Key])[],
    options?: DeriveOptions,
  ) => (Uint8Array | IsoscopeError)[];
  /** The action of a private key on any valid public key. */
  readonly blind: (privateKey: Uint8Array, key: Key) => Uint8Array;
  /** A private key, from the bytes of its file: hex, base64 or PEM, and for `x25519` also DER or a JWK. */
  readonly importPrivateKey: (file: Uint8Array) => Uint8Array;
  /** The bytes of a private key's file. */
  readonly exportPrivateKey: (privateKey: Uint8Array, format?: KeyFormat) => Uint8Array;
  /** The bytes of a public key's file. */
  readonly exportPublicKey: (publicKey: Uint8Array, format?: KeyFormat) => Uint8Array;
}

/**
 * Keys and signatures of SQIsign 3.0. Making them is not constant-time, so do not where another can measure it, as in a
 * service that signs on request.
 */
export interface Sqisign {
  /** A fresh private key, for `SQIsign_p324_3` by default. Fill it with zeros after use. */
  readonly generate: (params?: string) => Uint8Array;
  /** Generates `count` private keys, faster than one by one. */
  readonly generateAll: (count: number, params?: string) => Uint8Array[];
  /** The public key that belongs to a private key. A damaged private key is refused. */
  readonly publicKey: (privateKey: Uint8Array) => Uint8Array;
  /** A fresh signature, which has been verified. */
  readonly sign: (privateKey: Uint8Array, message: Uint8Array) => Uint8Array;
  /** Signs each message, faster than one by one. */
  readonly signAll: (privateKey: Uint8Array, messages: Iterable<Uint8Array>) => Uint8Array[];
}

/**
 * The routes of the HTTP API, values, and key exchange. Each blocks until it has its answer, or throws an `IsoscopeError`.
 * An invalid key is an answer, not an error.
 */
export interface SearchLogOptions extends AskOptions {
  /** The `bytes` of earlier runs of the same logarithm, or files of `isoscope log --save`. */
  saved?: Uint8Array[];
}

/** The distinguished points that random walks have reached. */
export interface SavedPoints {
  /** The points, in the format of `isoscope log --save`. */
  bytes: Uint8Array;
  /** The number of points. */
  count: number;
  /** The number of steps that the walks took. */
  steps: number;
}

export interface Isoscope extends Routes {
  readonly backend: "simd128" | "portable";
  /** The group action of any exponents. Its time reveals them, so for private keys use `exchange`. */
  readonly act: (request: ActRequest, options?: AskOptions) => { montgomery_a: string };
  /** Answers as `log` does, and keeps the distinguished points. It begins the work however long that may take. */
  readonly searchLog: (
    request: Input<"LogRequest">,
    options?: SearchLogOptions,
  ) => { answer: Output<"LogAnswer">; points: SavedPoints };
  /** Joins the distinguished points of several runs of one logarithm. */
  readonly mergePoints: (saved: Uint8Array[]) => SavedPoints;
  /** Finds the keys in a file's text, as `isoscope validate` does. It does not test them. */
  readonly readKeys: (text: string, options: ReadKeysOptions) => KeyEntry[];
  /** Finds the signatures in a list, as `isoscope sqisign verify` does. It does not verify them. */
  readonly readSignatures: (text: string) => SignatureEntry[];
  /** Prepares a key exchange. */
  readonly exchange: (options: ExchangeOptions) => Exchange;
  /** Makes keys and signatures of SQIsign. To verify a signature, use `verifySignature`. */
  readonly sqisign: Sqisign;
  /** Makes a finite field: F_p, or an extension of it. */
  readonly field: (p: bigint | number, options?: FieldOptions) => Field;
  /** A curve over a field, or from a name, a text or an object as a request writes it. */
  readonly curve: ((field: Field, equation: Equation) => Curve) & ((source: Input<"Curve">) => Curve);
  /** Number theory on integers: factors, primes, symbols and congruences. */
  readonly integers: Integers;
  /** The number of points of each curve. */
  readonly orders: (curves: Iterable<Curve>, options?: AskOptions) => bigint[];
}

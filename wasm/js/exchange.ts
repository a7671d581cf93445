import { IsoscopeError, toError } from "./error.js";
import { stringify } from "./json.js";
import type { Module } from "./module.js";
import type { DeriveOptions, Exchange, ExchangeOptions, Key } from "./types.js";

export function exchange(module: Module, { params, encoding = "montgomery-le", strategy }: ExchangeOptions): Exchange {
  const names = [params, encoding, ...(strategy === undefined ? [] : [strategy])].map(String);
  const [privateKeyLength = 0, publicKeyLength = 0] = module.key_lengths(names);
  const text = (key: Key) => String(JSON.parse(stringify(key)));

  function deriveBatch(pairs: readonly (readonly [Uint8Array, Key])[], { unhashed = false }: DeriveOptions = {}) {
    if (!Array.isArray(pairs) || !pairs.every((pair) => Array.isArray(pair) && pair.length === 2)) {
      throw new IsoscopeError("invalid_request", "deriveBatch takes an array of [privateKey, peer] pairs", "");
    }
    const [privates, peers] = [pairs.map(([key]) => bytes(key)), pairs.map(([, peer]) => text(peer))];
    const outcomes = module.derive(names, privates, peers, unhashed) as (Uint8Array | string)[];
    return outcomes.map((outcome) => (typeof outcome === "string" ? toError(outcome) : outcome));
  }

  return {
    privateKeyLength,
    publicKeyLength,
    generate: () => module.generate(names),
    publicKey: (privateKey) => module.act(names, bytes(privateKey)),
    blind: (privateKey, key) => module.act(names, bytes(privateKey), text(key)),
    importPrivateKey: (file) => module.import_private_key(names, bytes(file)),
    exportPrivateKey: (privateKey, format = "hex") =>
      module.export_private_key(names, bytes(privateKey), String(format)),
    exportPublicKey: (key, format = "hex") => module.export_public_key(names, key, String(format)),
    deriveBatch,
    derive(privateKey, peer, options) {
      const [outcome] = deriveBatch([[privateKey, peer]], options);
      if (outcome instanceof Uint8Array) return outcome;
      throw outcome;
    },
  };
}

/** Requires a private key to be bytes: a string cannot be wiped, and the module reads anything else as zeros. */
export function bytes(privateKey: unknown): Uint8Array {
  if (privateKey instanceof Uint8Array) return privateKey;
  throw new IsoscopeError("invalid_private_key", "a private key must be a Uint8Array", "");
}

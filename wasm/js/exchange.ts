import { IsoscopeError, rethrown, toError } from "./error.js";
import { stringify } from "./json.js";
import type { DeriveOptions, Exchange, ExchangeOptions, Key } from "./types.js";

type Module = typeof import("./generated/plain/module.js");

export function exchange(module: Module, { params, encoding = "montgomery-le" }: ExchangeOptions): Exchange {
  const [name, form] = [String(params), String(encoding)];
  const [privateKeyLength = 0, publicKeyLength = 0] = rethrown(() => module.key_lengths(name, form));
  const text = (key: Key) => String(JSON.parse(stringify(key)));

  function deriveBatch(pairs: readonly (readonly [Uint8Array, Key])[], { unhashed = false }: DeriveOptions = {}) {
    const [privates, peers] = [pairs.map(([key]) => bytes(key)), pairs.map(([, peer]) => text(peer))];
    const outcomes = rethrown(() => module.derive(name, form, privates, peers, unhashed)) as (Uint8Array | string)[];
    return outcomes.map((outcome) => (typeof outcome === "string" ? toError(outcome) : outcome));
  }

  return {
    privateKeyLength,
    publicKeyLength,
    generate: () => rethrown(() => module.generate(name)),
    publicKey: (privateKey) => rethrown(() => module.act(name, form, bytes(privateKey))),
    blind: (privateKey, key) => rethrown(() => module.act(name, form, bytes(privateKey), text(key))),
    deriveBatch,
    derive(privateKey, peer, options) {
      const [outcome] = deriveBatch([[privateKey, peer]], options);
      if (outcome instanceof Uint8Array) return outcome;
      throw outcome;
    },
  };
}

/** A string could not be wiped, and the module would read anything else as zeros. */
function bytes(privateKey: unknown): Uint8Array {
  if (privateKey instanceof Uint8Array) return privateKey;
  throw new IsoscopeError("invalid_private_key", "a private key is a Uint8Array", "");
}

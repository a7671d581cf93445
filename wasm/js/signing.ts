import { IsoscopeError } from "./error.js";
import { bytes } from "./exchange.js";
import type { Module } from "./module.js";
import type { Sqisign } from "./types.js";

export function sqisign(module: Module): Sqisign {
  function generateAll(count: number, params = "SQIsign_p324_3") {
    if (!Number.isInteger(count) || count < 0 || count >= 2 ** 32) {
      throw new IsoscopeError("invalid_request", "the count of keys must be a whole number", "/count");
    }
    return module.generate_signing_keys(String(params), count);
  }

  function signAll(privateKey: Uint8Array, messages: Iterable<Uint8Array>) {
    const list = [...messages];
    if (!list.every((message) => message instanceof Uint8Array)) {
      throw new IsoscopeError("invalid_request", "a message must be a Uint8Array; encode a string first", "/message");
    }
    return module.sign(bytes(privateKey), list);
  }

  return {
    generate: (params) => generateAll(1, params)[0] as Uint8Array,
    generateAll,
    publicKey: (privateKey) => module.verifying_key(bytes(privateKey)),
    sign: (privateKey, message) => signAll(privateKey, [message])[0] as Uint8Array,
    signAll,
  };
}

// Signing, which runs inside the browser's worker and never on a server.

import type { Isoscope } from "isoscope";

import type { Ask } from "../../engine/ask.ts";
import { hex, textAsHex } from "../../text.ts";

export const verify = ({ key, signature, message }: Record<"key" | "signature" | "message", string>, ask: Ask) =>
  ask("verifySignature", { public_key: key, signature, message: textAsHex(message) });

/** Signs with the given private key, or else with a fresh one of the set. */
export function signMessage(
  { sqisign }: Isoscope,
  {
    params,
    message,
    privateKey = sqisign.generate(params),
  }: { params: string; message: string; privateKey?: Uint8Array },
) {
  const signature = sqisign.sign(privateKey, new TextEncoder().encode(message));
  return { privateKey, key: hex(sqisign.publicKey(privateKey)), signature: hex(signature) };
}

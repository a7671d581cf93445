// Keys that are points of a curve. A text may hold a private key too, so all of it is judged in the browser.

import type { Isoscope, Output } from "isoscope";

import type { Ask } from "../../engine/ask.ts";
import { Problem } from "../../engine/problem.ts";

/** OpenSSH made all but the third, which is a point of order 4. */
const SSH_KEYS = [
  "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHLHHMSD3TvsgN6cJ2XDhWLEOyHUNIobbU1g0qs41hAy laptop",
  "ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBCy3r5rBfZ2/8XIrU+90S7+kl+DBuNIimRDJ/aBhRHXr2a0uQFNSpEPz1Xky5ZIjBF2ryvYtTKvDEf12kdV5mk4= backup",
  "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA forged",
  "ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAAAgQCojAoKNDS6fD9xwGGpyzFQYHqGgYDRn7dGsz7iP3ybsA7SV+VF9wmOmd93qUJOI0z6tbQgRDkPcSjIcpw7uuoLWj4NsZHYen29iUXLmXeBAs2sERe4pG5C6N8yq0AsaM7H15yamdtiKY9Y+cwZ/eaHeF+S1l20iLXojSrX186GXQ== old-server",
];
const JWK = {
  kty: "EC",
  x: "iMye4Qjin0NodcGGWe9bl_g-JVFPrNRJyTza69vp2Rc",
  y: "Jb2mPOE5yD8pqKemTKfu2S1wl3KmJtMAxOcaM5zFU5A",
  crv: "P-256",
};

export const POINTS = { points: SSH_KEYS.join("\n"), on: "" };
export const JWKS = JSON.stringify({
  keys: [
    { kid: "sound", ...JWK },
    { kid: "swapped", ...JWK, x: JWK.y, y: JWK.x },
  ],
});
export const CERTIFICATE = `-----BEGIN CERTIFICATE-----
MIIBhDCCASmgAwIBAgIUC0wq5TtldV13QZMVHTl1BMpwyHwwCgYIKoZIzj0EAwIw
FjEUMBIGA1UEAwwLZXhhbXBsZS5vcmcwIBcNMjcwMTAyMDc0NDAxWhgPMjEyNjEy
MDkwNzQ0MDFaMBYxFDASBgNVBAMMC2V4YW1wbGUub3JnMFkwEwYHKoZIzj0CAQYI
KoZIzj0DAQcDQgAE/1HjLOCYDo8yEtvSeDSEjwLXJ3wwIUfWGSBOHJkOaQHPGFgl
p5kGYqC7SaIeTaAsamNr5yvFKvqNraCD5Tb25KNTMFEwHQYDVR0OBBYEFIOqkQof
WlT/jMNRNPOo/54PG+jOMB8GA1UdIwQYMBaAFIOqkQofWlT/jMNRNPOo/54PG+jO
MA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDSQAwRgIhANGu0fROAxlpBLgy
DBfQX74eHwu2S3U0Fgmg9UgRx3gnAiEAyt6HBjuIGL5jGoqW5lVGOXQnWE8nEKH1
09Be1Ap0mBU=
-----END CERTIFICATE-----`;

export interface PointRow {
  line: number;
  pointer?: string;
  label?: string;
  /** The curve that the key is on. */
  params?: string;
  key?: string;
  verdict: Output<"Verdict">;
}

/** With no curve to be `on`, each key names its own. */
export function judgePoints(isoscope: Isoscope, { points, on }: typeof POINTS): PointRow[] {
  const params = on || "auto";
  return isoscope.readKeys(points, { params }).map(({ key, verdict, ...place }) => {
    const judged = verdict ?? isoscope.validate({ params, key });
    return { ...place, label: place.label ?? judged.owner, params: judged.curve ?? on, key, verdict: judged };
  });
}

export async function judge(inputs: typeof POINTS, ask: Ask) {
  const rows = await ask("judgePoints", inputs);
  if (rows.length === 0)
    throw new Problem("invalid_request", "there is no key here; paste some, or drop a file", "/points");
  return rows;
}

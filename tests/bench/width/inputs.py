"""Fresh keys and their files, for the routes and calls that take no curve."""

import json
import random
from pathlib import Path
from typing import Any

from peers.programs import ROOT, as_lines

BATCH = 64
# The number of primes of each set's action.
SETS = {"ctidh-512": 74, "ctidh-1024": 130}


def key_inputs(params: str, level: int, folder: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The variables of statements and commands, and each route's request."""
    import isoscope
    from isoscope import sqisign

    exchange = isoscope.KeyExchange(params)
    own = exchange.generate()
    peers = [exchange.public_key(exchange.generate()).hex() for _ in range(4)] * (BATCH // 4)
    certificate = isoscope.validate(params, peers[0], certificate=True).certificate
    exponents = [random.randint(-1, 1) for _ in range(SETS[params])]

    vectors = map(json.loads, (ROOT / "tests/vectors/sqisign-3.jsonl").read_text().splitlines())
    honest = [vector["request"] for vector in vectors if vector["kind"] == "honest"]
    scheme = sorted({request["params"] for request in honest})[level]
    signed = random.choice([request for request in honest if request["params"] == scheme])
    item = {name: value for name, value in signed.items() if name != "params"}

    files = {
        "own": own.hex(),
        "peer": peers[0],
        "peers": as_lines(peers),
        "certificate": json.dumps(certificate),
    }
    files |= {"public": item["public_key"], "signature": item["signature"]}
    files["signatures.jsonl"] = as_lines([json.dumps(item)] * BATCH)
    for name, text in files.items():
        (folder / name).write_text(text)
    (folder / "own").chmod(0o600)
    (folder / "message").write_bytes(bytes.fromhex(item["message"]))
    signer = sqisign.generate(params=scheme)
    (folder / "signer").write_bytes(signer)

    names = {"params": params, "scheme": scheme, "peer": peers[0], "peers": peers, "certificate": certificate}
    names |= {"exponents": exponents, "listed": ",".join(map(str, exponents)), "text": own.hex()}
    names |= {"sqisign": sqisign, "signer": signer}
    return names, {
        "/v1/keys/validate": {"params": params, "key": peers[0]},
        "/v1/keys/validate-batch": {"params": params, "keys": peers},
        "/v1/certificates/verify": {"certificate": certificate},
        "/v1/sqisign/verify": signed,
        "/v1/sqisign/verify-batch": {"params": scheme, "items": [item] * BATCH},
        "/v1/deuring/ideal-to-curve": {"level": 1, "norm": "79", "generator": ["1", "0", "1", "0"]},
        "/v1/params": None,
        "/v1/curves": None,
    }

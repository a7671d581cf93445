"""Every route and every operation on keys, as each interface asks for it."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

Json = dict[str, Any]


class Question(NamedTuple):
    command: str
    # From the texts of a case, which `cases.py` describes.
    request: Callable[[Json], Json]
    # Python's own function for it, where it has one beside `ask` and the values.
    python: str | None = None
    max_bits: int = 1200
    needs_prime_field: bool = False


def curve(case: Json, field: str = "F", a: str = "a", b: str = "b") -> Json:
    members = {**case[field], "a": case[a], "b": case[b]}
    return {name: value for name, value in members.items() if value is not None}


def torsion(case: Json) -> Json:
    return curve(case, "F", "e", "f")


def supersingular(case: Json) -> Json:
    return curve(case, "G", "c", "d")


def quadratic(case: Json) -> Json:
    return supersingular(case) | ({} if case["k"] == 2 else {"extension": 2})


def montgomery(case: Json) -> Json:
    return {"model": "montgomery", "p": case["F"]["p"], "a": case["y"]}


CURVE_ROUTES = {
    "/v1/curves/describe": Question("describe", lambda case: {"curve": curve(case)}),
    "/v1/curves/supersingular": Question(
        "supersingular", lambda case: {"curve": supersingular(case), "certificate": True}, "S.certificate()"
    ),
    "/v1/curves/count": Question("count", lambda case: {"curve": curve(case)}, "E.count()", 128),
    "/v1/curves/check-order": Question(
        "check-order", lambda case: {"curve": supersingular(case), "order": case["N"]}
    ),
    "/v1/curves/audit": Question("audit", lambda case: {"curve": curve(case)}, "audit(E)", 64),
    "/v1/curves/search": Question(
        "search",
        lambda case: {"curve": {"p": case["F"]["p"], "a": "-3"}, "vary": "b"},
        "search(p=F.order(), a=-3, vary='b')",
        64,
        needs_prime_field=True,
    ),
    "/v1/curves/isogenous": Question(
        "isogenous", lambda case: {"curves": [curve(case), torsion(case)]}, max_bits=128
    ),
    "/v1/curves/neighbors": Question("neighbors", lambda case: {"curve": torsion(case), "degree": 5}),
    "/v1/curves/convert": Question("convert", lambda case: {"curve": curve(case), "to": "weierstrass"}),
    "/v1/curves/group": Question("group", lambda case: {"curve": curve(case)}, max_bits=128),
    "/v1/curves/torsion": Question("torsion", lambda case: {"curve": quadratic(case), "order": "12"}),
    "/v1/curves/isomorphisms": Question("isomorphisms", lambda case: {"curves": [curve(case), curve(case)]}),
    "/v1/curves/endomorphisms": Question("endomorphisms", lambda case: {"curve": curve(case)}, max_bits=128),
    "/v1/points/pairing": Question(
        "pairing",
        lambda case: {"curve": torsion(case), "points": [case["K"], case["K"]], "order": "5", "kind": "weil"},
    ),
    "/v1/points/log": Question(
        "log",
        lambda case: {"curve": curve(case), "base": case["P"], "point": case["Q"]},
        max_bits=32,
    ),
    "/v1/points/add": Question("add", lambda case: {"curve": curve(case), "points": [case["P"], case["Q"]]}),
    "/v1/points/multiply": Question(
        "multiply", lambda case: {"curve": curve(case), "point": case["P"], "scalar": case["n"]}
    ),
    "/v1/points/order": Question("order", lambda case: {"curve": supersingular(case), "point": case["R"]}),
    "/v1/points/lift": Question("lift", lambda case: {"curve": curve(case), "x": case["P"][0]}),
    "/v1/isogenies/from-kernel": Question(
        "from-kernel", lambda case: {"curve": torsion(case), "kernel": case["K"], "points": [case["L"]]}
    ),
    "/v1/isogenies/find": Question("find", lambda case: {"curves": [torsion(case), case["U"]]}, max_bits=64),
    "/v1/volcano": Question(
        "volcano",
        lambda case: {"curve": torsion(case), "max_vertices": 20},
        "volcano(T, max_vertices=20)",
        256,
    ),
    "/v1/volcano/walk": Question(
        "volcano --walk", lambda case: {"curve": supersingular(case)}, max_bits=256, needs_prime_field=True
    ),
    "/v1/ladder": Question(
        "ladder",
        lambda case: {"curve": montgomery(case), "x": "2", "scalar": case["n"]},
        needs_prime_field=True,
    ),
}


def arguments(command: str, request: Json) -> list[str]:
    """The command line that asks for the same."""
    flags = []
    for name, value in request.items():
        is_repeated = name in ("curves", "points")
        flag = "--" + (name[:-1] if is_repeated else name).replace("_", "-")
        for item in value if is_repeated else [value]:
            if item is True:
                flags.append(flag)
            elif isinstance(item, dict) and command == "search":
                flags += [f"--{member}={text}" for member, text in item.items()]
            elif isinstance(item, list):
                flags.append(f"{flag}={','.join(item)}")
            else:
                flags.append(f"{flag}={json.dumps(item) if isinstance(item, dict) else item}")
    return command.split() + flags


class KeyRoute(NamedTuple):
    """Its request comes from `inputs.key_inputs`, which also writes the files that its command names."""

    command: str
    python: str | None = None


KEY_ROUTES = {
    "/v1/keys/validate": KeyRoute("validate --params {params} peer", "validate(params, peer)"),
    "/v1/keys/validate-batch": KeyRoute("validate --params {params} peers", "validate_all(params, peers)"),
    "/v1/certificates/verify": KeyRoute("verify certificate", "verify_certificate(certificate)"),
    "/v1/sqisign/verify": KeyRoute(
        "sqisign verify --params {scheme} --public public --signature signature message"
    ),
    "/v1/sqisign/verify-batch": KeyRoute("sqisign verify --params {scheme} signatures.jsonl"),
    "/v1/deuring/ideal-to-curve": KeyRoute("deuring --level 1 --norm 79 --generator 1,0,1,0"),
    "/v1/params": KeyRoute("params"),
    "/v1/curves": KeyRoute("curves"),
}


class Call(NamedTuple):
    """An operation that the service does not have, since it takes a private key."""

    python: str
    javascript: str
    command: str


CALLS = {
    "Exchange: a new pair of keys": Call(
        "exchange.public_key(exchange.generate())",
        "exchange.publicKey(exchange.generate())",
        "keygen --params {params} --private new",
    ),
    "Exchange: a stored key's public key": Call(
        "exchange.public_key(exchange.read_private_key(text))",
        "exchange.exportPublicKey(exchange.publicKey(exchange.importPrivateKey(exchange.exportPrivateKey(own))))",
        "pubkey --params {params} --private own",
    ),
    "Exchange: derive": Call(
        "exchange.derive(own, peer)",
        "exchange.derive(own, peer)",
        "derive --params {params} --private own --peer peer",
    ),
    "Exchange: blind": Call(
        "exchange.blind(own, peer)",
        "exchange.blind(own, peer)",
        "blind --params {params} --private own --peer peer",
    ),
    "SQIsign: a new pair of keys": Call(
        "sqisign.public_key(sqisign.generate(params=scheme))",
        "isoscope.sqisign.publicKey(isoscope.sqisign.generate(scheme))",
        "sqisign keygen --params {scheme} --private new --public new.pub",
    ),
    "SQIsign: sign": Call(
        "sqisign.sign(signer, b'a message')",
        "isoscope.sqisign.sign(signer, new Uint8Array(9))",
        "sqisign sign --private signer --signature new message",
    ),
    "Action of any exponents": Call(
        "act(params, exponents)",
        "isoscope.act({ params, exponents })",
        "act --params {params} --exponents={listed}",
    ),
}

# The public names that have no row here, each with where its time is.
ELSEWHERE = {
    "ask": "every route's row",
    "info": "it computes nothing",
    "completions": "it computes nothing",
    "probe": "it computes nothing",
    "serve": "every route's row",
    "cost": "it is a benchmark itself",
    "deriveBatch": "the section `actions`",
    "generateAll": "the section `signing`",
    "signAll": "the section `signing`",
    "derive_all": "the section `exchange_interfaces`",
    "blind_all": "the section `exchange_interfaces`",
    "searchLog": "the section `shared_logarithms`",
    "mergePoints": "the section `shared_logarithms`",
    "readKeys": "the section `web_app`",
    "readSignatures": "the section `web_app`",
    "to_sage": "its time is Sage's",
}

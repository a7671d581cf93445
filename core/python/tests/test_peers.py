"""One private key against many peers."""

import json
from pathlib import Path

import pytest

from isoscope import InputError, KeyExchange, Refused

VECTORS = (Path(__file__).resolve().parents[3] / "tests/vectors/exchange.jsonl").read_text().splitlines()


def test_highctidhs_results_come_in_order_around_refused_peers():
    case = next(case for case in map(json.loads, VECTORS) if case["params"] == "ctidh-511")
    private, public, peer, shared, hashed = (
        bytes.fromhex(case[name]) for name in ["private", "public", "peer", "shared", "shared_shake256"]
    )
    exchange, seen = KeyExchange("ctidh-511"), []
    peers = [peer, bytes(64), b"short", peer.hex(), b"\1" + bytes(63), *[peer] * 6]
    results = exchange.derive_all(private, peers, progress=lambda *counts: seen.append(counts))
    assert [result or None for result in results] == [hashed, None, None, hashed, None, *[hashed] * 6]
    assert isinstance(results[1], Refused) and "base_curve" in results[1].detail and seen == [(11, 11)]
    assert exchange.derive_all(private, iter([peer]), hashed=False) == [shared]
    assert exchange.blind_all(private, [bytes(64), peer]) == [public, shared]


@pytest.mark.parametrize(("params", "count"), [("x25519", 2500), ("toy-419", 70), ("crads-512", 5)])
def test_a_stream_agrees_with_each_peers_own_side(params, count):
    exchange = KeyExchange(params)
    own, others = exchange.generate(), [exchange.generate() for _ in range(count)]
    public = exchange.public_key(own)
    blinded = exchange.blind_all(own, map(exchange.public_key, others))
    assert blinded == [exchange.blind(other, public) for other in others]


def test_mistakes_are_named():
    exchange = KeyExchange("x25519")
    with pytest.raises(TypeError, match="iterable of keys"):
        exchange.derive_all(exchange.generate(), bytes(32))
    with pytest.raises(InputError, match="not a private key"):
        exchange.derive_all(b"short", [])
    assert exchange.derive_all(exchange.generate(), []) == []

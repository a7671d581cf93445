"""SQIsign 3.0, against the live crate sqisign-rs."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from peers import sqisign_rs
from peers.programs import backends, isoscope

FRESH = 300
# 10,000 in all. A lower level is quicker, and runs the same code.
CHANGED = {1: 6000, 3: 2500, 5: 1500}


def ours(params, items, backend):
    lines = [item.line() for item in items]
    return isoscope("--backend", backend, "sqisign", "verify", "--params", params.name, "-", lines=lines)


@pytest.mark.parametrize("params", sqisign_rs.SETS, ids=lambda params: params.name)
def test_fresh_and_changed_signatures_in_mixed_batches_get_the_peers_verdicts(params):
    seed = random.getrandbits(60)
    print("seed", seed)
    rng = random.Random(seed)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda half: sqisign_rs.sign(params, FRESH // 2, seed + half), [0, 1])
        fresh = first + second
        items = fresh + [
            sqisign_rs.changed(params, *rng.sample(fresh, 2), rng) for _ in range(CHANGED[params.level])
        ]
        rng.shuffle(items)
        halves = [items[: len(items) // 2], items[len(items) // 2 :]]
        expected = [
            holds
            for verdicts, _ in pool.map(lambda half: sqisign_rs.verify(params, half), halves)
            for holds in verdicts
        ]

    for rank, backend in enumerate(backends()):
        count = len(items) if rank == 0 else len(items) // 8
        answers = ours(params, items[:count], backend)
        pairs = zip(items[:count], expected[:count], answers, strict=True)
        assert [item.request() for item, holds, answer in pairs if answer["valid"] != holds] == []
        reasons = Counter(answer.get("reason") for answer in answers)
        print(backend, dict(reasons))
        assert {None, "wrong_challenge", "wrong_order", "not_isotropic", "not_split"} <= set(reasons)
    # Some changed signatures hold, since the scheme is malleable.
    assert sum(expected) > FRESH

    for item, holds in list(zip(items, expected, strict=True))[:100]:
        assert ours(params, [item], backends()[0])[0]["valid"] == holds, item.request()
    keys = isoscope("validate", "--params", params.name, lines=[item.public_key.hex() for item in fresh])
    assert [verdict["valid"] for verdict in keys] == [True] * FRESH

import random

import pytest

from peers.ctidh import Highctidh
from peers.programs import prime


@pytest.fixture(scope="session")
def keys():
    """Keys of `ctidh-512` in hex, half of them valid, each with why it is not."""
    peer, p, rng = Highctidh(512), prime("ctidh-512"), random.Random(5)
    valid = peer.fresh_keys(128)
    ordinary = [rng.randrange(p).to_bytes(64, "little") for _ in range(80)]
    assert all(map(peer.is_valid, valid)) and not any(map(peer.is_valid, ordinary))
    by_reason = {
        None: valid,
        "ordinary": ordinary,
        "out_of_range": [(p + n).to_bytes(64, "little") for n in range(16)],
        "singular": [(a * 2**512 % p).to_bytes(64, "little") for a in [2, -2] * 8],
        "malformed": [key[:-1] for key in valid[:16]],
    }
    return [(key.hex(), reason) for reason, some in by_reason.items() for key in some]

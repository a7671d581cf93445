"""Ideals against PARI/GP, and many signatures."""

import json
import random
import subprocess
from pathlib import Path

import pytest

from peers.programs import SQISIGN, gp, isoscope

PRIMES = {1: (79, 247), 3: (231, 370), 5: (539, 492)}


def by_velu(level, norms):
    cofactor, twos = PRIMES[level]
    calls = "".join(f"ideal({cofactor} * 2^{twos} - 1, {norm});\n" for norm in norms)
    script = Path(__file__).with_name("ideals.gp").read_text()
    return [json.loads(line) for line in gp(f"setrand({random.getrandbits(60) + 1});\n{script}{calls}")]


@pytest.mark.parametrize("level", PRIMES)
def test_ideals_of_smooth_norm_give_what_velu_gives_from_their_kernels(level):
    cofactor, twos = PRIMES[level]
    odd = [divisor for divisor in range(1, cofactor + 1) if cofactor % divisor == 0]
    norms = [divisor << power for divisor in odd for power in [0, 1, 2, 7]][1:] + [
        2**60,
        cofactor << twos - 1,
    ]
    cases = by_velu(level, norms)
    assert len(cases) == len(norms)
    for norm, twice, j in cases:
        flags = ["--norm", str(norm), "--generator", ",".join(map(str, twice)), "--denominator", "2"]
        assert list(map(int, isoscope("deuring", "--level", str(level), *flags)[0]["j_invariant"])) == j


def test_200_signatures_a_level_verify_for_their_own_messages_alone():
    runs = [subprocess.Popen([SQISIGN, str(level), "200"], stdout=subprocess.DEVNULL) for level in PRIMES]
    assert [run.wait() for run in runs] == [0, 0, 0]

"""Two checks that time does not depend on a private key, each shown to catch the vartime action."""

import math
import random
import statistics
import subprocess

import pytest

from peers.ctidh import Highctidh
from peers.programs import EXCHANGE, as_lines, backends

# Valgrind has no AVX-512.
UNDER_VALGRIND = [backend for backend in backends() if not backend.startswith("avx512")]
# dudect's threshold for a leak beyond doubt.
LEAK = 10


def complaints(params, backend, way):
    command = ["valgrind", "--quiet", "--error-exitcode=99", "--exit-on-first-error=yes"]
    run = subprocess.run([*command, EXCHANGE, "taint", params, backend, way], capture_output=True, text=True)
    assert run.returncode == (99 if run.stderr else 0), run.stderr
    return run.stderr


# Vectors are very slow under valgrind, so they take each algorithm once and `portable` takes more sizes.
IN_LANES = ["toy-419", "x25519", "csidh-512", "ctidh-512", "ctidh-1024", "crads-512/hybrid"]
SCALAR = ["ctidh-2048", "crads-512/csidh", "csurf-512/csurf", "csurf-512/crads", "crads-1024/crads"]
CASES = [(params, backend) for params in IN_LANES for backend in UNDER_VALGRIND]


@pytest.mark.parametrize(("params", "backend"), CASES + [(params, "portable") for params in SCALAR])
def test_no_branch_or_address_depends_on_a_secret(params, backend):
    assert complaints(params, backend, "alone") == ""
    if backend != "portable":
        assert complaints(params, backend, "batch") == ""


@pytest.mark.parametrize(
    ("params", "way"),
    [
        ("toy-419", "all"),
        ("x25519", "all"),
        ("ctidh-512", "all"),
        ("ctidh-511", "seeded"),
        ("ctidh-2048", "seeded"),
    ],
)
def test_nor_with_one_key_against_many_or_a_key_from_a_stream(params, way):
    assert complaints(params, UNDER_VALGRIND[0], way) == ""


@pytest.mark.parametrize("backend", UNDER_VALGRIND)
@pytest.mark.parametrize("params", ["csidh-512", "csurf-512/crads"])
def test_valgrind_catches_the_vartime_action(params, backend):
    assert "depends on uninitialised value" in complaints(params, backend, "vartime")


def radical_key(rng, bounds):
    """The exponents of the chains, and small ones after them."""
    exponents = [rng.randint(-bound, bound) for bound in [*bounds, *[1] * (70 - len(bounds)), *[0] * 5]]
    return b"".join(exponent.to_bytes(2, "little", signed=True) for exponent in exponents)


def largest_t(params, way, count):
    """Welch's t between the key of all zeros and random keys, in random order, with the slow tail cut."""
    rng, peer = random.Random(1), Highctidh(512)
    draw = {
        "ctidh-512": peer.fresh_private_key,
        "csidh-512": lambda: bytes(rng.randint(-5, 5) % 16 * 16 + rng.randint(-5, 5) % 16 for _ in range(37)),
        "x25519": lambda: rng.randbytes(32),
        "crads-512/hybrid": lambda: radical_key(rng, [32, 21]),
        "csurf-512/crads": lambda: radical_key(rng, [202, 170, 95, 91]),
    }[params]
    label = f"isoscope-private-key 1 {params.replace('/', ' ')}".ljust(40).encode() if "/" in params else b""
    classes = [rng.random() < 0.5 for _ in range(count)]
    keys = as_lines((label + bytes(byte * is_random for byte in draw())).hex() for is_random in classes)
    command = [EXCHANGE, "sample", params, backends()[0], way]
    times = [float(line) for line in subprocess.check_output(command, input=keys, text=True).split()]

    def t(cut):
        pair = [
            [time for time, kind in zip(times, classes, strict=True) if kind == wanted and time <= cut]
            for wanted in (0, 1)
        ]
        if min(map(len, pair)) < 10:
            return 0
        spread = math.sqrt(sum(statistics.variance(some) / len(some) for some in pair))
        return abs(statistics.fmean(pair[0]) - statistics.fmean(pair[1])) / spread

    largest = max(t(sorted(times)[int(share * (count - 1))]) for share in (0.25, 0.5, 0.75, 0.9, 0.99, 1))
    print(f"{params} {way} on {backends()[0]}: |t| = {largest:.1f} over {count:,} samples")
    return largest


@pytest.mark.parametrize(
    ("params", "way", "count"),
    [
        ("ctidh-512", "alone", 3000),
        ("ctidh-512", "batch", 400),
        ("ctidh-512", "all", 400),
        ("ctidh-512", "seeded", 10_000),
        ("csidh-512", "alone", 1500),
        ("crads-512/hybrid", "alone", 1000),
        ("csurf-512/crads", "alone", 400),
        ("x25519", "alone", 200_000),
        ("x25519", "batch", 200_000),
    ],
)
def test_times_do_not_tell_keys_apart(params, way, count):
    assert largest_t(params, way, count) < LEAK


@pytest.mark.parametrize("params", ["csidh-512", "crads-512/hybrid"])
def test_times_catch_the_vartime_action(params):
    assert largest_t(params, "vartime", 200) > LEAK

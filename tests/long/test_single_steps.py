"""The release build's own instructions on the fastest back end, one at a time, for two private keys."""

import platform
import re
import subprocess

import pytest

from peers.programs import FOLLOW, backends

STEPS_A_FUNCTION = 30_000

pytestmark = pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"), reason="it needs x86-64 Linux"
)


def follow(params, way, *steps):
    command = [FOLLOW, params, backends()[0], way, *map(str, steps)]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.stderr == ""
    print(f"{params} {way} on {backends()[0]}: {run.stdout}", end="")
    assert run.returncode == ("depends on the secret" in run.stdout)
    return run.stdout


@pytest.mark.parametrize(
    ("params", "way", "steps"),
    [
        ("toy-419", "alone", []),
        ("toy-419", "batch", []),
        ("toy-419", "all", []),
        ("x25519", "all", []),
        ("ctidh-512", "all", [STEPS_A_FUNCTION]),
        ("ctidh-512", "seeded", []),
        ("x25519", "alone", []),
        ("x25519", "batch", []),
        ("ctidh-512", "alone", [STEPS_A_FUNCTION]),
        ("ctidh-512", "batch", [STEPS_A_FUNCTION]),
        ("csidh-512", "alone", [STEPS_A_FUNCTION]),
        ("crads-512/hybrid", "alone", [STEPS_A_FUNCTION]),
    ],
)
def test_branches_and_addresses_are_the_same_for_two_keys(params, way, steps):
    report = re.fullmatch(r"(\d+) instructions, (\d+) of them IFMA: (.*)\n", follow(params, way, *steps))
    assert report[3] == "the same branches and addresses"
    assert int(report[1]) > 100_000
    assert (int(report[2]) > 10_000) == (backends()[0] == "avx512-ifma" and way != "seeded")


@pytest.mark.parametrize(("way", "leak"), [("branch", "a branch"), ("lookup", "an address"), ("vartime", "")])
def test_a_planted_leak_is_caught(way, leak):
    assert f"{leak} depends on the secret" in follow("ctidh-512", way, STEPS_A_FUNCTION)

"""The release build's own instructions on the fastest back end, one at a time, for two private keys."""

import platform
import re
import subprocess

import pytest

from peers.programs import FOLLOW, backends

pytestmark = pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"), reason="it needs x86-64 Linux"
)


def follow(params, way, *window):
    command = [FOLLOW, params, backends()[0], way, *map(str, window)]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.stderr == ""
    print(f"{params} {way} on {backends()[0]}: {run.stdout}", end="")
    assert run.returncode == ("depends on the secret" in run.stdout)
    return run.stdout


# A window is so many revealed values from the start, and so many before the end.
@pytest.mark.parametrize(
    ("params", "way", "window"),
    [
        ("toy-419", "alone", []),
        ("toy-419", "batch", []),
        ("x25519", "alone", []),
        ("x25519", "batch", []),
        ("ctidh-512", "alone", [28, 2]),
        ("ctidh-512", "batch", [50, 2]),
        ("csidh-512", "alone", [24, 2]),
    ],
)
def test_branches_and_addresses_are_the_same_for_two_keys(params, way, window):
    report = re.fullmatch(r"(\d+) instructions, (\d+) of them IFMA: (.*)\n", follow(params, way, *window))
    assert report[3] == "the same branches and addresses"
    assert int(report[1]) > 100_000
    assert (int(report[2]) > 10_000) == (backends()[0] == "avx512-ifma")


@pytest.mark.parametrize(("way", "leak"), [("branch", "a branch"), ("lookup", "an address"), ("vartime", "")])
def test_a_planted_leak_is_caught(way, leak):
    assert f"{leak} depends on the secret" in follow("ctidh-512", way)

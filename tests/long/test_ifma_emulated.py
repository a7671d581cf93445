"""The shipped IFMA machine code, on an AVX-512 processor that lacks the instructions."""

import json
import re
import subprocess

import pytest

from peers.programs import ISOSCOPE, ROOT, as_lines, backends

UNSUPPORTED = 77


@pytest.fixture(scope="module")
def validate(tmp_path_factory):
    if backends()[0] != "avx512f":
        pytest.skip("emulation needs AVX-512 without IFMA; with IFMA the other tests run it for real")
    library = tmp_path_factory.mktemp("ifma") / "emulate.so"
    flags = ["-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC"]
    subprocess.run(["cc", *flags, ROOT / "tests/ifma/emulate.c", "-o", library], check=True)

    def run(params, method, cases):
        command = [ISOSCOPE, "validate", "--json", "--threads", "1", "--params", params, "--method", method]
        command += ["--encoding", cases[0]["request"].get("encoding", "montgomery-le")]
        keys = as_lines(case["request"]["key"] for case in cases)
        done = subprocess.run(
            command, input=keys, capture_output=True, text=True, env={"LD_PRELOAD": str(library)}
        )
        if done.returncode == UNSUPPORTED:
            pytest.skip("this kernel cannot make CPUID fault")
        assert int(re.search(r"emulated (\d+)", done.stderr)[1]) > 0
        verdicts = [json.loads(line) for line in done.stdout.splitlines()]
        assert [verdict.get("reason") for verdict in verdicts] == [
            case["expect"].get("reason") for case in cases
        ]

    return run


def cases_of(params, kinds):
    cases = [json.loads(line) for line in (ROOT / "tests/vectors/keys.jsonl").read_text().splitlines()]
    return [case for case in cases if case["request"]["params"] == params and case["kind"] in kinds]


@pytest.mark.parametrize(
    "params", ["csidh-512", "crads-512", "csurf-512", "ctidh-1024", "csidh-1792", "crads-2048"]
)
def test_the_ladder_in_lanes_and_alone(validate, params):
    cases = cases_of(params, ["honest key", "twist of an honest key", "surface key", "random key"])
    assert cases[0]["expect"]["valid"] and not cases[-1]["expect"]["valid"]
    validate(params, "auto", cases)
    validate(params, "auto", cases[:1])


@pytest.mark.parametrize("method", ["doliskani", "product-tree", "sutherland", "random-point"])
def test_the_other_methods(validate, method):
    validate("toy-419", method, cases_of("toy-419", ["every toy key"])[:48])

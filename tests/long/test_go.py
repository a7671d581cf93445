"""The installed C library and Go package, from outside the checkout, and beside highctidh's Go binding."""

import os
import re
import subprocess

import pytest

from peers.programs import ROOT


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix")
    subprocess.run(["make", "-C", ROOT, "install", f"PREFIX={prefix}"], check=True)
    return prefix


def run(prefix, folder, script):
    variables = {
        "PREFIX": str(prefix),
        "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
        # Go's cache keeps the paths that pkg-config gave in an earlier run, unless the flags differ.
        "CGO_CFLAGS": f"-O2 -I{prefix}/include",
        "GOFLAGS": "-buildvcs=false",
    }
    return subprocess.check_output(["sh", "-ec", script], cwd=folder, env=os.environ | variables, text=True)


def test_the_manuals_program_builds_and_runs(prefix, tmp_path):
    manual = (ROOT / "docs/go.md").read_text()
    (tmp_path / "main.go").write_text(re.search(r"(?s)```go\n(.*?)```", manual)[1])
    steps = [line for line in manual.splitlines() if line.startswith("go mod ")]
    output = run(prefix, tmp_path, "\n".join(["go mod init example", *steps, "go run ."]))
    assert output.startswith("peer 0: 64 bytes\npeer 1: isoscope: the public key is refused")


def test_a_c_program_links_both_ways(prefix, tmp_path):
    for name in ["isoscope", "isoscope-static"]:
        script = f'cc "{ROOT}/core/capi/examples/exchange.c" $(pkg-config --cflags --libs {name}) -o exchange'
        assert "The parties agree." in run(
            prefix, tmp_path, f"{script}; LD_LIBRARY_PATH=$PREFIX/lib ./exchange"
        )


def test_the_example_is_a_scheme_of_katzenpost(prefix):
    assert run(prefix, ROOT / "core/go/examples/katzenpost", "go vet .; go run .").endswith("agree: true\n")


@pytest.mark.parametrize("size", ["ctidh512", "ctidh1024"])
def test_highctidh_gives_the_same_on_fresh_keys(prefix, size):
    script = f"go vet -tags {size} .; go test -tags {size} -count=1 ."
    assert run(prefix, ROOT / "tests/peers/go", script).startswith("ok")

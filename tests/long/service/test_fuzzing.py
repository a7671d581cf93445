"""Generated input: requests from the OpenAPI document, and bytes for the parsers."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from peers.programs import ROOT, TOOLS
from peers.service import serving

FUZZ = ROOT / "tests/fuzz"
SECONDS = os.environ.get("FUZZ_SECONDS", "30")


def test_schemathesis_finds_no_failure_and_no_mismatch(tmp_path):
    # A schema cannot say that p is prime, so requests that fit it are rightly refused.
    flags = ["--checks=all", "--exclude-checks=positive_data_acceptance", "--max-examples=300", "--seed=1"]
    with serving("--deadline-seconds", "5") as service:
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{service.url}/openapi.json",
            *flags,
        ]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    print(re.search(r"\d+ generated.*", run.stdout)[0])


@pytest.mark.parametrize("target", sorted(file.stem for file in FUZZ.glob("targets/*.rs")))
def test_a_parser(target, tmp_path):
    for number, seed in enumerate((FUZZ / "seeds" / f"{target}.txt").read_text().split("\n\n")):
        (tmp_path / str(number)).write_text(seed)
    # The parsers have no unsafe code, so they need no sanitizer, and so no nightly compiler.
    build = [
        "--sanitizer=none",
        "--codegen-units=16",
        "--fuzz-dir",
        FUZZ / ".crate",
        "--target-dir",
        ROOT / "target/fuzz",
    ]
    limits = [
        f"-max_total_time={SECONDS}",
        "-timeout=20",
        "-rss_limit_mb=300",
        f"-artifact_prefix={tmp_path}/",
    ]
    command = [TOOLS / "cargo-fuzz", "run", *build, target, tmp_path, "--", *limits]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-5000:]
    print(target, re.search(r"Done \d+ runs", run.stderr)[0])
    if target == "signature_3":
        hashed, tried = map(int, re.findall(r"(\d+) of (\d+) reached the hash", run.stderr)[-1])
        print(f"{hashed} of {tried} signatures reached the hash")
        assert hashed > tried / 10

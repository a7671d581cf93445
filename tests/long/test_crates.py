"""The crates as a registry would get them. Cargo builds each from its own archive."""

import subprocess
import tarfile

from peers.programs import ROOT


def test_every_crate_packs_within_the_limit_and_the_program_has_its_web_app():
    subprocess.run(["make", "crates"], cwd=ROOT, check=True)
    crates = list((ROOT / "target/package").glob("*.crate"))
    assert len(crates) > 10
    assert [crate.name for crate in crates if crate.stat().st_size >= 10_000_000] == []
    (program,) = (ROOT / "target/package").glob("isoscope-[0-9]*.crate")
    with tarfile.open(program) as files:
        names = files.getnames()
    assert any(name.endswith("/app/index.html") for name in names)
    assert any(name.endswith(".wasm") for name in names)

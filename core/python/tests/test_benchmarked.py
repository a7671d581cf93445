"""Every public operation has a row in the benchmark of `tests/bench/width/`, in every interface."""

import json
import re
import subprocess
from pathlib import Path

import isoscope
from bench.width.operations import IN_JAVASCRIPT, OPERATIONS
from bench.width.questions import CALLS, CURVE_ROUTES, ELSEWHERE, KEY_ROUTES

ROOT = Path(__file__).resolve().parents[3]
ROUTES = CURVE_ROUTES | KEY_ROUTES
RUST = (ROOT / "core/tools/examples/width.rs").read_text()


def without_a_row(names, statements):
    assert names
    return set(names) - set(re.findall(r"(\w+)\(", " ".join(statements))) - set(ELSEWHERE)


def test_every_route():
    paths = json.loads((ROOT / "docs/openapi.json").read_text())["paths"]
    assert {path for path in paths if path.startswith("/v1/")} - {"/v1/info"} == set(ROUTES)


def test_every_command():
    text = subprocess.check_output([ROOT / "target/debug/isoscope", "--help"], text=True)
    commands = set(re.findall(r"^  ([a-z][a-z-]+)  ", text, re.MULTILINE))
    timed = {entry.command.split()[0] for entry in (ROUTES | CALLS).values()}
    assert commands - set(ELSEWHERE) == timed


def test_every_function_and_method_of_python():
    kinds = [
        isoscope.Field,
        isoscope.Element,
        isoscope.Polynomial,
        isoscope.Embedding,
        isoscope.Curve,
        isoscope.Point,
        isoscope.Isogeny,
        isoscope.KeyExchange,
    ]
    names = [name for kind in kinds for name in vars(kind) if not name.startswith("_")]
    names += [name for name in isoscope.__all__ if name.islower()]
    statements = [entry.python or "" for entry in (OPERATIONS | ROUTES | CALLS).values()]
    assert without_a_row(names, statements) == set()


def test_every_method_of_the_npm_package():
    declared = "".join(
        path.read_text() for path in (ROOT / "wasm/dist/values").glob("*.d.ts") if "session" not in path.name
    )
    names = re.findall(r"^    (\w+)\(", declared, re.MULTILINE)
    names += re.findall(r"^    readonly (\w+): \(", (ROOT / "wasm/dist/types.d.ts").read_text(), re.MULTILINE)
    statements = [*IN_JAVASCRIPT.values(), *(call.javascript for call in CALLS.values()), "exchange()"]
    assert without_a_row(names, statements) == set()
    assert set(OPERATIONS) - set(IN_JAVASCRIPT) == {"Element: hash"}


def test_every_method_of_the_values_in_rust():
    # `Integer` only hands its work to num-bigint, and a method that takes an observer is its plain twin.
    files = {"count", "curve", "element", "field", "isogeny", "model", "path", "point"}
    files |= {"embedding", "endomorphism", "integers", "isomorphism", "morphism", "pairing"}
    files |= {"division", "logarithm/mod", "logarithm/basis"}
    files |= {"polynomial", "standard_modulus", "structure", "units"}
    source = "".join((ROOT / f"core/group/src/{name}.rs").read_text() for name in files)
    source = re.sub(r"(?ms)^impl Settings .*?^}", "", source)
    found = re.findall(r"((?:^ +(?:///|#\[).*\n)+) +pub fn (\w+)", source, re.MULTILINE)
    names = [name for above, name in found if "doc(hidden)" not in above and not name.endswith("_observed")]
    assert without_a_row(names, [RUST]) == set()
    assert set(re.findall(r'^ +"(.+)" =>', RUST, re.MULTILINE)) == set(OPERATIONS | CALLS)

"""This build beside another, in the folder that BASELINE names, after `make build examples` there."""

import json
import os
import random
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from peers.programs import ROOT, as_lines, backends

from .tables import duration, header, ratio, row
from .timing import compare, on_one_core, repeated

ROUNDS = 5

# Seconds, for the build whose `target/release` is given.
Work = Callable[[Path], float]


def honest_keys(params: str) -> list[bytes]:
    cases = map(json.loads, (ROOT / "tests/vectors/keys.jsonl").read_text().splitlines())
    requests = [case["request"] for case in cases if case["kind"] == "honest key"]
    return [bytes.fromhex(request["key"]) for request in requests if request["params"] == params]


def output(build: Path, program: str, *arguments: str, text: str = "") -> str:
    return subprocess.check_output([build / program, *arguments], input=text, text=True)


def lives(commands: list[list[str]], text: str, build: Path) -> float:
    """The mean life of the command line. Any status but 0 raises, so a key that is refused does."""
    started = time.perf_counter()
    for command in commands:
        output(build, "isoscope", "--json", *command, text=text)
    return (time.perf_counter() - started) / len(commands)


def reported(arguments: list[str], text: str, column: int, build: Path) -> float:
    """What one of the core's examples measures itself."""
    return float(output(build, f"examples/{arguments[0]}", *arguments[1:], text=text).split()[column])


def validation(backend: str) -> Iterator[tuple[str, Work]]:
    batches = [("ctidh-512", "auto", 640), ("ctidh-1024", "auto", 128), ("ctidh-2048", "auto", 32)]
    # The shorter batch shows the search for chains, which a process does once.
    proofs = [("ctidh-512", "product-tree", 256), ("ctidh-512", "product-tree", 2560)]
    for params, method, count in [*batches, *proofs]:
        command = ["validate", "--params", params, "--method", method, "--backend", backend]
        keys = as_lines(repeated(honest_keys(params), count))
        yield f"{count} keys of `{params}`, `{method}`", partial(lives, [command], keys)
    command = ["validate", "--params", "ctidh-512", "--certificate", "--backend", backend]
    keys = as_lines(repeated(honest_keys("ctidh-512"), 256))
    yield "256 keys of `ctidh-512`, with certificates", partial(lives, [command], keys)
    alone = [("ladder", 300), ("product-tree", 80), ("doliskani", 40), ("random-point", 8), ("sutherland", 4)]
    for method, count in alone if backend == "portable" else alone[:1]:
        keys = as_lines(repeated(honest_keys("ctidh-512"), count))
        arguments = ["measure", "time", "ctidh-512", method, backend]
        yield f"One key alone, `{method}`", partial(reported, arguments, keys, 0)


def exchanges(backend: str) -> Iterator[tuple[str, Work]]:
    cases = [("ctidh-512", 4, 1), ("x25519", 2000, 1)]
    if backend != "portable":
        cases += [("ctidh-512", 8, 8), ("ctidh-1024", 2, 1), ("csidh-512", 2, 1), ("x25519", 4096, 64)]
        cases += [("crads-512/hybrid", 2, 1), ("crads-1024/crads", 1, 1)]
    for params, count, batch in cases:
        arguments = ["exchange", "time", params, backend, str(count), str(batch)]
        yield f"`{params}`, {batch} at a time", partial(reported, arguments, "", 0)


def count_commands(p: str, curves: int) -> list[list[str]]:
    draw = random.Random(p).getrandbits
    return [["count", "--p", p, "--a", str(draw(600)), "--b", str(draw(600))] for _ in range(curves)]


def counts(backend: str) -> Iterator[tuple[str, Work]]:
    cases = [("2^128 - 159", 10), ("2^256 - 189", 2), ("2^384 - 317", 1)]
    for p, curves in cases if backend == backends()[0] else cases[1:2]:
        commands = [[*command, "--backend", backend] for command in count_commands(p, curves)]
        yield f"Count over {p}", partial(lives, commands, "")


def signatures() -> Iterator[tuple[str, Work]]:
    for level, count in [(1, 4), (3, 2), (5, 1)]:
        for column, work in [(1, "signing"), (2, "verification")]:
            arguments = ["sqisign", str(level), str(count)]
            yield f"SQIsign level {level}, {work}", partial(reported, arguments, "", column)


def beside(baseline: Path, name: str, backend: str, work: Work) -> None:
    result = compare(partial(work, ROOT / "target/release"), partial(work, baseline), ROUNDS)
    row(name, f"`{backend}`", duration(result.ours), duration(result.theirs), ratio(result, 2))


def release() -> None:
    if "BASELINE" not in os.environ:
        print("\nNo build to compare with: give its folder as BASELINE.")
        return
    baseline = Path(os.environ["BASELINE"]) / "target/release"
    header("Work", "Back end", "This build", "The baseline", "Ratio (quartiles)")
    with on_one_core():
        for backend in backends():
            for name, work in [*validation(backend), *exchanges(backend), *counts(backend)]:
                beside(baseline, name, backend, work)
        for name, work in signatures():
            beside(baseline, name, backends()[0], work)
    beside(
        baseline,
        "Count over 2^256 - 189, on every core",
        backends()[0],
        partial(lives, count_commands("2^256 - 189", 4), ""),
    )

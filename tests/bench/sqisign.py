"""SQIsign: version 3.0 beside the crate sqisign-rs, and the research variant, which has no peer."""

import statistics
import subprocess
from collections.abc import Sequence
from functools import partial

from peers import sqisign_rs
from peers.programs import SQISIGN, as_lines, backends
from peers.sqisign_rs import ParameterSet, Signed

from .browser import Timed, in_chromium
from .tables import duration, header, ratio, row
from .timing import MEASURE, compare, on_one_core

SIGNATURES = 16
ROUNDS = 9
# Of a batch, and of one alone.
FLOORS = {"avx512-ifma": ["4×", "2×"], "avx2": ["1.2×", ""], "portable": ["0.6×", ""]}


def our_seconds(params: ParameterSet, items: Sequence[Signed], backend: str, size: int) -> float:
    command = [str(MEASURE), "verify", params.name, backend, str(size)]
    seconds, valid = subprocess.check_output(
        command, input=as_lines(item.line() for item in items), text=True
    ).split()
    if int(valid) != len(items):
        raise RuntimeError("not every signature was found valid")
    return float(seconds)


def their_seconds(params: ParameterSet, items: Sequence[Signed]) -> float:
    verdicts, seconds = sqisign_rs.verify(params, items)
    if not all(verdicts):
        raise RuntimeError("the peer refused a signature")
    return seconds


def browser_seconds(timed: Timed, backend: str, params: ParameterSet, items: Sequence[Signed]) -> float:
    request = {"params": params.name, "items": [item.request() for item in items]}
    answer, seconds = timed(backend, "verifySignatureBatch", request)
    if answer["valid_count"] != len(items):
        raise RuntimeError("not every signature was found valid")
    return seconds / len(items)


def signatures() -> None:
    header("Level", "Work", "Back end", "Isoscope", "sqisign-rs", "Ratio", "Floor")
    with on_one_core(), in_chromium() as timed:
        for params in sqisign_rs.SETS:
            items = sqisign_rs.sign(params, SIGNATURES, seed=params.level)
            theirs = partial(their_seconds, params, items)
            cases = [
                (work, f"`{backend}`", partial(our_seconds, params, items, backend, size), theirs, floor)
                for backend in backends()
                for work, size, floor in zip(
                    ["Batch", "Alone"], [SIGNATURES, 1], FLOORS.get(backend, ["", ""]), strict=True
                )
                if backend != "portable" or size > 1
            ]
            for work, some, floor in [("Batch", items[:8], "1.3×"), ("Alone", items[:1], "")]:
                ours = partial(browser_seconds, timed, "simd128", params, some)
                module = partial(browser_seconds, timed, "sqisign-rs", params, some)
                cases.append((work, "`simd128`, in Chromium", ours, module, floor))
            for work, backend, own, other, floor in cases:
                result = compare(own, other, ROUNDS)
                row(
                    str(params.level),
                    work,
                    backend,
                    duration(result.ours),
                    duration(result.theirs),
                    ratio(result, 2),
                    floor,
                )


def research_signatures() -> None:
    header("Level", "Key generation", "Signing", "Verification")
    with on_one_core():
        for level in [1, 3, 5]:
            turns = [subprocess.check_output([SQISIGN, str(level), "10"]).split() for _ in range(3)]
            row(
                str(level),
                *(duration(statistics.median(map(float, times))) for times in zip(*turns, strict=True)),
            )

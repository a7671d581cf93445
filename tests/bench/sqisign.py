"""SQIsign: version 3.0 beside the crate sqisign-rs, and the research variant, which has no peer."""

import random
import statistics
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from peers import sqisign_rs
from peers.programs import SQISIGN, as_lines, backends
from peers.sqisign_rs import ParameterSet, Signed

from .browser import Timed, in_chromium
from .tables import duration, header, ratio, row
from .timing import MEASURE, compare, on_one_core

SIGNATURES = 16
ROUNDS = 9
# Of a batch, and of one alone.
FLOORS = {"avx512-ifma": ["6.5×", "3.4×"], "avx2": ["", "1.3×"], "portable": ["1×", ""]}
# The back end, the size of a batch, and the floors for a key and a signature.
SIGNING = [
    ("avx512-ifma", 1, ["2.3×", "2.3×"]),
    ("avx512-ifma", SIGNATURES, ["", "4×"]),
    ("avx2", 1, ["", "1.2×"]),
    ("portable", 1, ["", "0.9×"]),
]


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


def beside_peer(
    level: int, cells: list[str], ours: Callable[[], float], theirs: Callable[[], float], floor: str
) -> None:
    result = compare(ours, theirs, ROUNDS)
    row(str(level), *cells, duration(result.ours), duration(result.theirs), ratio(result, 2), floor)


def signatures() -> None:
    header("Level", "Work", "Back end", "Isoscope", "sqisign-rs", "Ratio", "Floor")
    signed = [(params, sqisign_rs.sign(params, SIGNATURES, seed=params.level)) for params in sqisign_rs.SETS]
    with on_one_core():
        for (params, items), backend in product(signed, backends()):
            theirs = partial(their_seconds, params, items)
            floors = FLOORS.get(backend, ["", ""])
            for work, size, floor in zip(["Batch", "Alone"], [SIGNATURES, 1], floors, strict=True):
                if backend != "portable" or size > 1:
                    ours = partial(our_seconds, params, items, backend, size)
                    beside_peer(params.level, [work, f"`{backend}`"], ours, theirs, floor)
        # It comes last, since it keeps the core busy for a while after it starts.
        with in_chromium() as timed:
            for params, items in signed:
                for work, some, floor in [("Batch", items[:8], "1.3×"), ("Alone", items[:1], "")]:
                    ours = partial(browser_seconds, timed, "simd128", params, some)
                    theirs = partial(browser_seconds, timed, "sqisign-rs", params, some)
                    beside_peer(params.level, [work, "`simd128`, in Chromium"], ours, theirs, floor)


def signing() -> None:
    """Every turn of either side has fresh seeds, since the time depends on them."""
    header("Level", "Back end", "At once", "Key", "Ratio", "Signature", "Ratio", "Floors")
    with on_one_core():
        for params in sqisign_rs.SETS:
            theirs = []
            ours: dict[tuple[str, int], list[list[float]]] = {
                case[:2]: [] for case in SIGNING if case[0] in backends()
            }
            for _ in range(3):
                questions = sqisign_rs.fresh_questions(SIGNATURES, random.Random())
                theirs.append(sqisign_rs.answer(params, questions)[1])
                for (backend, size), turns in ours.items():
                    command = [str(MEASURE), "sign", params.name, backend, str(size)]
                    output = subprocess.check_output(command, input=as_lines(questions), text=True)
                    turns.append([float(seconds) for seconds in output.split()[:2]])
            peer = list(map(statistics.median, zip(*theirs, strict=True)))
            row(str(params.level), "sqisign-rs", "1", duration(peer[0]), "", duration(peer[1]), "", "")
            for backend, size, floors in (case for case in SIGNING if case[:2] in ours):
                own = map(statistics.median, zip(*ours[backend, size], strict=True))
                pairs = [
                    (duration(mine), f"**{other / mine:.2f}×**")
                    for mine, other in zip(own, peer, strict=True)
                ]
                row(
                    str(params.level),
                    f"`{backend}`",
                    str(size),
                    *pairs[0],
                    *pairs[1],
                    ", ".join(filter(None, floors)),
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

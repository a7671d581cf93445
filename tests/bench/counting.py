"""Point counting and isogeny checks, beside PARI's ellcard. Our times are of the whole process."""

import json
import statistics
import time
from dataclasses import dataclass
from itertools import combinations, count
from typing import Any

from peers.programs import backends, gp, isoscope

from .tables import duration, header, row
from .timing import on_one_core

# For each size, how many curves there are and the target on AVX-512.
SIZES = {128: (40, 3), 256: (16, 4), 384: (6, 4), 521: (4, 4)}
OTHER_TARGETS = {"avx2": "1.5×", "portable": "1×"}
# It is older than the one on the path, but its static build counts faster.
DEBIANS_GP = "/usr/bin/gp"
PAIR_CURVES = 10


@dataclass(frozen=True)
class Curve:
    p: int
    a: int
    b: int

    def flags(self) -> list[str]:
        return ["--p", str(self.p), "--a", str(self.a), "--b", str(self.b)]


def random_curves(bits: int, number: int, one_field: bool = False) -> list[Curve]:
    prime = f"p = randomprime([2^{bits - 1}, 2^{bits}]);"
    curve = f"{'' if one_field else prime} print([p, random(p), random(p)])"
    script = f"setrand({bits}); {prime} for(i = 1, {number}, {curve})"
    return [Curve(*json.loads(line)) for line in gp(script)]


def ellcard(curve: Curve, program: str = "gp") -> tuple[int, float]:
    """The order, and the time of the one call, after a smaller count has loaded PARI's first tables."""
    script = "default(nbthreads, 1); ellcard(ellinit([3, 5], 2^89 - 1));"
    script += f"E = ellinit([{curve.a}, {curve.b}], {curve.p}); start = getwalltime(); n = ellcard(E);"
    order, milliseconds = json.loads(gp(script + "print([n, getwalltime() - start])", program)[0])
    return order, milliseconds / 1000


def timed(*arguments: str) -> tuple[Any, float]:
    started = time.perf_counter()
    (answer,) = isoscope(*arguments)
    return answer, time.perf_counter() - started


def count_seconds(curve: Curve, order: int, *flags: str) -> float:
    answer, seconds = timed("count", *curve.flags(), *flags)
    if int(answer["order"]) != order:
        raise RuntimeError(f"the orders of {curve} differ")
    return seconds


def compare(work: str, backend: str, times: list[tuple[float, float]], target: str) -> None:
    ours, theirs = (statistics.mean(column) for column in zip(*times, strict=True))
    ratios = [their_time / our_time for our_time, their_time in times]
    digits = 1 if theirs / ours < 100 else 0
    spread = f"**{theirs / ours:,.{digits}f}×** ({min(ratios):,.{digits}f} to {max(ratios):,.{digits}f})"
    row(work, backend, duration(ours), duration(theirs), spread, target)


def counts() -> None:
    header("Count", "Back end", "Isoscope", "PARI", "Ratio (range)", "Target")
    for bits, (number, floor) in SIZES.items():
        available = backends() if bits == 256 else backends()[:1]
        times: dict[str, list[tuple[float, float]]] = {backend: [] for backend in available}
        curves = random_curves(bits, number)
        with on_one_core():
            for curve in curves:
                order, theirs = ellcard(curve)
                for backend in available:
                    times[backend].append(
                        (count_seconds(curve, order, "--backend", backend, "--threads", "1"), theirs)
                    )
        for backend in available:
            target = f"{floor}×" if backend == available[0] else OTHER_TARGETS.get(backend, "none")
            compare(f"{bits} bits, {number} curves", backend, times[backend], target)
        if bits == 256:
            with on_one_core():
                older = [ellcard(curve, DEBIANS_GP)[1] for curve in curves]
            for backend in sorted({available[0], "avx2"} & set(available), reverse=True):
                both = [(ours, theirs) for (ours, _), theirs in zip(times[backend], older, strict=True)]
                compare("256 bits, against Debian's PARI", backend, both, "none")


def neighbor(curve: Curve) -> Curve:
    degrees = (n for n in count(17) if all(n % divisor for divisor in range(2, n)))
    answers = (isoscope("neighbors", *curve.flags(), "--degree", str(degree))[0] for degree in degrees)
    image = next(found["curve"] for answer in answers for found in answer["neighbors"])
    return Curve(curve.p, int(image["a"]), int(image["b"]))


def pairs() -> None:
    curves = random_curves(256, PAIR_CURVES, one_field=True)
    isogenous = [(curve, neighbor(curve)) for curve in curves]
    header("256-bit pair", "Back end", "Isoscope", "Two counts in PARI", "Ratio (range)", "Target")
    with on_one_core():
        counted = {curve: ellcard(curve) for pair in isogenous for curve in pair}

        def times(first: Curve, second: Curve) -> tuple[float, float]:
            answer, seconds = timed("isogenous", *first.flags(), *second.flags(), "--threads", "1")
            if answer["isogenous"] != (counted[first][0] == counted[second][0]):
                raise RuntimeError(f"the verdicts on {first} and {second} differ")
            return seconds, counted[first][1] + counted[second][1]

        for name, group, target in [
            ("Random", list(combinations(curves, 2)), "500×"),
            ("Isogenous", isogenous, "7×"),
        ]:
            compare(f"{name}, {len(group)} pairs", backends()[0], [times(*pair) for pair in group], target)


def count_threads() -> None:
    curves = random_curves(256, SIZES[256][0])
    times = [
        [timed("count", *curve.flags(), "--threads", threads)[1] for threads in "12"] for curve in curves
    ]
    one, two = (sum(column) for column in zip(*times, strict=True))
    header("Work", "Ratio", "Target")
    row("Two threads over one, counts of 256 bits", f"**{one / two:.2f}×**", "1.6×")

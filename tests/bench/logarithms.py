"""Discrete logarithms beside PARI's `elllog`, and small ones from Python beside Sage too."""

import math
import random
import statistics
import subprocess
import time
import timeit
from collections.abc import Callable, Sequence
from typing import Any

from peers.logarithms import Instance, instances
from peers.programs import ROOT, backends, gp, isoscope

from .tables import duration, header, row
from .timing import on_one_core

# The bits of the field and of the subgroup, the instances, and the floor on each back end.
FLOORS = {"avx512-ifma": 40, "avx2": 15, "portable": 6}
WORK = [(256, 38, 12, FLOORS), (256, 44, 4, FLOORS), (48, 48, 4, {"avx512-ifma": 40})]
# Our runs are short, so each instance is walked from this many seeds.
SEEDS = 8
SMALL = [(10, 10), (16, 16), (24, 24), (32, 32), (256, 16), (256, 28)]


def run(instance: Instance, *flags: str) -> tuple[float, int]:
    """The seconds of the whole process, and its steps."""
    started = time.perf_counter()
    (answer,) = isoscope(*instance.flags(), *flags)
    if answer["log"] != str(instance.log):
        raise RuntimeError(f"a wrong logarithm: {instance}")
    return time.perf_counter() - started, answer["steps"]


def runs(cases: Sequence[Instance], *flags: str) -> tuple[float, float, float]:
    """The mean time, the steps a second, and the steps over the theory's."""
    results = [(case, *run(case, *flags)) for case in cases for _ in range(SEEDS)]
    seconds, steps = sum(result[1] for result in results), sum(result[2] for result in results)
    theory = sum(math.sqrt(math.pi * case.order / 4) for case, _, _ in results)
    return seconds / len(results), steps / seconds, steps / theory


def pari_seconds(case: Instance) -> float:
    script = f"""E = ellinit([{case.a}, {case.b}], {case.p}); gettime();
        print(elllog(E, [{case.u}, {case.v}], [{case.x}, {case.y}], {case.order}) == {case.log});
        print(gettime())"""
    is_right, milliseconds = gp(script)
    if is_right != "1":
        raise RuntimeError(f"PARI differs: {case}")
    return int(milliseconds) / 1000


def logarithms() -> None:
    header(
        "Subgroup and field",
        "Back end",
        "Isoscope",
        "Steps a second",
        "Over the theory's",
        "PARI",
        "Ratio",
        "Target",
    )
    seed = random.randrange(1, 2**32)
    for bits, size, count, floors in WORK:
        cases = instances(bits, size, count, seed)
        with on_one_core():
            theirs = statistics.mean(map(pari_seconds, cases))
            for backend in filter(floors.__contains__, backends()):
                ours, rate, luck = runs(cases, "--backend", backend, "--threads", "1")
                figures = duration(ours), f"{rate / 1e6:.1f} million", f"{luck:.2f}", duration(theirs)
                row(
                    f"{size} and {bits} bits",
                    f"`{backend}`",
                    *figures,
                    f"**{theirs / ours:.0f}×**",
                    f"{floors[backend]}×",
                )
    cases = instances(256, 48, 1, seed)
    one, two = (runs(cases, "--threads", threads)[1] for threads in "12")
    print(f"\nTwo threads take **{two / one:.2f}×** the steps a second of one (target 1.8×).")


def small_logarithms() -> None:
    import passagemath_schemes as sage

    import isoscope as ours

    def seconds(calls: Sequence[Callable[[], Any]]) -> float:
        return min(timeit.repeat(lambda: [call() for call in calls], number=1, repeat=3)) / len(calls)

    def sides(
        field: Any, ainvs: list[Any], order: int, pairs: list[list[Any]]
    ) -> list[list[Callable[[], Any]]]:
        curve = sage.EllipticCurve(field, ainvs)
        points = [(curve(point), curve(base)) for point, base in pairs]
        for _, base in points:
            base.set_order(multiple=order, check=False)
        own = [(ours.Point(point), ours.Point(base)) for point, base in points]
        in_pari = [
            (curve.pari_curve(), sage.pari(point), sage.pari(base), base.order()) for point, base in points
        ]
        if [point.log(base, order) for point, base in own] != [point.log(base) for point, base in points]:
            raise RuntimeError("Sage differs")
        return [
            [lambda point=point, base=base: point.log(base, order) for point, base in own],  # type: ignore[misc]
            [lambda point=point, base=base: point.log(base) for point, base in points],  # type: ignore[misc]
            [lambda arguments=arguments: sage.pari.elllog(*arguments) for arguments in in_pari],  # type: ignore[misc]
        ]

    def supersingular(p: int, degree: int) -> list[list[Callable[[], Any]]]:
        field = sage.GF((p, degree), "i", modulus=[1, 0, 1]) if degree > 1 else sage.GF(p)
        bases = [sage.EllipticCurve(field, [1, 0]).random_point() for _ in range(4)]
        return sides(field, [1, 0], p + 1, [[list(random.randrange(p) * base), list(base)] for base in bases])

    rows = {}
    for bits, size in SMALL:
        cases = instances(bits, size, 8, random.randrange(1, 2**32))
        each = [sides(sage.GF(c.p), [c.a, c.b], c.order, [[[c.u, c.v], [c.x, c.y]]]) for c in cases]
        rows[f"A prime of {size} bits, in a field of {bits}"] = [
            [call for case in each for call in case[side]] for side in range(3)
        ]
    rows["The 74 primes of CSIDH-512"] = supersingular(
        4 * math.prod(map(int, sage.primes(3, 374))) * 587 - 1, 1
    )
    rows["2²¹⁶·3¹³⁷, over F_p²"] = supersingular(2**216 * 3**137 - 1, 2)
    header("From Python", "Isoscope", "Sage", "PARI", "Over the faster", "Target")
    with on_one_core():
        for name, calls in rows.items():
            own, *theirs = map(seconds, calls)
            row(name, duration(own), *map(duration, theirs), f"**{min(theirs) / own:.1f}×**", "1×")


def shared_logarithms() -> None:
    with on_one_core():
        rates = subprocess.check_output(["node", ROOT / "tests/bench/logarithm.js"], text=True).split()
    header("In Node, a subgroup of 61 bits", "Steps a second")
    for name, rate in zip(["One run of 4 s", "Eight runs of 0.5 s, saved and merged"], rates, strict=True):
        row(name, f"{float(rate) / 1e6:.1f} million")

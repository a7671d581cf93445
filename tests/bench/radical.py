"""Tables 3 and 4 of Chi-Domínguez and Reijnders, and the times that they lack."""

import statistics

from peers.programs import backends, isoscope

from .exchange import derive_seconds
from .tables import duration, header, row
from .timing import on_one_core

SIZES = [512, 1024, 1792, 2048, 3072, 4096]
RUNS = [128, 32, 8, 8, 4, 4]
STRATEGIES = ["csidh", "csurf", "crads", "hybrid"]
# Millions of multiplications at each size. The paper has no hybrid in the MCR style.
PUBLISHED = {
    ("csidh", "oayt"): [0.791, 0.873, 0.999, 1.039, 1.217, 1.361],
    ("csurf", "oayt"): [0.771, 0.862, 1.000, 1.042, 1.225, 1.387],
    ("crads", "oayt"): [0.774, 0.867, 1.007, 1.050, 1.237, 1.399],
    ("hybrid", "oayt"): [0.765, 0.861, 0.999, 1.039, 1.217, 1.361],
    ("csidh", "mcr"): [1.011, 1.093, 1.218, 1.255, 1.436, 1.580],
    ("csurf", "mcr"): [0.980, 1.074, 1.211, 1.253, 1.443, 1.594],
    ("crads", "mcr"): [0.985, 1.086, 1.228, 1.272, 1.469, 1.625],
    ("hybrid", "mcr"): [],
}


def radical_counts() -> None:
    header("Strategy", "Style", *map(str, SIZES), "Key space, bits")
    for (strategy, style), published in PUBLISHED.items():
        flags = ["cost", "--strategy", strategy, "--style", style]
        costs = [
            isoscope(*flags, "--params", f"crads-{bits}", "--runs", str(runs))[0]
            for bits, runs in zip(SIZES, RUNS, strict=True)
        ]
        papers = [f" ({count:.3f})" for count in published] or [""] * len(SIZES)
        counts = [
            f"{one['multiplications'] / 1e6:.3f}{paper}" for one, paper in zip(costs, papers, strict=True)
        ]
        spaces = [one["keyspace_bits"] for one in costs]
        sizes = " to ".join(sorted({f"{min(spaces):.1f}", f"{max(spaces):.1f}"}))
        row(f"`{strategy}`", style.upper(), *counts, sizes)


def radical_times() -> None:
    """The strategies take turns on the fastest back end. The others time one of them, once."""
    best, *others = backends()
    header("Set", *(f"`{strategy}`" for strategy in STRATEGIES), *(f"`csurf` on `{name}`" for name in others))
    with on_one_core():
        for params, bits in [("csurf-512", 512), *((f"crads-{bits}", bits) for bits in SIZES)]:
            rounds, runs = max(3, 8192 // bits), max(2, 4096 // bits)
            turns = [
                [derive_seconds(f"{params}/{strategy}", best, runs, 1) for strategy in STRATEGIES]
                for _ in range(rounds)
            ]
            times = [statistics.median(column) for column in zip(*turns, strict=True)]
            times += [derive_seconds(f"{params}/csurf", backend, runs, 1) for backend in others]
            row(f"`{params}`", *map(duration, times))

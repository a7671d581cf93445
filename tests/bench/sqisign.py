"""SQIsign, beside the code of its round-1 submission to NIST, which is built elsewhere.

SQISIGN_BROADWELL and SQISIGN_REF name its two build folders. Without one, only our times are given.
"""

import os
import re
import statistics
import subprocess
import time
from pathlib import Path

from peers.programs import SQISIGN

from .tables import duration, header, row
from .timing import on_one_core

WORK = ["Key generation", "Signing", "Verification"]


def ours(level: int, runs: int) -> list[float]:
    return [float(seconds) for seconds in subprocess.check_output([SQISIGN, str(level), str(runs)]).split()]


def theirs(program: Path, runs: int) -> list[float]:
    """It prints mean cycles, which share out the time of the whole run."""
    started = time.perf_counter()
    output = subprocess.check_output([program, str(runs)], text=True)
    elapsed = time.perf_counter() - started
    cycles = [int(mean) for mean in re.findall(r"average: +(\d+)", output)]
    return [elapsed / runs * part / sum(cycles) for part in cycles]


def sqisign() -> None:
    header("Level", "Work", "Isoscope", "Round 1", "Its build", "Ratio", "Target")
    with on_one_core():
        for level, build, rounds, runs in [(1, "broadwell", 9, 2), (3, "ref", 3, 1), (5, "ref", 1, 1)]:
            folder = os.environ.get(f"SQISIGN_{build.upper()}")
            program = Path(folder or "", "test", f"sqisign_bench_lvl{level}")
            turns = [(ours(level, 10), theirs(program, runs) if folder else []) for _ in range(rounds)]
            for index, work in enumerate(WORK):
                own, beside = statistics.median(turn[0][index] for turn in turns), ["not given", "", ""]
                if folder:
                    other = statistics.median(turn[1][index] for turn in turns)
                    beside = [duration(other), f"`{build}`", f"**{other / own:.1f}×**"]
                row(str(level), work, duration(own), *beside, "2×" if level == 1 else "")

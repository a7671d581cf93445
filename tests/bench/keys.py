"""Key validation, beside highctidh."""

import os
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import cache, partial

from peers.ctidh import Highctidh
from peers.programs import ISOSCOPE, backends, prime

from .tables import duration, header, ratio, row
from .timing import (
    batch_size,
    compare,
    lone_seconds,
    measure,
    on_one_core,
    process_seconds,
    repeated,
)

DISTINCT_KEYS = {512: 64, 1024: 16, 2048: 4}
RUN_SECONDS = 0.5


@cache
def valid_keys(bits: int) -> list[bytes]:
    return Highctidh(bits).fresh_keys(DISTINCT_KEYS[bits])


def against_highctidh(work: str, bits: int, backend: str, floor: str, ours: Callable[[], float]) -> None:
    result = compare(ours, partial(Highctidh(bits).seconds_per_key, valid_keys(bits)))
    row(work, backend, duration(result.ours), duration(result.theirs), ratio(result), floor)


def batch(bits: int, backend: str, method: str, floor: str, *more: str) -> None:
    flags = ["--params", f"ctidh-{bits}", "--backend", backend, "--method", method, "--threads", "1", *more]
    timer = partial(process_seconds, valid_keys(bits), flags=flags)
    work = (
        f"Batch, {bits} bits"
        + ("" if method == "auto" else f", `{method}`")
        + "".join(f", `{flag}`" for flag in more)
    )
    against_highctidh(work, bits, backend, floor, partial(timer, batch_size(timer, RUN_SECONDS)))


def peers() -> None:
    best = backends()[0]
    header("Work", "Back end", "Isoscope", "highctidh", "Ratio (quartiles)", "Target")

    def floor(times: int) -> str:
        return f"{times}×" if best == "avx512-ifma" else f"{times}× on IFMA"

    with on_one_core():
        for bits, times in [(512, 22), (1024, 20), (2048, 20)]:
            batch(bits, best, "auto", floor(times))
        alone = partial(lone_seconds, valid_keys(512), 256, "ctidh-512", "auto", best, True)
        against_highctidh("One key alone, 512 bits", 512, best, floor(6), alone)
        batch(512, best, "product-tree", floor(7))
        batch(512, best, "product-tree", "none", "--certificate")
        for backend in backends()[1:]:
            batch(512, backend, "auto", {"avx2": "4×", "portable": "1.8×"}.get(backend, "none"))
            if backend == "avx2":
                batch(512, backend, "product-tree", "none")


def threads() -> None:
    one, two = (
        partial(process_seconds, valid_keys(512), flags=["--params", "ctidh-512", "--threads", n])
        for n in "12"
    )
    count = batch_size(one, 4 * RUN_SECONDS)
    header("Work", "Ratio (quartiles)", "Target")
    row("Two threads over one, 512 bits", ratio(compare(partial(two, count), partial(one, count)), 2), "1.8×")


def methods() -> None:
    """Table 1 of Banegas, Gilchrist and Smith: one key at a time, in scalar code."""
    rng, p = random.Random(1), prime("csidh-512")
    samples = {True: valid_keys(512), False: [rng.randrange(p).to_bytes(64, "little") for _ in range(500)]}
    counts = {"random-point": 4, "product-tree": 32, "sutherland": 4, "doliskani": 32, "ladder": 64}
    times: dict[tuple[str, bool], list[float]] = {}
    with on_one_core():
        for method, valid in [(method, valid) for _ in range(5) for method in counts for valid in samples]:
            count = counts[method] if valid else 100
            seconds = lone_seconds(samples[valid], count, "csidh-512", method, "portable", valid)
            times.setdefault((method, valid), []).append(seconds)
    header("Method", "Valid: time", "M", "S", "a", "Invalid: time", "M", "S", "a")
    for method in counts:
        cells = [f"`{method}`"]
        for valid, keys in samples.items():
            cells.append(duration(statistics.median(times[method, valid])))
            cells += [f"{mean:,.0f}" for mean in measure(keys, len(keys), "count", "csidh-512", method)]
        row(*cells)


def memory() -> None:
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(f"{key}\n" for key in repeated(valid_keys(512), 1_000_000))
        file.flush()
        command = [str(ISOSCOPE), "validate", "--json", "--params", "ctidh-512", file.name]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status != 0:
        raise RuntimeError("not every key was found valid")
    # The kernel's figure starts from the size of this process, so it is an upper bound.
    header("Work", "Peak memory", "Target")
    row("A file of a million 512-bit keys", f"at most {usage.ru_maxrss / 1000:.0f} MB", "50 MB")

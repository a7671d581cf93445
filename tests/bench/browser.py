"""The npm package in Chromium, beside the native peers, and the web app."""

import json
import statistics
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from peers.ctidh import Highctidh
from peers.programs import ROOT
from peers.service import serving
from peers.sqisign_rs import MODULE

from . import counting
from .keys import valid_keys
from .tables import duration, header, ratio, row
from .timing import compare, on_one_core, repeated

BATCH_KEYS = 256
CURVES = 6


# From a back end, a method and a request to the answer and its seconds.
Timed = Callable[[str, str, Any], tuple[Any, float]]


@contextmanager
def in_chromium() -> Iterator[Timed]:
    command, pipe = ["node", str(ROOT / "wasm/scripts/timer.js"), str(MODULE)], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as timer:

        def timed(backend: str, method: str, request: Any) -> tuple[Any, float]:
            assert timer.stdin and timer.stdout
            print(json.dumps([backend, method, request]), file=timer.stdin, flush=True)
            answer, seconds = json.loads(timer.stdout.readline())
            return answer, seconds

        yield timed


def browser() -> None:
    with on_one_core(), in_chromium() as timed:

        def key_seconds(backend: str) -> float:
            request = {"params": "ctidh-512", "keys": list(repeated(valid_keys(512), BATCH_KEYS))}
            answer, seconds = timed(backend, "validateBatch", request)
            if answer["valid_count"] != BATCH_KEYS:
                raise RuntimeError("not every key was found valid")
            return seconds / BATCH_KEYS

        header("In Chromium", "Beside", "Isoscope", "That", "Ratio", "Target")
        for name, theirs, target in [
            ("the build without SIMD", partial(key_seconds, "portable"), "1.3×"),
            ("native highctidh", partial(Highctidh(512).seconds_per_key, valid_keys(512)), "1×"),
        ]:
            result = compare(partial(key_seconds, "simd128"), theirs)
            row(
                "Batch, 512 bits",
                name,
                duration(result.ours),
                duration(result.theirs),
                ratio(result, 2),
                target,
            )

        times = []
        for curve in counting.random_curves(256, CURVES):
            order, their_seconds = counting.ellcard(curve)
            answer, seconds = timed(
                "simd128", "count", {"curve": {name: str(n) for name, n in vars(curve).items()}}
            )
            if int(answer["order"]) != order:
                raise RuntimeError(f"the orders of {curve} differ")
            times.append((seconds, their_seconds))
        counting.compare(f"Count, 256 bits, {CURVES} curves", "native PARI", times, "0.25×")


def web_app() -> None:
    with serving() as service:
        found = json.loads(subprocess.check_output(["node", ROOT / "web/scripts/measure.js", service.url]))
    header("The web app", "Isoscope", "Target")
    row("First load, compressed", f"{found['bytes'] / 1000:.0f} kB", "400 kB")
    frames = found["frames"]
    slow = statistics.quantiles(frames, n=20)[-1]
    rate = 1000 / statistics.mean(frames)
    row("Dragging 1,984 vertices", f"{rate:.0f} frames a second; 95% within {slow:.0f} ms", "Smooth")

"""The installed Python package, beside highctidh, Sage and our own command line."""

import math
import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import highctidh

from peers.programs import backends

from .counting import compare as compare_means
from .counting import random_curves
from .keys import valid_keys
from .tables import duration, header, ratio, row
from .timing import compare, on_one_core, process_seconds, repeated

LIST_LENGTH = 3000
SCALARS = 200


def timed(call: Callable[[], Any]) -> tuple[Any, float]:
    started = time.perf_counter()
    result = call()
    return result, time.perf_counter() - started


def beside(work: str, ours: Callable[[], Any], theirs: Callable[[], Any], items: int, target: str) -> None:
    if ours() != theirs():
        raise RuntimeError(f"the results differ: {work}")
    result = compare(lambda: timed(ours)[1] / items, lambda: timed(theirs)[1] / items)
    row(work, backends()[0], duration(result.ours), duration(result.theirs), ratio(result, 2), target)


def exchanges() -> None:
    import isoscope.highctidh

    keys = [bytes(highctidh.ctidh(512).generate_secret_key()) for _ in range(4)]

    def actions(module: Any, method: str) -> Callable[[], list[bytes]]:
        ctidh = module.ctidh(512)
        privates = [ctidh.private_key_from_bytes(key) for key in keys]
        public = ctidh.public_key_from_bytes(valid_keys(512)[0])
        return lambda: [bytes(getattr(ctidh, method)(private, public)) for private in privates]

    for method in ("dh", "blind"):
        work = f"`{method}`, 512 bits, beside highctidh"
        beside(work, actions(isoscope.highctidh, method), actions(highctidh, method), len(keys), "1.5×")


def validation() -> None:
    import isoscope

    def seconds(params: str | int, keys: list[Any], **options: Any) -> float:
        verdicts, elapsed = timed(partial(isoscope.validate_all, params, keys, **options))
        if not all(verdicts):
            raise RuntimeError("not every key was found valid")
        return elapsed / len(keys)

    keys = [bytes.fromhex(key) for key in repeated(valid_keys(512), LIST_LENGTH)]
    command = partial(process_seconds, keys, LIST_LENGTH, ["--params", "ctidh-512", "--threads", "1"])
    rows = {"A list of keys, beside the command line": compare(partial(seconds, "ctidh-512", keys), command)}

    primes = [n for n in range(3, 752) if all(n % d for d in range(2, n)) and n not in (557, 701)]
    p = 8 * math.prod(primes) - 1
    surface = "montgomery+surface"
    # One step of every degree would lead back to the base curve, which is no valid key.
    key = isoscope.act(p, [2] + [1] * len(primes), key_model=surface)
    custom = partial(seconds, p, [key] * 200, key_model=surface, encoding="integer")
    named = partial(seconds, "ctidh-1024", valid_keys(1024)[:1] * 200)
    rows["Keys of a custom 1021-bit prime, beside `ctidh-1024`"] = compare(custom, named)
    for (work, result), target in zip(rows.items(), ("0.9×", ""), strict=True):
        row(work, backends()[0], duration(result.ours), duration(result.theirs), ratio(result, 2), target)


def beside_sage() -> None:
    import passagemath_schemes as sage

    import isoscope

    sage.proof.all(False)
    times = []
    for case in random_curves(256, 8):
        theirs = sage.EllipticCurve(sage.GF(case.p), [case.a, case.b])
        curve = isoscope.Curve(theirs)
        (order, our_time), (expected, their_time) = timed(curve.order), timed(theirs.order)
        if order != expected:
            raise RuntimeError(f"the orders of {case} differ")
        times.append((our_time, their_time))
    compare_means("`order()`, 256 bits, 8 curves, beside Sage", backends()[0], times, "6×")

    def multiples(point: Any, scalars: list[Any]) -> list[int]:
        return [int((scalar * point).xy()[0]) for scalar in scalars]

    point = theirs.random_point()
    scalars = [random.getrandbits(256) for _ in range(SCALARS)]
    ours = partial(multiples, curve.point(point), scalars)
    sages = partial(multiples, point, [sage.ZZ(scalar) for scalar in scalars])
    beside("Multiplying a point, 256 bits, beside Sage", ours, sages, SCALARS, "3×")


def python() -> None:
    header("From Python", "Back end", "Isoscope", "The peer", "Ratio", "Target")
    with on_one_core():
        exchanges()
        validation()
        beside_sage()

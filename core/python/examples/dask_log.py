"""A discrete logarithm on a Dask cluster.

    pip install "dask[distributed]"
    python dask_log.py [the scheduler's address]

Each worker needs the isoscope package. A worker walks for a while with a seed of its own, and sends back its
distinguished points. The logarithm shows when two of them meet, here or there. A lost worker costs one stint.
"""

import secrets
import sys
from typing import Any

from dask.distributed import Client, as_completed

import isoscope


def stint(
    point: isoscope.Point, base: isoscope.Point, seconds: float, seed: int
) -> isoscope.DistinguishedPoints:
    points = isoscope.DistinguishedPoints()
    point.search_log(base, seconds=seconds, seed=seed, saved=points)
    return points


def log(
    client: Any, point: isoscope.Point, base: isoscope.Point, stints_at_once: int, seconds: float
) -> int | None:
    """Finds the logarithm that `point.log(base)` gives.

    Each walk loses its last stretch, so a stint should be a 50th of one machine's time or more.
    """

    def submit() -> Any:
        return client.submit(stint, point, base, seconds, secrets.randbits(64))

    merged = isoscope.DistinguishedPoints()
    running = as_completed([submit() for _ in range(stints_at_once)])
    for done in running:
        merged.merge(done.result())
        # A search looks at the meetings among the merged points before it walks.
        result = point.search_log(base, seconds=seconds / 10, saved=merged)
        if result.finished:
            client.cancel(list(running.futures))
            return result.log
        if result.reason != "stopped":
            raise isoscope.Undecided(result)
        running.add(submit())
    raise AssertionError("a stint is always running")


if __name__ == "__main__":
    curve = isoscope.Curve(p=2**61 - 1, a=-3, b=111)
    generator = curve.random_point()
    with Client(*sys.argv[1:]) as cluster:
        # Every call uses all of its machine's cores, unless ISOSCOPE_THREADS says otherwise.
        print(log(cluster, 1234567890123456789 * generator, generator, len(cluster.nthreads()), seconds=2))

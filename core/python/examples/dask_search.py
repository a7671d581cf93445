"""A search for a curve of prime order, on a Dask cluster.

    pip install "dask[distributed]"
    python dask_search.py [the scheduler's address]

Each worker needs the isoscope package. Dask gives a lost worker's blocks to the others.
"""

import itertools
import sys
from collections import deque
from typing import Any

from dask.distributed import Client

import isoscope

BLOCK = 200


def first_curve(client: Any, blocks_at_once: int, **family: Any) -> isoscope.Search:
    """Gives the answer of `isoscope.search(**family)`, since the blocks' results are taken in order."""
    starts = itertools.count(1, BLOCK)
    blocks = (
        client.submit(isoscope.search, start=start, last=start + BLOCK - 1, **family) for start in starts
    )
    running = deque(itertools.islice(blocks, blocks_at_once))
    while True:
        result: isoscope.Search = running.popleft().result()
        if result.found:
            client.cancel(list(running))
            return result
        running.append(next(blocks))


if __name__ == "__main__":
    with Client(*sys.argv[1:]) as cluster:
        # Every call uses all of its machine's cores, unless ISOSCOPE_THREADS says otherwise.
        threads = sum(cluster.nthreads().values())
        print(first_curve(cluster, 2 * threads, p=2**192 - 237, a=-3, vary="b", twist_cofactor=1))

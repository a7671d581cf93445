"""The largest legal request of every route, as many at once as a service with two threads can run."""

import asyncio
import json
from collections import Counter

from clients import session
from corners import CORNERS


def soak_with_the_largest_requests(url):
    largest = [(corner.path, json.dumps(corner.request()).encode()) for corner in CORNERS if corner.largest]
    kernels = [request for request in largest if request[0].endswith("/from-kernel")]
    waiting = iter([*(kernel for kernel in kernels for _ in range(3)), *largest])
    outcomes = Counter()

    async def visit(client):
        for path, body in waiting:
            async with client.post(path, data=body) as reply:
                text = await reply.read()
            problem = json.loads(text) if reply.status != 200 else {}
            # Each is legal, but it may lose its place or its time to the others.
            assert reply.status in (200, 503) or problem["pointer"] == "/seconds", (path, problem)
            outcomes[problem.get("code", "answered")] += 1

    async def trial():
        async with session(url) as client:
            # As many as can run at once.
            await asyncio.gather(*(visit(client) for _ in range(6)))

    asyncio.run(trial())
    assert outcomes["answered"] > len(largest) / 2
    return dict(outcomes)

"""What the trials share as clients."""

import time

import aiohttp


def session(url, connections=0):
    connector = aiohttp.TCPConnector(limit=connections, keepalive_timeout=5)
    return aiohttp.ClientSession(url, connector=connector, timeout=aiohttp.ClientTimeout(total=90))


async def validate(client, cases):
    """One request: a single key, or a batch."""
    if len(cases) == 1:
        path, request = "/v1/keys/validate", {"key": cases[0][0]}
    else:
        path, request = "/v1/keys/validate-batch", {"keys": [key for key, _ in cases]}
    async with client.post(path, json={"params": "ctidh-512", **request}) as reply:
        assert reply.status == 200, await reply.text()
        answer = await reply.json()
    verdicts = [(verdict["valid"], verdict.get("reason")) for verdict in answer.get("results", [answer])]
    assert verdicts == [(reason is None, reason) for _, reason in cases]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)

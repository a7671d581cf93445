"""Many keys at once, and far more than can be served."""

import asyncio
import json
import random
import resource
import time
from collections import Counter

import pytest
from clients import session, validate, wait_until

from peers.service import serving


def test_a_million_mixed_keys_each_get_their_own_verdict(keys):
    rng = random.Random(1)
    sizes = [1] * 500_000 + [size for size in range(2, 199) for _ in range(26)]
    rng.shuffle(sizes)

    async def trial(url):
        async def send(client, sizes):
            for size in sizes:
                await validate(client, rng.choices(keys, k=size))

        async with session(url) as client:
            shared = iter(sizes)
            await asyncio.gather(*(send(client, shared) for _ in range(64)))

    with serving("--log-requests", "refused") as service:
        asyncio.run(trial(service.url))
        fill = service.metric("pass_keys_total") / service.metric("pass_lanes_total")
    assert sum(sizes) >= 1_000_000
    print(
        f"{sum(sizes):,} keys in {len(sizes):,} requests, none wrong; single keys filled {fill:.0%} of lanes"
    )


@pytest.mark.parametrize("beside", ["nothing", "counts and large bodies"])
def test_ten_times_too_much_for_a_minute(keys, beside):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    valid = [case for case in keys if case[1] is None]
    batch = json.dumps({"params": "ctidh-512", "keys": [key for key, _ in valid * 8]}).encode()
    hogs = [("/v1/curves/count", b'{"curve": "P-521"}'), ("/v1/keys/validate-batch", batch.ljust(16 << 20))]
    outcomes, memory = Counter(), []

    async def post(client, path, body):
        async with client.post(path, data=body) as reply:
            text = await reply.read()
        if reply.status == 200:
            assert path.endswith("count") or text.startswith(b'{"valid_count":%d,' % (8 * len(valid)))
            outcomes["answered"] += 1
        else:
            code = json.loads(text)["code"]
            assert (reply.status, code, reply.headers.get("Retry-After")) in [
                (503, "overloaded", "1"),
                (503, "deadline_exceeded", None),
            ]
            outcomes[code] += 1

    async def trial(service):
        async with session(service.url) as client, asyncio.TaskGroup() as tasks:
            started = time.monotonic()
            await asyncio.gather(*(post(client, "/v1/keys/validate-batch", batch) for _ in range(60)))
            rate = 10 * outcomes.pop("answered") / (time.monotonic() - started)

            # Requests go out on schedule, whatever became of the earlier ones.
            started, sent = time.monotonic(), 0
            while (elapsed := time.monotonic() - started) < 60:
                for _ in range(sent, sent := int(rate * elapsed)):
                    tasks.create_task(post(client, "/v1/keys/validate-batch", batch))
                if elapsed >= len(memory) / 2:
                    memory.append(service.megabytes())
                    for path, body in hogs * (beside != "nothing"):
                        tasks.create_task(post(client, path, body))
                await asyncio.sleep(0.005)

            started = time.monotonic()
            await validate(client, valid[:1])
            single = time.monotonic() - started
            while await asyncio.to_thread(service.metric, 'queue_depth{queue="batches"}') > 0:
                await asyncio.sleep(0.02)
            await validate(client, valid * 8)
            return rate, single, time.monotonic() - started

    with serving() as service:
        rate, single, recovery = asyncio.run(trial(service))
        wait_until(lambda: service.metric("buffered_bytes") == 0)
        peak = service.megabytes("VmHWM")
    third = len(memory) // 3
    thirds = [max(memory[start : start + third]) for start in (0, third, 2 * third)]
    print(f"Beside {beside}: {rate:.0f} batches a second offered; {dict(outcomes)}")
    print(f"Memory by thirds {[round(most) for most in thirds]} MB, peak {peak:.0f} MB")
    print(f"At the end a key took {single * 1e3:.0f} ms, and the batches' queue emptied in {recovery:.1f} s")
    assert outcomes["answered"] > 0 and outcomes["overloaded"] > outcomes["answered"]
    assert peak < 300 and thirds[2] < 1.25 * thirds[1]

"""The shipped proxy configuration, for real."""

import asyncio
import json
import random
import time

from clients import session, validate, wait_until
from fleet import HOSTS, fleet
from yarl import URL

CURVES = 'queue_depth{queue="curves"}'
ENDLESS = {"curve": "P-256", "method": "schoof"}
PATIENT = ["--deadline-seconds", "86400"]


def test_no_validation_fails_while_replicas_are_killed_and_restarted(keys, tmp_path):
    rng, sent = random.Random(2), 0

    def disturb(running):
        for stop, status in [("kill", -9)] * 3 + [("terminate", 0)]:
            for host in HOSTS:
                replica = running.replicas[host]
                wait_until(lambda replica=replica: replica.metric("pass_keys_total") > 1000)
                getattr(replica.process, stop)()
                assert replica.process.wait(30) == status
                time.sleep(1)
                running.start(host)

    async def trial(running):
        async def send(client):
            nonlocal sent
            while not trouble.done():
                await validate(client, rng.choices(keys, k=rng.choice([1] * 30 + [100, 1000])))
                sent += 1

        trouble = asyncio.create_task(asyncio.to_thread(disturb, running))
        async with session(running.url) as client:
            await asyncio.gather(trouble, *(send(client) for _ in range(32)))

    with fleet(tmp_path) as running:
        asyncio.run(trial(running))
    print(f"{sent:,} requests through six kills and a rolling restart, none failed")


def test_a_body_too_large_to_keep_passes_a_dead_replica_and_none_alive_is_a_problem(keys, tmp_path):
    async def trial(running):
        async with session(running.url) as client:
            running.replicas[HOSTS[0]].process.kill()
            for _ in range(8):
                await validate(client, keys * 32)
            async with client.post("/v1/keys/validate", data=b" " * (17 << 20)) as reply:
                assert (await reply.json())["code"] == "body_too_large"
            running.replicas[HOSTS[1]].process.kill()
            async with client.get("/v1/info") as reply:
                assert (reply.status, (await reply.json())["code"]) == (502, "bad_gateway")

    with fleet(tmp_path) as running:
        asyncio.run(trial(running))


def test_events_are_not_held_back_and_work_stops_when_its_client_leaves(tmp_path):
    async def trial(running):
        async with session(running.url) as client:
            reply = await client.post(
                "/v1/curves/count", json=ENDLESS, headers={"Accept": "text/event-stream"}
            )
            while b'"step"' not in await reply.content.readline():
                pass
            silent = asyncio.create_task(client.post("/v1/curves/count", json=ENDLESS))
            await asyncio.to_thread(wait_until, lambda: running.metric(CURVES) == 2)
            reply.close()
            silent.cancel()

    with fleet(tmp_path, *PATIENT) as running:
        asyncio.run(trial(running))
        wait_until(lambda: running.metric(CURVES) == 0)


def test_the_metrics_are_hidden_and_a_client_cannot_name_its_own_address(tmp_path):
    async def trial(running):
        async with session(running.url) as client:
            for path in ["/metrics", "/metrics?a", "/%6detrics", "/v1/../metrics"]:
                async with client.get(URL(path, encoded=True)) as reply:
                    assert reply.status == 404, path
            statuses = []
            for number in range(40):
                claim = {"X-Forwarded-For": f"192.0.2.{number}"}
                async with client.post(
                    "/v1/curves/count", data=json.dumps({"curve": "P-192"}), headers=claim
                ) as reply:
                    statuses.append(reply.status)
            assert statuses.count(429) > 30

    with fleet(tmp_path, "--rate-limit", "0.01", "--trusted-proxies", "127.0.0.0/8") as running:
        asyncio.run(trial(running))

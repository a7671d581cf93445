"""Our Dockerfile and compose file, on a real engine, in a network namespace made for the test."""

import asyncio
import json
import os
import random
import re
import subprocess
import tarfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

import base_images
import pytest
from clients import session, validate, wait_until
from engine import engine
from soak import soak_with_the_largest_requests

from peers.programs import ROOT, TOOLS

WORK = ROOT / "target/image"
URL = "http://127.0.0.1:8080"
UNHURRIED = {"ISOSCOPE_RATE_LIMIT": "100000"}


def compose(docker, *arguments, **variables):
    return docker.run(TOOLS / "docker-compose", "--env-file", os.devnull, *arguments, cwd=ROOT, env=variables)


@pytest.fixture(scope="module")
def docker():
    if os.geteuid() != 0:
        pytest.skip("Docker was not tried: its engine and a network namespace need root")
    WORK.mkdir(exist_ok=True)
    base_images.prepare(WORK)
    with engine(WORK) as running:
        base_images.load(running, WORK)
        compose(running, "build")
        yield running


@contextmanager
def up(docker, *flags, **variables):
    """Gives the replicas' containers."""
    try:
        compose(docker, "up", "--wait", *flags, **variables)
        yield compose(docker, "ps", "--quiet", "isoscope").split()
    finally:
        compose(docker, "down", "--timeout", "1")


def get(path, request=None, **headers):
    body = request and json.dumps(request).encode()
    try:
        with urllib.request.urlopen(urllib.request.Request(URL + path, body, headers), timeout=60) as reply:
            return reply.status, reply.read()
    except urllib.error.HTTPError as refusal:
        return refusal.code, refusal.read()


def validate_each(keys):
    async def send():
        async with session(URL) as client:
            for key in keys:
                await validate(client, [key])

    asyncio.run(send())


def test_compose_serves_the_app_and_validates_keys_and_hides_the_metrics(docker, keys):
    with up(docker) as replicas:
        assert len(replicas) == 2
        status, page = get("/")
        assert status == 200 and b'data-host="server"' in page
        assert get("/" + re.search(r"assets/[\w-]+\.js", page.decode())[0])[0] == 200
        validate_each(keys[::8])
        assert get("/metrics")[0] == 404
        assert docker.docker("top", replicas[0], "-o", "uid,pid").split()[2] == "65532"

        docker.docker("stop", "--time", "30", replicas[0])
        assert docker.inspect(replicas[0])["State"]["ExitCode"] == 0


def test_the_image_holds_only_the_program_and_its_licences(docker, tmp_path):
    docker.docker("save", "--output", tmp_path / "image.tar", "isoscope-isoscope")
    with tarfile.open(tmp_path / "image.tar") as image:
        (layer,) = json.load(image.extractfile("manifest.json"))[0]["Layers"]
        with tarfile.open(fileobj=image.extractfile(layer)) as archive:
            files = {file.name: file.size for file in archive}
    assert set(files) == {"isoscope", "LICENSE-APACHE", "LICENSE-MIT"}
    print(f"The image is {sum(files.values()) / 1e6:.0f} MB")


def test_tokens_are_asked_for_and_an_empty_list_opens_nothing(docker):
    token, request = os.urandom(16).hex(), {"curve": {"p": 617, "a": 347, "b": 76}}
    with up(docker, ISOSCOPE_TOKENS=token):
        assert get("/v1/curves/count", request)[0] == 401
        assert get("/v1/curves/count", request, Authorization="Bearer another")[0] == 401
        status, answer = get("/v1/curves/count", request, Authorization=f"Bearer {token}")
        assert (status, json.loads(answer)["order"]) == (200, "654")
    with pytest.raises(subprocess.CalledProcessError), up(docker, ISOSCOPE_TOKENS=""):
        pytest.fail("the service started")


def test_scaled_replicas_share_the_work_and_a_killed_one_loses_no_request(docker, keys):
    rng, sent = random.Random(31), 0

    def keys_seen(replica):
        address = f"http://{docker.inspect(replica)['Name'][1:]}:8080/metrics"
        metrics = compose(docker, "exec", "-T", "proxy", "wget", "-q", "-O", "-", address)
        return float(re.search(r"(?m)^isoscope_pass_keys_total (.*)", metrics)[1])

    def disturb(replicas):
        for replica in replicas:
            wait_until(lambda replica=replica: keys_seen(replica) > 50)
        docker.docker("kill", replicas[0])
        time.sleep(2)
        docker.docker("restart", replicas[1])
        time.sleep(2)

    async def trial(replicas):
        async def send(client):
            nonlocal sent
            while not trouble.done() and sent < 200_000:
                await validate(client, rng.choices(keys, k=rng.choice([1] * 30 + [100])))
                sent += 1

        trouble = asyncio.create_task(asyncio.to_thread(disturb, replicas))
        async with session(URL) as client:
            await asyncio.gather(trouble, *(send(client) for _ in range(8)))

    with up(docker, "--scale", "isoscope=3", **UNHURRIED) as replicas:
        assert len(replicas) == 3
        asyncio.run(trial(replicas))
    print(f"{sent:,} requests through a kill and a restart, none failed")


def test_the_largest_requests_fit_the_memory_limit(docker):
    with up(docker, "--scale", "isoscope=1", **UNHURRIED) as [replica]:
        # An engine that cannot enforce the limit drops it.
        assert docker.inspect(replica)["HostConfig"]["Memory"] == 512 << 20
        outcomes = soak_with_the_largest_requests(URL)
        after = docker.inspect(replica)
    print(f"The largest requests in 512 MiB: {outcomes}")
    assert (after["RestartCount"], after["State"]["Running"], after["State"]["OOMKilled"]) == (0, True, False)

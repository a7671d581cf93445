"""Memory is given back, work is charged as it is used, and counts give way to our own work alone."""

import asyncio
import json
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections import Counter

from clients import session, wait_until
from corners import CORNERS
from soak import soak_with_the_largest_requests

from peers.programs import ROOT
from peers.service import serving


def posts():
    paths = json.loads((ROOT / "docs/openapi.json").read_text())["paths"]
    return {path: item["post"] for path, item in paths.items() if "post" in item}


def status_of(service, path, request):
    try:
        return urllib.request.urlopen(service.url + path, json.dumps(request).encode(), timeout=90).status
    except urllib.error.HTTPError as refusal:
        return refusal.status


def soak_requests(keys):
    """Every route's example, and then ten times the size that the other trials give each."""
    examples = [
        (path, post["requestBody"]["content"]["application/json"]["example"])
        for path, post in posts().items()
    ]
    batch = {"params": "ctidh-512", "keys": [key for key, _ in keys * 40][:10_000]}
    large = {"p": "2^521 - 1", "a": -3, "b": 7}
    ladder = {
        "curve": large | {"model": "montgomery"},
        "x": 5,
        "scalar": "2^521 - 2",
        "trace": True,
        "explain": True,
    }
    return [
        *examples,
        ("/v1/keys/validate-batch", batch | {"certificate": True}),
        ("/v1/keys/validate-batch", batch | {"diagnose": True}),
        (
            "/v1/keys/validate",
            {"params": "crads-4096", "key": "0", "encoding": "integer", "certificate": True},
        ),
        ("/v1/curves/count", {"curve": "P-384"}),
        ("/v1/curves/count", {"curve": "P-521"}),
        ("/v1/curves/isogenous", {"curves": ["Curve448", "Ed448"]}),
        ("/v1/curves/neighbors", {"curve": large, "degree": 401}),
        ("/v1/volcano", {"curve": {"p": "2^127 - 1", "a": 2, "b": 5}, "max_vertices": 20_000}),
        (
            "/v1/volcano/walk",
            {"curve": {"model": "montgomery", "p": "csidh-512", "a": 6}, "method": "sutherland-general"},
        ),
        ("/v1/ladder", ladder),
    ]


def test_a_mixed_soak_stays_under_400_mb_and_falls_below_100_when_idle(keys):
    requests = soak_requests(keys)
    outcomes = Counter()

    async def visit(client, start):
        for path, request in requests[start:] + requests[:start]:
            async with client.post(path, json=request) as reply:
                await reply.read()
            assert reply.status in (200, 503), path
            outcomes[reply.status] += 1

    async def trial(url):
        async with session(url) as client:
            await asyncio.gather(*(visit(client, start) for start in range(0, len(requests), 3)))

    with serving("--threads", "2", "--deadline-seconds", "80") as service:
        asyncio.run(trial(service.url))
        time.sleep(3)
        peak, idle = service.megabytes("VmHWM"), service.megabytes()
    print(f"Soak: {dict(outcomes)}; peak {peak:.0f} MB, idle {idle:.0f} MB")
    assert outcomes[200] > 9 * outcomes[503] and peak < 400 and idle < 100


def test_every_route_has_a_largest_request():
    assert {corner.path for corner in CORNERS if corner.largest} == set(posts())


def test_a_soak_of_the_largest_requests_stays_under_400_mb_and_falls_below_100_when_idle():
    with serving("--threads", "2") as service:
        outcomes = soak_with_the_largest_requests(service.url)
        wait_until(lambda: service.metric("working_bytes") == 0)
        time.sleep(3)
        peak, idle = service.megabytes("VmHWM"), service.megabytes()
    print(f"The largest requests: {outcomes}; peak {peak:.0f} MB, idle {idle:.0f} MB")
    assert peak < 400 and idle < 100


def test_a_curve_with_every_kernel_is_charged_what_it_costs():
    request = {"curve": {"p": "(2^127+77)^2+802^2", "a": 1, "b": 0}, "degree": 401}
    with serving("--rate-limit", "0.5", "--threads", "1") as service:
        statuses = [status_of(service, "/v1/curves/neighbors", request) for _ in range(3)]
    assert statuses == [200, 429, 429]


def test_a_count_gets_its_share_beside_other_programs():
    def share(service):
        before, started = service.processor_seconds(), time.monotonic()
        assert status_of(service, "/v1/curves/count", {"curve": "P-384"}) == 200
        return (service.processor_seconds() - before) / (time.monotonic() - started)

    with serving() as service:
        alone = share(service)
        busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
        try:
            beside = share(service)
        finally:
            for process in busy:
                process.kill()
                process.wait()
    print(f"Beside two busy processes a count gets {beside:.2f} processors, and {alone:.2f} alone")
    assert beside > alone / 4

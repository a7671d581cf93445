"""One key a request, from wrk on the same cores as the service."""

import json
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from peers.ctidh import Highctidh
from peers.programs import as_lines
from peers.service import Service, serving

from .keys import valid_keys
from .tables import duration, header, row
from .timing import on_one_core

ROUNDS = 5
COUNTS = 64


class Load(NamedTuple):
    rate: float
    p99: float
    lane_fill: float


def wrk(service: Service) -> Load:
    def lanes() -> list[float]:
        return [service.metric(f"pass_{name}_total") for name in ["keys", "lanes"]]

    with tempfile.NamedTemporaryFile("w") as file:
        file.write(as_lines(json.dumps({"params": "ctidh-512", "key": key.hex()}) for key in valid_keys(512)))
        file.flush()
        script, before = str(Path(__file__).with_name("keys.lua")), lanes()
        command = ["wrk", "-t1", "-c64", "-d4s", "-s", script, service.url, "--", file.name]
        rate, p99, errors = map(float, subprocess.check_output(command, text=True).splitlines()[-1].split())
    if errors:
        raise RuntimeError(f"{errors:.0f} requests got no verdict, or a wrong one")
    keys, offered = (after - earlier for after, earlier in zip(lanes(), before, strict=True))
    return Load(rate, p99, keys / offered)


@contextmanager
def counting(service: Service) -> Iterator[None]:
    """Fills the queue of curves with 521-bit counts."""

    def await_depth(depth: int) -> None:
        while service.metric('queue_depth{queue="curves"}') != depth:
            time.sleep(0.02)

    body = json.dumps({"curve": "P-521"})
    request = (
        f"POST /v1/curves/count HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    )
    with ExitStack() as clients:
        for _ in range(COUNTS):
            address = ("127.0.0.1", urlsplit(service.url).port)
            clients.enter_context(socket.create_connection(address)).sendall(request.encode())
        await_depth(COUNTS)
        yield
    await_depth(0)


def service() -> None:
    peer_rates, usual, busy = [], [], []
    with serving() as running:
        for _ in range(ROUNDS):
            with on_one_core():
                peer_rates.append(1 / Highctidh(512).seconds_per_key(valid_keys(512) * 4))
            usual.append(wrk(running))
            with counting(running):
                busy.append(wrk(running))
    header("64 connections", "Keys a second", "Over highctidh's one core", "p99", "Lanes filled", "Target")
    quiet, loaded = (Load(*map(statistics.median, zip(*runs, strict=True))) for runs in [usual, busy])
    for work, load, target in [
        ("One key a request", quiet, "12×"),
        (
            "The same, beside 64 counts of 521 bits",
            loaded,
            f"p99 within 5×; it is {loaded.p99 / quiet.p99:.1f}×",
        ),
    ]:
        ratio = f"**{load.rate / statistics.median(peer_rates):.1f}×**"
        row(work, f"{load.rate:,.0f}", ratio, duration(load.p99), f"{load.lane_fill:.0%}", target)

"""Key exchange, beside highctidh, CIRCL and the fastest X25519s. A time includes validating the peer."""

import os
import statistics
import subprocess
import time
from functools import partial
from unittest import mock

from peers.ctidh import Highctidh
from peers.programs import EXCHANGE, ROOT, backends, circl_exchanges, circl_keys

from .tables import duration, header, ratio, row
from .timing import Timer, compare, on_one_core

X25519_PEERS = ROOT / "target/peers/release/examples/x25519-peers"
GO_PROGRAM = ROOT / "target/c/go-time"
NODE_PROGRAM = ROOT / "tests/bench/exchange.js"
# Of one alone, and of one key against many.
FLOORS = {"avx512-ifma": ["2.5×", "5×"], "avx2": ["1.4×", "2×"], "portable": ["1.15×", ""]}
COLUMNS = ("Work", "Back end", "Isoscope", "Peer", "Its time", "Ratio (quartiles)", "Target")


def derive_seconds(params: str, backend: str, count: int, batch: int) -> float:
    return float(subprocess.check_output([EXCHANGE, "time", params, backend, str(count), str(batch)]))


def report(params: str, backend: str, count: int, batch: int, peer: str, theirs: Timer, floor: str) -> None:
    result = compare(partial(derive_seconds, params, backend, count, batch), theirs)
    work = f"`{params}`" + (", in a batch" if batch > 1 else "")
    row(work, f"`{backend}`", duration(result.ours), peer, duration(result.theirs), ratio(result), floor)


def actions() -> None:
    best, peer_key = backends()[0], circl_keys(1)[0]

    def circl() -> float:
        return statistics.mean(one.seconds for one in circl_exchanges([(peer_key, None)] * 4))

    header(*COLUMNS)
    with on_one_core():
        for bits, count in [(511, 8), (512, 8), (1024, 2), (2048, 1)]:
            theirs = partial(Highctidh(bits).seconds_per_exchange, count)
            report(f"ctidh-{bits}", best, count, 1, "highctidh", theirs, "2.5×")
            report(f"ctidh-{bits}", best, 8, 8, "highctidh", theirs, "5×")
        report("csidh-512", best, 4, 1, "CIRCL", circl, "1×")


def python_seconds(params: str, backend: str, count: int) -> list[float]:
    import isoscope

    with mock.patch.dict(os.environ, ISOSCOPE_BACKEND=backend, ISOSCOPE_THREADS="1"):
        exchange = isoscope.KeyExchange(params)
    own, peers = exchange.generate(), [exchange.public_key(exchange.generate())] * count
    started = time.perf_counter()
    alone = [exchange.derive(own, peer) for peer in peers[: count // 4]]
    middle = time.perf_counter()
    if exchange.derive_all(own, peers) != alone * 4:
        raise RuntimeError("the results differ")
    return [(middle - started) / len(alone), (time.perf_counter() - middle) / count]


def printed_seconds(*command: object) -> list[float]:
    return [float(seconds) for seconds in subprocess.check_output(list(map(str, command))).split()]


def exchange_interfaces() -> None:
    header("Set", "From", "Back end", "Alone", "Ratio", "Against many", "Ratio", "Floors")
    with on_one_core():
        for bits, count in [(512, 16), (1024, 8)]:
            params, theirs = f"ctidh-{bits}", partial(Highctidh(bits).seconds_per_exchange, count // 4)
            cases = [
                ("Python", name, partial(python_seconds, params, name, count))
                for name in backends()
                if name in FLOORS
            ]
            cases.append(("Go", backends()[0], partial(printed_seconds, GO_PROGRAM, params, count)))
            cases.append(("Node", "simd128", partial(printed_seconds, "node", NODE_PROGRAM, params)))
            for interface, backend, ours in cases:
                turns = [(ours(), theirs()) for _ in range(3)]
                cells = []
                for way in range(2):
                    cells.append(duration(statistics.median(own[way] for own, _ in turns)))
                    cells.append(f"**{statistics.median(other / own[way] for own, other in turns):.2f}×**")
                floors = ", ".join(filter(None, FLOORS.get(backend, ["0.5×"])))
                row(f"`{params}`", interface, f"`{backend}`", *cells, floors)


def x25519() -> None:
    def fastest() -> float:
        return min(map(float, subprocess.check_output([X25519_PEERS]).split()))

    def openssl() -> float:
        command = ["openssl", "speed", "-seconds", "1", "-mr", "ecdhx25519"]
        return 1 / float(
            subprocess.run(command, capture_output=True, text=True, check=True).stdout.split(":")[-2]
        )

    header(*COLUMNS)
    with on_one_core():
        report("x25519", backends()[0], 8000, 1, "aws-lc-rs or graviola", fastest, "1×")
        report("x25519", backends()[0], 32000, 64, "aws-lc-rs or graviola", fastest, "3×")
        if "avx2" in backends():
            report("x25519", "avx2", 32000, 1, "OpenSSL", openssl, "1×")

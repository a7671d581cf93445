"""Key exchange, beside highctidh, CIRCL and the fastest X25519s. A time includes validating the peer."""

import statistics
import subprocess
from functools import partial

from peers.ctidh import Highctidh
from peers.programs import EXCHANGE, ROOT, backends, circl_exchanges, circl_keys

from .tables import duration, header, ratio, row
from .timing import Timer, compare, on_one_core

X25519_PEERS = ROOT / "target/peers/release/examples/x25519-peers"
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
            report(f"ctidh-{bits}", best, count, 1, "highctidh", theirs, "1.5×")
            report(f"ctidh-{bits}", best, 8, 8, "highctidh", theirs, "3×")
        report("csidh-512", best, 4, 1, "CIRCL", circl, "1×")
        for backend in [name for name in backends()[1:] if name != "avx512f"]:
            report(
                "ctidh-512", backend, 4, 1, "highctidh", partial(Highctidh(512).seconds_per_exchange, 4), ""
            )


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

"""Running Isoscope, CIRCL and PARI/GP."""

import json
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
ISOSCOPE = ROOT / "target/release/isoscope"
CIRCL = ROOT / "target/circl"
EXCHANGE = ROOT / "target/release/examples/exchange"
FOLLOW = ROOT / "target/release/examples/follow"
SQISIGN = ROOT / "target/release/examples/sqisign"
TOOLS = ROOT / "target/tools/bin"


def as_lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def isoscope(*arguments: str, lines: Iterable[str] = (), env: Mapping[str, str] | None = None) -> list[Any]:
    """The program's JSON results. A "no" and an "undecided" are results; an error raises."""
    command = [str(ISOSCOPE), "--json", *arguments]
    run = subprocess.run(command, input=as_lines(lines), capture_output=True, text=True, env=env)
    if run.returncode not in (0, 1, 3):
        raise RuntimeError(f"{command} ended with {run.returncode}: {run.stderr}")
    return [json.loads(line) for line in run.stdout.splitlines()]


def backends() -> list[str]:
    """Those that this processor can run, fastest first."""
    return list(isoscope("info")[0]["backends"])


def prime(params: str) -> int:
    return next(int(entry["p"]) for entry in isoscope("params") if entry["name"] == params)


def circl_keys(count: int) -> list[bytes]:
    return [bytes.fromhex(key) for key in subprocess.check_output([CIRCL, str(count)], text=True).split()]


def circl_verdicts(keys: Iterable[bytes]) -> list[bool]:
    verdicts = subprocess.check_output([CIRCL], input=as_lines(key.hex() for key in keys), text=True)
    return [verdict == "true" for verdict in verdicts.split()]


class Exchanged(NamedTuple):
    private: bytes
    public: bytes
    shared: bytes
    seconds: float


def circl_exchanges(pairs: Iterable[tuple[bytes, bytes | None]]) -> list[Exchanged]:
    """With each peer's key, and a private key or else a fresh one."""
    lines = as_lines(f"{peer.hex()} {(private or b'').hex()}" for peer, private in pairs)
    rows = map(str.split, subprocess.check_output([CIRCL, "exchange"], input=lines, text=True).splitlines())
    return [Exchanged(bytes.fromhex(a), bytes.fromhex(b), bytes.fromhex(c), float(d)) for a, b, c, d in rows]


def gp(script: str, program: str = "gp") -> list[str]:
    """The lines that a script prints. GP goes on after an error, so any complaint raises."""
    run = subprocess.run(
        [program, "-qf", "-s", "1G"], input=script, capture_output=True, text=True, check=True
    )
    if run.stderr:
        raise RuntimeError(run.stderr)
    return run.stdout.splitlines()

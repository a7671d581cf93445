"""The crate sqisign-rs, and changes to its signatures."""

import random
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .programs import ROOT, as_lines

PROGRAM = ROOT / "target/peers/release/examples/sqisign-peer"
MODULE = ROOT / "target/peers/wasm32-unknown-unknown/release/sqisign_peer.wasm"


class ParameterSet(NamedTuple):
    name: str
    level: int
    p: int
    chain_length: int

    @property
    def part_length(self) -> int:
        return (self.p.bit_length() + 7) // 8

    @property
    def entry_length(self) -> int:
        return (self.chain_length + 9) // 8

    def element(self, real: int, imaginary: int = 0) -> bytes:
        return b"".join((part % self.p).to_bytes(self.part_length, "little") for part in (real, imaginary))


SETS = [
    ParameterSet("SQIsign_p324_3", 1, 3 * 2**324 - 1, 196),
    ParameterSet("SQIsign_p500_27", 3, 27 * 2**500 - 1, 302),
    ParameterSet("SQIsign_p664_17", 5, 17 * 2**664 - 1, 400),
]


@dataclass(frozen=True)
class Signed:
    public_key: bytes
    signature: bytes
    message: bytes

    def request(self) -> dict[str, str]:
        return {name: value.hex() for name, value in vars(self).items()}

    def line(self) -> str:
        return ",".join(self.request().values())


def sign(params: ParameterSet, count: int, seed: int) -> list[Signed]:
    output = subprocess.check_output([PROGRAM, "sign", str(params.level), str(count), str(seed)], text=True)
    return [Signed(*map(bytes.fromhex, line.split(","))) for line in output.splitlines()]


def fresh_questions(count: int, rng: random.Random) -> list[str]:
    """Lines of a key's seed, a signature's seed and a message."""
    return [
        ",".join(rng.randbytes(length).hex() for length in (48, 48, rng.randrange(300))) for _ in range(count)
    ]


def answer(params: ParameterSet, questions: Sequence[str]) -> tuple[list[str], list[float]]:
    """Lines of a private key and a signature, and the mean seconds of each."""
    output = subprocess.check_output(
        [PROGRAM, "answer", str(params.level)], input=as_lines(questions), text=True
    )
    *lines, seconds = output.split()
    return lines, [float(each) for each in seconds.split(",")]


def verify(params: ParameterSet, items: Sequence[Signed]) -> tuple[list[bool], float]:
    """The verdicts, and the mean seconds of one."""
    lines = as_lines(item.line() for item in items)
    output = subprocess.check_output([PROGRAM, "verify", str(params.level)], input=lines, text=True)
    *verdicts, seconds = output.split()
    return [verdict == "1" for verdict in verdicts], float(seconds)


def _spliced(data: bytes, start: int, part: bytes) -> bytes:
    return data[:start] + part + data[start + len(part) :]


def _flipped(data: bytes, rng: random.Random) -> bytes:
    index = rng.randrange(len(data))
    return _spliced(data, index, bytes([data[index] ^ 1 << rng.randrange(8)]))


def _special_coefficient(params: ParameterSet, old: bytes, rng: random.Random) -> bytes:
    real, imaginary = (
        int.from_bytes(old[at:][: params.part_length], "little") for at in (0, params.part_length)
    )
    unreduced = (real + params.p).to_bytes(params.part_length + 1, "little")[:-1]
    return rng.choice(
        [
            *(params.element(value) for value in (0, 2, -2, 6, -6)),
            params.element(-real, -imaginary),
            params.element(real, -imaginary),
            _spliced(old, 0, unreduced),
        ]
    )


def with_other_matrix(params: ParameterSet, item: Signed, rng: random.Random) -> Signed:
    """One that keeps the kernel or nearly so, and so often holds too."""
    start, length = 2 * params.part_length, params.entry_length
    entries = [
        int.from_bytes(item.signature[start + index * length :][:length], "little") for index in range(4)
    ]
    signs = [rng.choice([1, 1, -1]) for _ in range(2)]
    step = 2 ** (params.chain_length + rng.choice([1, 1, 1, 0, 0, -1, -2]))
    modulus = 2 ** (params.chain_length + rng.choice([2] * 15 + [3]))
    moved = [
        (signs[index % 2] * entry + step * rng.randrange(4)) % modulus for index, entry in enumerate(entries)
    ]
    matrix = b"".join(entry.to_bytes(length + 1, "little")[:length] for entry in moved)
    return replace(item, signature=_spliced(item.signature, start, matrix))


def changed(params: ParameterSet, item: Signed, other: Signed, rng: random.Random) -> Signed:
    key, signature = item.public_key, item.signature
    curve = 2 * params.part_length
    hint = bytes([rng.choice([0, 1, rng.randrange(256)])])
    cut = rng.choice([curve, curve + 4 * params.entry_length, len(signature) - 2])
    changes = [
        lambda: replace(item, signature=_flipped(signature, rng)),
        lambda: replace(item, public_key=_flipped(key, rng)),
        lambda: replace(item, message=item.message + b"\0"),
        lambda: replace(item, public_key=other.public_key),
        lambda: replace(item, public_key=key[:-1] + hint),
        lambda: replace(item, public_key=_special_coefficient(params, key[:curve], rng) + key[curve:]),
        lambda: replace(item, signature=_spliced(signature, len(signature) - rng.choice([1, 2]), hint)),
        lambda: replace(
            item, signature=_spliced(signature, 0, _special_coefficient(params, signature[:curve], rng))
        ),
        lambda: replace(item, signature=signature[:cut] + other.signature[cut:]),
        lambda: replace(item, signature=(signature + b"\0")[: len(signature) + rng.choice([-1, 1])]),
        lambda: with_other_matrix(params, item, rng),
    ]
    return rng.choices(changes, weights=[5, 2, 1, 1, 2, 1, 2, 1, 1, 1, 9])[0]()

"""Key exchange."""

import itertools
from collections.abc import Iterable, Sized
from dataclasses import dataclass
from typing import Any

from . import _native
from ._progress import Progress, callback
from ._validation import Key, written

# Enough to keep every lane of many cores busy, and few enough for progress to be seen.
_KEYS_AT_ONCE = 1024


@dataclass(frozen=True)
class Refused:
    """Stands in a batch for the result of a refused key. It is false, and is not `bytes`."""

    detail: str

    def __bool__(self) -> bool:
        return False


class KeyExchange:
    """Key exchange for a named set or "x25519", in constant time. A peer's key is always validated first.

    `encoding` is how others' keys are written. `strategy` is for the crads and csurf sets. Keys are `bytes`,
    which Python never wipes.

    >>> exchange = KeyExchange("ctidh-512")
    >>> alice, bob = exchange.generate(), exchange.generate()
    >>> exchange.derive(alice, exchange.public_key(bob)) == exchange.derive(bob, exchange.public_key(alice))
    True
    """

    __slots__ = ("_arguments", "_encoding", "_handle")

    def __init__(self, params: str, encoding: str = "montgomery-le", strategy: str | None = None) -> None:
        self._handle = _native.Exchange(params, encoding, strategy)
        self._arguments = params, encoding, strategy
        self._encoding = encoding

    def generate(self) -> bytes:
        """Generates a private key, from the system's random generator."""
        return self._handle.generate()

    def read_private_key(self, text: str) -> bytes:
        """A private key from the text of its file, such as `isoscope keygen` writes."""
        return self._handle.parse_private_key(text)

    def public_key(self, private_key: bytes) -> bytes:
        """The public key that belongs to a private key."""
        return self._handle.public_key(private_key)

    def derive(self, private_key: bytes, peer: Key, *, hashed: bool = True) -> bytes:
        """The shared key, hashed as in highctidh for Python. CIRCL, Go's highctidh and X25519 do not hash."""
        return self._handle.derive(private_key, written(peer, self._encoding), hashed)

    def blind(self, private_key: bytes, public_key: Key) -> bytes:
        """Blinds a public key: applies a private key's action to it, which gives another public key."""
        return self._handle.blind(private_key, written(public_key, self._encoding))

    def derive_all(
        self, private_key: bytes, peers: Iterable[Key], *, hashed: bool = True, progress: Progress = None
    ) -> list[bytes | Refused]:
        """The shared key with each peer of any iterable, in order, on all threads and lanes.

        `all()` tells whether no peer was refused.

        >>> exchange = KeyExchange("x25519")
        >>> alice, bob = exchange.generate(), exchange.generate()
        >>> [bool(shared) for shared in exchange.derive_all(alice, [exchange.public_key(bob), bytes(32)])]
        [True, False]
        """
        return self._act_on_all(private_key, peers, bool(hashed), progress)

    def blind_all(
        self, private_key: bytes, public_keys: Iterable[Key], *, progress: Progress = None
    ) -> list[bytes | Refused]:
        """Blinds each public key of any iterable, in order. A refused key gives a `Refused` in its place."""
        return self._act_on_all(private_key, public_keys, None, progress)

    def _act_on_all(
        self, private_key: bytes, keys: Iterable[Key], hashed: bool | None, progress: Progress
    ) -> list[bytes | Refused]:
        if isinstance(keys, bytes | bytearray | str):
            raise TypeError("give an iterable of keys; for one key, use derive or blind")
        self._handle.check_private_key(private_key)
        report = callback(progress)
        total = len(keys) if isinstance(keys, Sized) else None
        results: list[bytes | Refused] = []
        remaining = iter(keys)
        while chunk := [written(key, self._encoding) for key in itertools.islice(remaining, _KEYS_AT_ONCE)]:
            found = self._handle.act_on_all(private_key, chunk, hashed)
            results += (Refused(result) if isinstance(result, str) else result for result in found)
            if report:
                report(len(results), total)
        return results

    def __reduce__(self) -> tuple[Any, ...]:
        return KeyExchange, self._arguments

    def __repr__(self) -> str:
        return f"KeyExchange{self._arguments!r}"

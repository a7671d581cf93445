"""highctidh, in this process."""

import time
from collections.abc import Sequence

import highctidh


class Highctidh:
    def __init__(self, bits: int) -> None:
        self.params = f"ctidh-{bits}"
        self._library = highctidh.ctidh(bits)

    def fresh_keys(self, count: int) -> list[bytes]:
        return [bytes(self._library.generate_secret_key().derive_public_key()) for _ in range(count)]

    def is_valid(self, key: bytes) -> bool:
        try:
            return bool(self._library.validate(self._library.public_key.frombytes(key, validate=False)))
        except (highctidh.InvalidPublicKey, highctidh.DecodingError):
            return False

    def seconds_per_key(self, keys: Sequence[bytes]) -> float:
        """Validation alone: the keys are decoded before the clock starts."""
        decoded = [self._library.public_key.frombytes(key, validate=False) for key in keys]
        started = time.perf_counter()
        for key in decoded:
            self._library.validate(key)
        return (time.perf_counter() - started) / len(keys)

    def fresh_private_key(self) -> bytes:
        return bytes(self._library.generate_secret_key())

    def public_key(self, private: bytes) -> bytes:
        return bytes(self._library.private_key_from_bytes(private).derive_public_key())

    def derive(self, private: bytes, peer: bytes) -> bytes:
        library = self._library
        return bytes(library.dh(library.private_key_from_bytes(private), library.public_key_from_bytes(peer)))

    def seconds_per_exchange(self, count: int) -> float:
        """`dh` alone, which validates the peer's key once."""
        privates = [self._library.generate_secret_key() for _ in range(count)]
        peer = self._library.derive_public_key(privates[0])
        started = time.perf_counter()
        for private in privates:
            self._library.dh(private, peer)
        return (time.perf_counter() - started) / count

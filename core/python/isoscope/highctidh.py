"""The interface of the highctidh package, with the same keys and the same shared bytes.

>>> from isoscope import highctidh
>>> ctidh = highctidh.ctidh(512)
>>> alice, bob = ctidh.generate_secret_key(), ctidh.generate_secret_key()
>>> ctidh.dh(alice, bob.derive_public_key()) == ctidh.dh(bob, alice.derive_public_key())
True

It is unaudited, and the quantum security of the 511 and 512-bit sets is disputed.
The manual lists where it differs from highctidh.
"""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias, TypeVar

from . import _native
from ._errors import InputError
from ._validation import validate as _validate

__all__ = ["CSIDHError", "DecodingError", "InvalidFieldSize", "InvalidPublicKey", "LibraryNotFound", "ctidh"]

_Generator: TypeAlias = Callable[[memoryview, Any], object]
_K = TypeVar("_K", bound="_Key")
_SIZES = (511, 512, 1024, 2048)


class CSIDHError(Exception):
    """The group action refused a key."""


class DecodingError(Exception):
    """The bytes or the hex do not encode a key."""


class InvalidFieldSize(Exception):
    """The size is not 511, 512, 1024 or 2048, or a key is of another size."""


class InvalidPublicKey(Exception):
    """A public key is not valid."""


class LibraryNotFound(Exception):
    """Never raised here, since there is no library to look for."""


class _NotHex(DecodingError, ValueError):
    """Bad hex. highctidh raises DecodingError for a private key, and ValueError for a public one."""


def _from_hex(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError as cause:
        raise _NotHex(*cause.args) from None


@functools.cache
def _exchange(size: int) -> _native.Exchange:
    return _native.Exchange(f"ctidh-{size}", "montgomery-le", None)


def _require_valid(size: int, key: bytes, *, strict: bool) -> None:
    verdict = _validate(f"ctidh-{size}", key, strict=strict)
    if not verdict:
        raise InvalidPublicKey(verdict.detail)


class _Key(ctypes.Structure):
    """A buffer, as in highctidh, so that it can be overwritten in place."""

    _size: ClassVar[int]

    @classmethod
    def _from_bytes(cls: type[_K], data: bytes) -> _K:
        if not isinstance(data, bytes):
            raise DecodingError(f"a {cls.__name__} is read from bytes, not from {type(data).__name__}")
        if len(data) != ctypes.sizeof(cls):
            raise DecodingError(f"a {cls.__name__} has {ctypes.sizeof(cls)} bytes, not {len(data)}")
        return cls.from_buffer_copy(data)

    def _overwrite(self, data: bytes) -> None:
        memoryview(self).cast("B")[:] = data

    def __bytes__(self) -> bytes:
        return memoryview(self).tobytes()

    def __len__(self) -> int:
        return self._size

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._size, type(self).__name__, bytes(self))

    def __repr__(self) -> str:
        return f"<highctidh.ctidh({self._size}).{type(self).__name__}>"


def _restore(size: int, kind: str, data: bytes) -> Any:
    """Rebuilds a key from a pickle, which names this function."""
    return getattr(ctidh(size), kind)._from_bytes(data)


class _PublicKey(_Key):
    @classmethod
    def frombytes(cls, byt: bytes, validate: bool = True) -> _PublicKey:
        """Reads a public key from what `bytes(key)` gave.

        Validation refuses a key of all zeros, and the action validates a key even if `validate` is false.
        """
        key = cls._from_bytes(byt)
        if validate:
            _require_valid(cls._size, byt, strict=True)
        return key

    @classmethod
    def fromhex(cls, h: str) -> _PublicKey:
        """Reads a public key from the hex of its bytes, and validates it."""
        return cls.frombytes(_from_hex(h))


class _PrivateKey(_Key):
    @classmethod
    def frombytes(cls, byt: bytes) -> _PrivateKey:
        """Reads a private key from what `bytes(key)` gave. It must be within the set's bounds."""
        key = cls._from_bytes(byt)
        try:
            _exchange(cls._size).check_private_key(byt)
        except InputError as refusal:
            raise DecodingError(refusal.detail) from None
        return key

    @classmethod
    def fromhex(cls, h: str) -> _PrivateKey:
        """Reads a private key from the hex of its bytes."""
        return cls.frombytes(_from_hex(h))

    def derive_public_key(self) -> _PublicKey:
        """The public key that belongs to this private key."""
        return ctidh(self._size).derive_public_key(self)


@functools.cache
def _key_classes(size: int) -> tuple[type[_PrivateKey], type[_PublicKey]]:
    exchange = _exchange(size)
    exponents = [("e", ctypes.c_ubyte * exchange.private_key_length())]
    limbs = [("A", ctypes.c_uint64 * (exchange.public_key_length() // 8))]
    private = type("private_key", (_PrivateKey,), {"_size": size, "_fields_": exponents})
    public = type("public_key", (_PublicKey,), {"_size": size, "_fields_": limbs})
    return private, public


def _acting(action: Callable[..., bytes], *arguments: Any) -> bytes:
    try:
        return action(*arguments)
    except InputError as refusal:
        raise CSIDHError(refusal.detail) from None


class ctidh:
    """CTIDH for one size of field: 511, 512, 1024 or 2048."""

    def __init__(self, field_size: int) -> None:
        if field_size not in _SIZES:
            raise InvalidFieldSize(f"the sizes are 511, 512, 1024 and 2048, not {field_size!r}")
        self.field_size = int(field_size)
        self._exchange = _exchange(self.field_size)
        self.sk_size = self._exchange.private_key_length()
        self.pk_size = self._exchange.public_key_length()
        self.private_key, self.public_key = _key_classes(self.field_size)
        self.base = self.public_key()

    def _bytes(self, key: _Key, kind: type[_Key]) -> bytes:
        if isinstance(key, kind):
            return bytes(key)
        detail = f"expected a {kind.__name__} of ctidh({self.field_size}), not {type(key).__name__}"
        if isinstance(key, _Key) and key._size == self.field_size:
            raise TypeError(detail)
        raise InvalidFieldSize(f"{detail} of ctidh({key._size})" if isinstance(key, _Key) else detail)

    def private_key_from_bytes(self, h: bytes) -> _PrivateKey:
        """Reads a private key from what `bytes(key)` gave."""
        return self.private_key.frombytes(h)

    def public_key_from_bytes(self, h: bytes) -> _PublicKey:
        """Reads a public key from what `bytes(key)` gave, and validates it."""
        return self.public_key.frombytes(h)

    def private_key_from_hex(self, h: str) -> _PrivateKey:
        """Reads a private key from the hex of its bytes."""
        return self.private_key.fromhex(h)

    def public_key_from_hex(self, h: str) -> _PublicKey:
        """Reads a public key from the hex of its bytes, and validates it."""
        return self.public_key.fromhex(h)

    def validate(self, pk: _PublicKey) -> bool:
        """Returns True for a valid key, or raises `InvalidPublicKey`. As in highctidh, `base` passes."""
        _require_valid(self.field_size, self._bytes(pk, self.public_key), strict=False)
        return True

    def generate_secret_key(
        self, rng: _Generator | None = None, context: Any = None, rng_bytes: _Generator | None = None
    ) -> _PrivateKey:
        """Generates a private key from the system's generator, or from `rng(buffer, context)`.

        `rng` must fill the buffer. One stream gives the same key here and in highctidh. `rng_bytes` acts as
        `rng` does, which matches highctidh on a little-endian processor.
        """
        return self.generate_secret_key_inplace(self.private_key(), rng, context, rng_bytes)

    def generate_secret_key_inplace(
        self,
        sk: _PrivateKey,
        rng: _Generator | None = None,
        context: Any = None,
        rng_bytes: _Generator | None = None,
    ) -> _PrivateKey:
        """Generates a private key as `generate_secret_key` does, and writes it over `sk`."""
        self._bytes(sk, self.private_key)
        if rng is not None and rng_bytes is not None:
            raise ValueError("give rng or rng_bytes, and not both")
        fill = rng_bytes if rng is None else rng
        if fill is None:
            sk._overwrite(self._exchange.generate())
            return sk

        def stream(length: int) -> bytes:
            buffer = bytearray(length)
            fill(memoryview(buffer), ctypes.addressof(sk) if context is None else context)
            return bytes(buffer)

        sk._overwrite(self._exchange.generate_from(stream))
        return sk

    def derive_public_key(self, sk: _PrivateKey) -> _PublicKey:
        """The public key that belongs to the private key `sk`."""
        return self.public_key._from_bytes(
            _acting(self._exchange.public_key, self._bytes(sk, self.private_key))
        )

    def dh(
        self, sk: _PrivateKey, pk: _PublicKey, _hash: Callable[[bytes, int], bytes] | None = None
    ) -> bytes:
        """The shared key, hashed by SHAKE256 or `_hash(key, length)`. An invalid or zero `pk` is refused."""
        keys = self._bytes(sk, self.private_key), self._bytes(pk, self.public_key)
        shared = _acting(self._exchange.derive, *keys, _hash is None)
        return shared if _hash is None else _hash(shared, self.pk_size)

    def blind(self, blinding_factor_sk: _PrivateKey, pk: _PublicKey) -> _PublicKey:
        """Blinds `pk`: applies a private key's action to it, which gives another public key."""
        keys = self._bytes(blinding_factor_sk, self.private_key), self._bytes(pk, self.public_key)
        return self.public_key._from_bytes(_acting(self._exchange.blind, *keys))

    def blind_dh(self, blind_sk: _PrivateKey, sk: _PrivateKey, pk: _PublicKey) -> _PublicKey:
        """Applies the actions of both private keys to `pk`, and does not hash the result."""
        return self.blind(blind_sk, self.blind(sk, pk))

    def csidh(self, pk0: _PublicKey, pk1: _PublicKey, sk: _PrivateKey) -> bool:
        """Writes `blind(sk, pk1)` over `pk0`."""
        self._bytes(pk0, self.public_key)
        pk0._overwrite(bytes(self.blind(sk, pk1)))
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return ctidh, (self.field_size,)

"""SQIsign 3.0, a candidate in NIST's process, and not yet a standard. It is unaudited, and its signatures
are malleable.

Making keys and signing are not constant-time. Do neither where another can measure the time, the cache or the
power: on a shared machine, or in a service that signs on request.

Without `params`, `generate` makes a key of a research variant, which no other program reads.

>>> from isoscope import sqisign
>>> private_key = sqisign.generate(params="SQIsign_p324_3")
>>> signature = sqisign.sign(private_key, b"Hello")
>>> sqisign.verify(sqisign.public_key(private_key), signature, b"Hello").valid
True
"""

import io
import itertools
import json
import shutil
import tempfile
from collections.abc import Iterable, Sized
from dataclasses import dataclass
from typing import IO, cast

from . import _answers, _native
from ._progress import Progress, callback
from ._request import small
from ._validation import written

__all__ = [
    "SignatureVerdict",
    "generate",
    "generate_all",
    "public_key",
    "sign",
    "sign_all",
    "verify",
    "verify_all",
]

_AT_ONCE = 1024
_MAX_KEYS = 1 << 20
_BYTES_IN_MEMORY = 16 << 20


@dataclass(frozen=True)
class SignatureVerdict:
    """The answer for one signature. It is true if the signature is valid."""

    valid: bool
    reason: str | None
    detail: str | None
    level: int | None
    params: str | None = None
    """The set of SQIsign 3.0 that the key belongs to, if none was named."""

    def __bool__(self) -> bool:
        return self.valid


def generate(level: int | None = None, *, params: str | None = None) -> bytes:
    """A private key of SQIsign 3.0, for "SQIsign_p324_3", "SQIsign_p500_27" or "SQIsign_p664_17".

    Without `params` it is one of the research variant, of level 1, 3 or 5.
    """
    if params is not None and level is not None:
        raise TypeError("give params for SQIsign 3.0, or a level for the research variant, and not both")
    if isinstance(level, str):
        raise TypeError("name a set of SQIsign 3.0 as generate(params=...)")
    if params is not None:
        return generate_all(1, params=params)[0]
    return _native.SigningKey.generate(small("the level", 1 if level is None else level, 5)).secret()


def generate_all(count: int, *, params: str, progress: Progress = None) -> list[bytes]:
    """Generates `count` private keys of SQIsign 3.0, faster than one by one."""
    keys = _native.SigningKey.generate_all(params, small("the count", count, _MAX_KEYS), callback(progress))
    return [key.secret() for key in keys]


def public_key(private_key: bytes) -> bytes:
    """The public key that belongs to a private key. A damaged private key is refused."""
    return _key(private_key).public_key()


def sign(private_key: bytes, message: bytes | IO[bytes]) -> bytes:
    """A fresh signature in the key's scheme, which has been verified. A binary file is streamed."""
    key = _key(private_key)
    if isinstance(message, io.TextIOBase):
        raise TypeError("a file to sign must be opened in binary mode")
    if isinstance(message, bytes) or not hasattr(message, "seekable"):
        return key.sign(io.BytesIO(_message(cast(bytes, message))))
    if message.seekable():
        return key.sign(message)
    # A pipe cannot be read twice.
    with tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY) as copy:
        shutil.copyfileobj(message, copy)
        copy.seek(0)
        return key.sign(copy)


def sign_all(private_key: bytes, messages: Iterable[bytes], *, progress: Progress = None) -> list[bytes]:
    """Signs each message, in order, on all threads. With SQIsign 3.0, a batch fills the vector lanes."""
    if isinstance(messages, bytes | bytearray | str):
        raise TypeError("sign_all takes a list of messages; for one message, use sign")
    return _key(private_key).sign_all([_message(message) for message in messages], callback(progress))


def verify(
    public_key: bytes | str, signature: bytes | str, message: bytes, *, params: str | None = None
) -> SignatureVerdict:
    """Verifies a signature. A malformed key or signature is invalid, and raises no error.

    Without `params`, the public key decides the scheme.

    >>> verify(bytes(83), bytes(306), b"Hello", params="SQIsign_p324_3").reason
    'malformed_signature'
    """
    return verify_all([(public_key, signature, message)], params=params)[0]


def verify_all(
    items: Iterable[tuple[bytes | str, bytes | str, bytes]],
    *,
    params: str | None = None,
    progress: Progress = None,
) -> _answers.Verdicts[SignatureVerdict]:
    """Verifies each (public key, signature, message), in order. With SQIsign 3.0, a batch fills the lanes.

    `all()` tells whether every signature is valid.
    """
    report = callback(progress)
    total = len(items) if isinstance(items, Sized) else None
    verdicts: _answers.Verdicts[SignatureVerdict] = _answers.Verdicts()
    advance = report and (lambda done, _: report(len(verdicts) + done, total))
    remaining = (
        (written(key, "le"), written(signature, "le"), _message(message)) for key, signature, message in items
    )
    while True:
        chunk = list(itertools.islice(remaining, _AT_ONCE))
        answers = _native.verify_signatures(params, chunk, advance)
        verdicts += (_answers.read(SignatureVerdict, json.loads(answer)) for answer in answers)
        if len(chunk) < _AT_ONCE:
            return verdicts


def _key(private_key: bytes) -> _native.SigningKey:
    if isinstance(private_key, str):
        raise TypeError("a private key must be bytes; for hex, use bytes.fromhex")
    return _native.SigningKey(
        private_key if isinstance(private_key, bytes) else memoryview(private_key).tobytes()
    )


def _message(message: bytes) -> bytes:
    if isinstance(message, str):
        raise TypeError("a message must be bytes; encode the text first")
    return message if isinstance(message, bytes) else memoryview(message).tobytes()

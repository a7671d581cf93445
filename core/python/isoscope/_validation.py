"""Public keys and certificates."""

import functools
import itertools
import json
import operator
from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass, field
from typing import Any, SupportsIndex, TypeAlias

from . import _answers, _native
from ._progress import Progress, callback
from ._request import ask, encode, optional_integer

Key: TypeAlias = bytes | bytearray | memoryview | str | SupportsIndex
Params: TypeAlias = str | SupportsIndex | _native.Curve | Mapping[str, Any]

# Enough to keep every lane of many cores busy, and few enough to hold a stream's memory flat.
_KEYS_AT_ONCE = 4096


@dataclass(frozen=True)
class Verdict:
    """The answer for one key, and true if the key is valid.

    If a valid key is not `proven`, that is wrong with a chance of at most 2 ** error_log2. A certificate, an
    SSH key or a JWK also gives its `curve` and its `owner`. `audit` is the verdict on explicit parameters.
    """

    valid: bool
    reason: str | None
    detail: str | None
    warnings: tuple[str, ...]
    method: str
    proven: bool
    error_log2: int | None
    certificate: dict[str, Any] | None = field(hash=False)
    hint: str | None
    curve: str | None = None
    owner: str | None = None
    audit: str | None = None

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Verification:
    """True if a certificate proves its curve supersingular and, where `params` were given, the key `valid`.

    `verified` says only that the certificate proves its own claim, which may be that the curve is ordinary.
    """

    verified: bool
    supersingular: bool | None
    statement: str
    valid: bool | None = None
    detail: str | None = None

    def __bool__(self) -> bool:
        return self.supersingular is True and self.valid is not False


def params_field(params: str | SupportsIndex, key_model: str | None) -> Any:
    if not isinstance(params, str):
        return {"p": operator.index(params), "key_model": key_model}
    if key_model is not None:
        raise TypeError("a named set has its own key_model; give one only with a prime")
    return params


def _points_field(curve: _native.Curve | Mapping[str, Any], order: Any, cofactor: Any) -> Any:
    return {
        "curve": _native.Curve(curve),
        "subgroup_order": optional_integer("subgroup_order", order),
        "cofactor": optional_integer("cofactor", cofactor),
    }


def written(key: Key, encoding: str) -> bytes | str:
    if isinstance(key, bytes | str):
        return key
    if encoding == "integer" and isinstance(key, SupportsIndex):
        return hex(key)
    if isinstance(key, bytearray | memoryview) or hasattr(key, "__bytes__"):
        return bytes(key)
    raise TypeError(
        f'a key is bytes or text, or an int with encoding="integer"; this is {type(key).__name__}'
    )


# Nearly all the verdicts of a batch are the same few.
@functools.lru_cache(maxsize=64)
def _shared_verdict(text: str) -> Verdict:
    return _answers.read(Verdict, json.loads(text))


def validate_all(
    params: Params,
    keys: Iterable[Key],
    *,
    subgroup_order: SupportsIndex | None = None,
    cofactor: SupportsIndex | None = None,
    key_model: str | None = None,
    encoding: str = "montgomery-le",
    method: str = "auto",
    strict: bool = True,
    certificate: bool = False,
    diagnose: bool = False,
    progress: Progress = None,
) -> _answers.Verdicts[Verdict]:
    """Validates each key of any iterable, in order, several times as fast as one by one.

    The other arguments are those of `validate`. `all()` tells whether every key is valid.

    >>> [verdict.reason for verdict in validate_all("toy-419", [158, 1, 2], encoding="integer")]
    [None, 'ordinary', 'singular']
    """
    if isinstance(keys, bytes | bytearray | str):
        raise TypeError("keys must be an iterable of keys; for one key, use validate")
    options = {"strict": bool(strict), "certificate": bool(certificate), "diagnose": bool(diagnose)}
    if isinstance(params, _native.Curve | Mapping):
        named = _points_field(params, subgroup_order, cofactor) | {"key_model": key_model}
    elif subgroup_order is not None or cofactor is not None:
        raise TypeError("a subgroup_order or a cofactor needs a Curve as params")
    else:
        named = params_field(params, key_model)
    request = {"params": named, "keys": [], "encoding": encoding, "method": method}
    validator = _native.Validator(encode(request | options))
    read = _shared_verdict.__wrapped__ if certificate else _shared_verdict
    report = callback(progress)
    total = len(keys) if isinstance(keys, Sized) else None
    verdicts: _answers.Verdicts[Verdict] = _answers.Verdicts()
    advance = report and (lambda done, _: report(len(verdicts) + done, total))
    remaining = iter(keys)
    while chunk := [written(key, encoding) for key in itertools.islice(remaining, _KEYS_AT_ONCE)]:
        verdicts += map(read, validator.check(chunk, advance if len(chunk) > 1 else None))
        if report:
            report(len(verdicts), total)
    return verdicts


def validate(
    params: Params,
    key: Key,
    *,
    subgroup_order: SupportsIndex | None = None,
    cofactor: SupportsIndex | None = None,
    key_model: str | None = None,
    encoding: str = "montgomery-le",
    method: str = "auto",
    strict: bool = True,
    certificate: bool = False,
    diagnose: bool = False,
) -> Verdict:
    """Whether a public key belongs to a listed curve, a named set, "x25519", or a prime with its `key_model`.

    A `Curve` of your own needs its `subgroup_order`. With "auto", a certificate, an SSH key or a JWK names
    its own curve; no signature, chain or date is checked.

    A key is bytes, or text in hex, base64 or PEM. The default `encoding` is that of highctidh and CIRCL.
    The base curve, whose private key everyone knows, is invalid unless `strict` is false.
    `diagnose` says if the key is valid in another set or encoding.

    >>> validate("Ed25519", bytes(32)).reason
    'small_order'
    >>> validate("ctidh-512", bytes(64)).reason
    'base_curve'
    >>> validate("ctidh-512", b"\\1" + bytes(63)).reason
    'ordinary'
    """
    return validate_all(
        params,
        [key],
        subgroup_order=subgroup_order,
        cofactor=cofactor,
        key_model=key_model,
        encoding=encoding,
        method=method,
        strict=strict,
        certificate=certificate,
        diagnose=diagnose,
    )[0]


def verify_certificate(
    certificate: Mapping[str, Any],
    *,
    params: str | SupportsIndex | None = None,
    key: Key | None = None,
    key_model: str | None = None,
    encoding: str = "montgomery-le",
    strict: bool = True,
    progress: Progress = None,
) -> Verification:
    """Rechecks the certificate of a verdict or a curve, or one that `json.loads` has read.

    With `params` and `key`, which are as for `validate`, it says whether that very key is proven valid.

    >>> certificate = validate("toy-419", 158, encoding="integer", certificate=True).certificate
    >>> verify_certificate(certificate, params="toy-419", key=158, encoding="integer").valid
    True
    >>> verify_certificate(certificate, params="toy-419", key=6, encoding="integer").detail
    'the certificate is about another key'
    """
    if not isinstance(certificate, Mapping):
        raise TypeError("a certificate must be a dict; read its text with json.loads")
    if params is None and key_model is not None:
        raise TypeError("a key_model needs a prime as params")
    if encoding == "integer" and not isinstance(key, str | SupportsIndex | None):
        raise TypeError("a binary key cannot be read with the integer encoding; choose another encoding")
    request = {
        "certificate": certificate,
        "params": None if params is None else params_field(params, key_model),
        "key": None if key is None else written(key, encoding),
        "encoding": encoding,
        "strict": bool(strict),
    }
    return _answers.read(Verification, ask("/v1/certificates/verify", request, progress=progress))

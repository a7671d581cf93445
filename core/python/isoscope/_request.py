"""Requests to the core, in the JSON of the HTTP API."""

import json
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsFloat, SupportsIndex, TypeVar

from . import _native
from ._errors import InputError, Interrupted
from ._progress import Progress, callback

T = TypeVar("T")

# The members of a request that are hex. Any other would read the hex of bytes as a decimal integer.
_BINARY_MEMBERS = frozenset({"key", "keys", "public_key", "signature", "message"})


def plain(value: Any, member: str = "a request") -> Any:
    """The value of a request's `member`, in JSON's types. A member that is None is left out."""
    if hasattr(value, "_as_json"):
        return value._as_json()
    if isinstance(value, str | bool | float):
        return value
    if isinstance(value, bytes | bytearray | memoryview):
        if member not in _BINARY_MEMBERS:
            raise TypeError(f"{member} cannot be bytes; for an integer, use int.from_bytes")
        return value.hex()
    if isinstance(value, Mapping):
        prefix = "an integer " if value.get("encoding") == "integer" else ""
        return {name: plain(field, f"{prefix}{name}") for name, field in value.items() if field is not None}
    if isinstance(value, list | tuple):
        return [plain(item, member) for item in value]
    number = operator.index(value)
    # Python refuses to print a long integer in decimal.
    return number if number.bit_length() <= 64 else hex(number)


def encode(request: Mapping[str, Any]) -> str:
    return json.dumps(plain(request))


def integer(name: str, value: Any) -> int:
    """An argument that must be an integer. The core would also read text, such as a key's hex, as one."""
    if not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return operator.index(value)


def optional_integer(name: str, value: Any) -> int | None:
    return None if value is None else integer(name, value)


def listed(name: str, values: Iterable[T]) -> list[T]:
    """An argument that holds several numbers. Bytes and text are iterable too, and would pass for one."""
    if isinstance(values, bytes | bytearray | str):
        raise TypeError(f"{name} must be a list of numbers, not {type(values).__name__}")
    return list(values)


def small(name: str, value: Any, most: int) -> int:
    """Checks an argument that the core takes as a machine integer."""
    number = integer(name, value)
    if not 0 <= number <= most:
        raise InputError(
            "limit_exceeded" if number > 0 else "invalid_request", f"{name} must be from 0 to {most}"
        )
    return number


def time_limit(seconds: float | None) -> float | None:
    if seconds is None:
        return None
    if not isinstance(seconds, SupportsFloat | SupportsIndex):
        raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
    if not float(seconds) >= 0:
        raise InputError("invalid_request", "seconds must be 0 or more")
    # JSON has no infinity.
    return min(float(seconds), 1e15)


def ask(path: str, request: Mapping[str, Any] | None = None, *, progress: Progress = None) -> Any:
    """Any route of the HTTP API, answered in this process. The answer is its JSON, with integers as text.

    >>> curve = {"model": "montgomery", "p": 379, "a": 102}
    >>> ask("/v1/ladder", {"curve": curve, "x": 202, "scalar": 204})
    {'x': '1'}
    """
    return json.loads(_native.ask(path, encode(request or {}), callback(progress)))


def ask_stoppably(path: str, request: Mapping[str, Any], progress: Progress, read: Callable[[Any], T]) -> T:
    """Asks a route that has an answer even when it is stopped. Ctrl-C raises `Interrupted` with it."""
    try:
        return read(ask(path, request, progress=progress))
    except KeyboardInterrupt as interruption:
        if (answer := getattr(interruption, "_isoscope_answer", None)) is None:
            raise
        raise Interrupted(read(json.loads(answer))) from None

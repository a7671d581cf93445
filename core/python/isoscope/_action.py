"""The group action of any exponents."""

from collections.abc import Iterable
from typing import SupportsIndex

from ._progress import Progress
from ._request import ask, integer, listed, optional_integer
from ._validation import params_field


def act(
    params: str | SupportsIndex,
    exponents: Iterable[SupportsIndex],
    start: SupportsIndex | None = None,
    *,
    key_model: str | None = None,
    progress: Progress = None,
) -> int:
    """Applies the group action to the base curve, or to any valid `start`, and returns the coefficient A.

    `params` is a named set or a prime. Each prime factor of p + 1 below 4096 has an exponent, smallest
    prime first; 2 has one only if p is 7 mod 8. The running time reveals the exponents, so for private keys
    use `KeyExchange`.

    >>> act("toy-419", [2, 3, 4])
    404
    >>> act(419, [-2, -3, -4], start=404)
    0
    """
    request = {
        "params": params_field(params, key_model),
        "exponents": [integer("an exponent", exponent) for exponent in listed("exponents", exponents)],
        "from": optional_integer("start", start),
    }
    return int(ask("/v1/keys/act", request, progress=progress)["montgomery_a"])

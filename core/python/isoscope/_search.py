"""The first curve of a family whose order is as wanted."""

from dataclasses import dataclass
from functools import partial
from typing import Any, SupportsIndex

from . import _answers
from ._native import Curve, Field
from ._progress import Progress
from ._request import ask_stoppably, integer, optional_integer, time_limit


@dataclass(frozen=True)
class Search:
    """What `search` found, and true if it found a curve. `next` is the `start` to go on from.

    `finished` is false if it was stopped. `expected` is about how many values a search takes on average.
    """

    found: bool
    value: int | None
    curve: Curve | None
    order: int | None
    twist_order: int | None
    error_log2: int | None
    next: int
    finished: bool
    examined: int
    expected: int

    def __bool__(self) -> bool:
        return self.found

    def __str__(self) -> str:
        if self.found:
            return f"{self.curve} has {self.order} points"
        return f"none of {self.examined} curves qualifies; go on with start={self.next}"


def search(
    *,
    p: SupportsIndex,
    vary: str,
    model: str | None = None,
    a: Any = None,
    b: Any = None,
    d: Any = None,
    start: SupportsIndex = 1,
    step: SupportsIndex = 1,
    last: SupportsIndex | None = None,
    cofactor: SupportsIndex = 1,
    twist_cofactor: SupportsIndex | None = None,
    seconds: float | None = None,
    progress: Progress = None,
) -> Search:
    """Finds the first curve over F_p whose order is `cofactor` times a prime.

    With `twist_cofactor`, the twist's order must also be that cofactor times a prime.

    Leave out the coefficient that `vary` names. It runs from `start` in steps of `step`, up to and including
    `last`. Ctrl-C raises `Interrupted`, whose result says where to go on.

    >>> search(p=1019, a=-3, vary="b").curve
    Curve(p=1019, a=1016, b=15)
    """
    p = integer("p", p)
    field = Field(p)
    fixed = {name: field(value) for name, value in {"a": a, "b": b, "d": d}.items() if value is not None}
    request = {
        "curve": {"p": p, "model": model} | fixed,
        "vary": vary,
        "from": integer("start", start),
        "step": integer("step", step),
        "to": optional_integer("last", last),
        "cofactor": integer("cofactor", cofactor),
        "twist_cofactor": optional_integer("twist_cofactor", twist_cofactor),
        "seconds": time_limit(seconds),
    }
    return ask_stoppably("/v1/curves/search", request, progress, partial(_answers.read, Search))

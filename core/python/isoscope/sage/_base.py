"""What all of Sage's names share: the refusal of what is missing, the random state, and printing."""

import random
from collections.abc import Iterable
from typing import Any

RANDOM = random.Random()


class Unsupported(NotImplementedError, AttributeError):
    """Raised for something that Sage has and `isoscope.sage` does not."""

    def __init__(self, what: str) -> None:
        super().__init__(f"isoscope.sage does not have {what}")


def set_random_seed(seed: int | None = None) -> None:
    """Seeds every random choice, so that it repeats. The values differ from those that Sage draws."""
    RANDOM.seed(None if seed is None else int(seed))


def seed() -> int:
    return RANDOM.getrandbits(64)


def choose(name: str, value: Any, *known: Any) -> None:
    """Refuses an option, unless it has one of the values that change no result."""
    if value not in known:
        raise Unsupported(f"{name}={value!r}")


class Value:
    """An object whose missing methods say that they are missing here."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        raise Unsupported(f"{type(self).__name__}.{name}")


def polynomial_text(terms: Iterable[Any], variable: str) -> str:
    """The text of a polynomial, from its coefficients with the constant term first."""
    parts = []
    for power, text in enumerate(map(str, terms)):
        monomial = variable if power == 1 else f"{variable}^{power}"
        factor = {"1": "", "-1": "-"}.get(text, f"({text})*" if " " in text else f"{text}*")
        if text != "0":
            parts.append(factor + monomial if power else text)
    return " + ".join(reversed(parts)).replace("+ -", "- ") or "0"


class Factorization(Value, tuple[tuple[Any, int], ...]):
    """Pairs of a factor and its exponent, and a unit."""

    _unit: Any

    def __new__(cls, factors: Iterable[tuple[Any, int]], unit: Any = 1) -> "Factorization":
        self = super().__new__(cls, factors)
        self._unit = unit
        return self

    def unit(self) -> Any:
        return self._unit

    def value(self) -> Any:
        product = self._unit
        for factor, exponent in self:
            product = product * factor**exponent
        return product

    prod = expand = value

    def __repr__(self) -> str:
        if not self:
            return str(self._unit)
        is_alone = len(self) == 1 and self[0][1] == 1 and self._unit == 1
        texts = [(f"({own})" if " " in str(own) and not is_alone else own, power) for own, power in self]
        unit = [] if self._unit == 1 else ["-1" if isinstance(self._unit, int) else f"({self._unit})"]
        return " * ".join(unit + [f"{text}^{power}" if power > 1 else f"{text}" for text, power in texts])

"""Sage's global functions."""

import functools
import math
from collections.abc import Iterable
from typing import Any

import isoscope

from ._base import RANDOM, Unsupported, choose, seed
from ._elements import Element
from ._integers import Integer
from ._points import Point


def _value(value: Any) -> Any:
    return Integer(value) if isinstance(value, int) else value


def factor(n: Any, proof: Any = None) -> Any:
    return _value(n).factor()


def divisors(n: int) -> list[Integer]:
    return Integer(n).divisors()


def is_prime(n: int) -> bool:
    """Whether n is a prime, by the Baillie-PSW test. That is no proof, but no composite is known to pass."""
    return isoscope.is_prime(n)


is_pseudoprime = is_prime


def is_square(n: Any) -> bool:
    return bool(_value(n).is_square())


def next_prime(n: int, proof: Any = None) -> Integer:
    return Integer(isoscope.next_prime(n))


def random_prime(n: int, proof: Any = None, lbound: int = 2) -> Integer:
    return Integer(isoscope.random_prime(lbound, n, seed=seed()))


def randint(least: int, most: int) -> int:
    return RANDOM.randint(least, most)


def randrange(start: int, stop: int | None = None, step: int = 1) -> int:
    return RANDOM.randrange(start, stop, step)


def kronecker(x: int, y: int) -> Integer:
    return Integer(isoscope.kronecker(x, y))


def legendre_symbol(x: int, p: int) -> Integer:
    if p == 2 or not isoscope.is_prime(p):
        raise ValueError("p must be an odd prime")
    return kronecker(x, p)


def inverse_mod(a: int, m: int) -> Integer:
    return Integer(a).inverse_mod(m)


def gcd(a: Any, b: Any = None) -> Any:
    values = [*a] if b is None else [a, b]
    return functools.reduce(lambda first, second: first.gcd(second), map(_value, values or [0]))


def lcm(a: Any, b: Any = None) -> Integer:
    return Integer(math.lcm(*(a if b is None else (a, b))))


def prod(values: Iterable[Any]) -> Any:
    return math.prod(values, start=Integer(1))


def crt(a: Any, b: Any, m: Any = None, n: Any = None) -> Integer:
    """Solves congruences by the Chinese remainder theorem: two lists, or two residues and their moduli."""
    if (solution := isoscope.crt(a, b) if m is None else isoscope.crt([a, b], [m, n])) is None:
        raise ValueError("the congruences contradict each other")
    return Integer(solution)


CRT = crt


def discrete_log(
    a: Any, base: Any, ord: int | None = None, bounds: Any = None, operation: str = "*"
) -> Integer:
    """The discrete logarithm of an element, or with `operation="+"` of a point.

    With `bounds`, it is the least logarithm between the two.
    """
    if not isinstance(a, Element | Point) or operation != ("+" if isinstance(a, Point) else "*"):
        raise Unsupported('logarithms other than those of elements, and of points with operation="+"')
    if ord is None and bounds is None:
        return a.log(base)
    least, most = (0, None) if bounds is None else map(int, bounds)
    if least < 0 or (most is not None and most < least):
        raise ValueError("the bounds must rise from 0 or more")
    base = a.parent()(base)
    rest = a - least * base if isinstance(a, Point) else a / base**least
    try:
        found = rest.native.log(base.native, ord, bound=None if most is None else most - least + 1)
    except isoscope.Undecided as undecided:
        if undecided.result.reason != "beyond_bound":
            raise
        found = None
    if found is None or (most is not None and least + found > most):
        raise ValueError("there is no such logarithm")
    return Integer(least + found)


def discrete_log_rho(a: Any, base: Any, ord: int | None = None, operation: str = "*") -> Integer:
    """The discrete logarithm, by the method that `discrete_log` chooses. The order need not be a prime."""
    return discrete_log(a, base, ord, operation=operation)


def discrete_log_lambda(a: Any, base: Any, bounds: Any, operation: str = "*") -> Integer:
    return discrete_log(a, base, bounds=bounds, operation=operation)


class Proof:
    """Sage's switches for proofs. They can only be turned off, since a prime is tested and not proven."""

    def all(self, wanted: bool) -> None:
        choose("proof", wanted, False)

    arithmetic = all


proof = Proof()

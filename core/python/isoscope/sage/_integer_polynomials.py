"""Polynomials over the integers, as far as moduli, Frobenius and class polynomials need them."""

import itertools
from collections.abc import Iterable
from typing import Any

import isoscope

from ._base import Unsupported, Value, polynomial_text
from ._integers import ZZ, Integer


class IntegerPolynomial(Value):
    def __init__(self, terms: Iterable[int], name: str = "x") -> None:
        self._terms, self._name = [*map(Integer, terms)], name
        while self._terms and not self._terms[-1]:
            self._terms.pop()

    def _operand(self, other: Any) -> "list[Integer] | None":
        if isinstance(other, IntegerPolynomial) and other._name != self._name:
            raise Unsupported("polynomials in several variables")
        if isinstance(other, IntegerPolynomial):
            return other._terms
        return [Integer(other)] if isinstance(other, int) else None

    def __add__(self, other: Any) -> Any:
        if (terms := self._operand(other)) is None:
            return NotImplemented
        return IntegerPolynomial(map(sum, itertools.zip_longest(self._terms, terms, fillvalue=0)), self._name)

    def __mul__(self, other: Any) -> Any:
        if (terms := self._operand(other)) is None:
            return NotImplemented
        rows = ([0] * power + [own * term for own in self._terms] for power, term in enumerate(terms))
        return sum((IntegerPolynomial(row, self._name) for row in rows), IntegerPolynomial([], self._name))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __pow__(self, exponent: int) -> Any:
        if exponent < 0:
            raise Unsupported("quotients of polynomials over the integers")
        power = IntegerPolynomial([1], self._name)
        for _ in range(exponent):
            power = power * self
        return power

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | IntegerPolynomial) and not (self - other)._terms

    def __hash__(self) -> int:
        return hash(tuple(self._terms))

    def __call__(self, value: Any) -> Any:
        return sum((term * value**power for power, term in enumerate(self._terms)), value * 0)

    def __getitem__(self, power: int) -> Integer:
        return self._terms[power] if 0 <= power < len(self._terms) else Integer(0)

    def __iter__(self) -> Any:
        return iter(self._terms)

    def degree(self) -> Integer:
        return Integer(len(self._terms) - 1)

    def variable_name(self) -> str:
        return self._name

    def change_ring(self, field: Any) -> Any:
        return field[self._name](self._terms)

    def roots(self, ring: Any = None, multiplicities: bool = True) -> Any:
        if ring is None or ring is ZZ:
            raise Unsupported("roots in the integers; give a finite field")
        return self.change_ring(ring).roots(multiplicities=multiplicities)

    def __repr__(self) -> str:
        return polynomial_text(self._terms, self._name)

    def list(self) -> "Any":
        return self._terms.copy()


class IntegerPolynomialRing(Value):
    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, terms: Any) -> IntegerPolynomial:
        return IntegerPolynomial([terms] if isinstance(terms, int) else terms, self._name)

    def gen(self) -> IntegerPolynomial:
        return self([0, 1])

    def _first_ngens(self, count: int) -> tuple[IntegerPolynomial]:
        return (self.gen(),)


def var(name: str) -> IntegerPolynomial:
    """A variable to write a modulus in. There is no symbolic calculus."""
    if not name.isidentifier():
        raise Unsupported("several variables")
    return IntegerPolynomial([0, 1], name)


def hilbert_class_polynomial(D: int) -> IntegerPolynomial:
    """The Hilbert class polynomial, for a discriminant down to -500 or of a class number up to 3."""
    return IntegerPolynomial(isoscope.class_polynomial(D))


x = var("x")

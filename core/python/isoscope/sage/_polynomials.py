"""Sage's polynomials in one variable over a finite field, and their quotients."""

import functools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import isoscope

from ._base import Factorization, Unsupported, Value, polynomial_text
from ._elements import Element, element
from ._integer_polynomials import IntegerPolynomial, IntegerPolynomialRing
from ._integers import ZZ, Integer

if TYPE_CHECKING:
    from ._fields import Field


def PolynomialRing(base_ring: Any, name: Any = None, names: Any = None) -> Any:
    name = name or names or "x"
    (name, *others) = name.split(",") if isinstance(name, str) else name
    if others or not isinstance(name, str):
        raise Unsupported("polynomials in several variables")
    return IntegerPolynomialRing(name) if base_ring is ZZ else Ring(base_ring, name)


def polygen(ring: Any, name: str = "x") -> Any:
    return PolynomialRing(ring, name).gen()


class Ring(Value):
    def __init__(self, field: "Field", name: str) -> None:
        self._field, self._name = field, name

    def __call__(self, value: Any = 0) -> "Polynomial":
        field = self._field
        if isinstance(value, Polynomial) and value._ring._field is field:
            value = value.native
        elif isinstance(value, list | tuple | Polynomial | IntegerPolynomial):
            value = [field(term).native for term in value]
        elif isinstance(value, str) and self._name != "x":
            raise Unsupported("a polynomial from a text in another variable than x")
        elif not isinstance(value, str | isoscope.Polynomial):
            value = field(value).native
        return Polynomial(self, isoscope.Polynomial(field.native, value))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ring) and (self._field, self._name) == (other._field, other._name)

    def __hash__(self) -> int:
        return hash((self._field, self._name))

    def __repr__(self) -> str:
        return f"Univariate Polynomial Ring in {self._name} over {self._field}"

    def base_ring(self) -> "Field":
        return self._field

    def gen(self, n: int = 0) -> "Polynomial":
        return self.gens()[n]

    def gens(self) -> tuple["Polynomial"]:
        return (self([0, 1]),)

    def _first_ngens(self, count: int) -> tuple["Polynomial"]:
        return self.gens()

    def objgen(self) -> tuple["Ring", "Polynomial"]:
        return self, self.gen()

    def zero(self) -> "Polynomial":
        return self(0)

    def one(self) -> "Polynomial":
        return self(1)

    def random_element(self, degree: int, monic: bool = False) -> "Polynomial":
        leading = 1 if monic else next(filter(None, iter(self._field.random_element, None)))
        return self([*(self._field.random_element() for _ in range(degree)), leading])


def _operator(name: str) -> Callable[["Polynomial", Any], Any]:
    operation = getattr(isoscope.Polynomial, name)

    def method(self: "Polynomial", other: Any) -> Any:
        if (ring := self._common(other)) is None:
            return NotImplemented
        return Polynomial(ring, operation(ring(self).native, ring(other).native))

    return method


class Polynomial(Value):
    __slots__ = ("_ring", "native")

    def __init__(self, ring: Ring, native: isoscope.Polynomial) -> None:
        self._ring, self.native = ring, native

    def _common(self, other: Any) -> Ring | None:
        ring = self._ring
        if isinstance(other, Polynomial | IntegerPolynomial) and other.variable_name() != ring._name:
            raise Unsupported("polynomials in several variables")
        if isinstance(other, Polynomial | Element):
            field = other.base_ring() if isinstance(other, Polynomial) else other.parent()
            return ring if field is ring._field else Ring(ring._field._common(field), ring._name)
        return (
            ring if isinstance(other, int | IntegerPolynomial) or hasattr(other, "as_integer_ratio") else None
        )

    __add__ = __radd__ = _operator("__add__")
    __mul__ = __rmul__ = _operator("__mul__")
    __sub__, __rsub__ = _operator("__sub__"), _operator("__rsub__")
    __floordiv__, __mod__, gcd = _operator("__floordiv__"), _operator("__mod__"), _operator("gcd")

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, Polynomial):
            return RationalFunction(self, other)
        return NotImplemented if self._common(other) is None else self * (self._ring._field(1) / other)

    def __rtruediv__(self, other: Any) -> "RationalFunction":
        return RationalFunction(self * 0 + other, self)

    def __neg__(self) -> "Polynomial":
        return Polynomial(self._ring, -self.native)

    def __pow__(self, exponent: int, modulus: Any = None) -> "Polynomial":
        return Polynomial(
            self._ring, pow(self.native, exponent, None if modulus is None else self._ring(modulus).native)
        )

    def __eq__(self, other: object) -> bool:
        return self._common(other) is not None and not self - other

    def __hash__(self) -> int:
        return hash(self.native if self.degree() > 0 else self[0])

    def __bool__(self) -> bool:
        return bool(self.native)

    def __call__(self, value: Any) -> Any:
        field = self._ring._field
        if isinstance(value, int) or (type(value) is Element and value._parent is field):
            return element(field, self.native(field(value).native))
        return functools.reduce(lambda sum, term: sum * value + term, reversed(self.list()), value * field(0))

    def __getitem__(self, power: int) -> Element:
        return self._ring._field(0 if power < 0 else self.native.coefficient(power))

    def __iter__(self) -> Iterator[Element]:
        return (element(self._ring._field, term) for term in self.native.coefficients())

    def __repr__(self) -> str:
        return polynomial_text(self, self._ring._name)

    def _rank(self) -> Any:
        return [term._rank() for term in reversed(self.list())]

    def parent(self) -> Ring:
        return self._ring

    def base_ring(self) -> "Field":
        return self._ring._field

    def variable_name(self) -> str:
        return self._ring._name

    def degree(self) -> Integer:
        return Integer(self.native.degree())

    def coefficients(self, sparse: bool = True) -> Any:
        return [term for term in self if term or not sparse]

    def leading_coefficient(self) -> Element:
        return self[self.degree()]

    def constant_coefficient(self) -> Element:
        return self[0]

    def is_zero(self) -> bool:
        return not self

    def is_monic(self) -> bool:
        return self.leading_coefficient() == 1

    def monic(self) -> "Polynomial":
        return Polynomial(self._ring, self.native.monic())

    def derivative(self) -> "Polynomial":
        return Polynomial(self._ring, self.native.derivative())

    def quo_rem(self, other: Any) -> tuple["Polynomial", "Polynomial"]:
        quotient, remainder = divmod(self.native, self._ring(other).native)
        return Polynomial(self._ring, quotient), Polynomial(self._ring, remainder)

    def change_ring(self, target: Any) -> "Polynomial":
        embedding = self._ring._field._embedding_for(target)
        return Polynomial(Ring(embedding.codomain(), self._ring._name), embedding.native(self.native))

    def is_irreducible(self) -> bool:
        return self.native.is_irreducible()

    def factor(self) -> Factorization:
        if not self:
            raise ArithmeticError("0 has no factorization")
        factors = [(Polynomial(self._ring, factor), Integer(power)) for factor, power in self.native.factor()]
        factors.sort(key=lambda pair: (pair[0].native.degree(), pair[1], pair[0]._rank()))
        return Factorization(factors, self.leading_coefficient())

    def roots(self, ring: Any = None, multiplicities: bool = True) -> Any:
        if ring is not None:
            return self.change_ring(ring).roots(multiplicities=multiplicities)
        roots = [(element(self._ring._field, root), Integer(power)) for root, power in self.native.roots()]
        roots.sort(key=lambda pair: (pair[1], (-pair[0])._rank()))
        return roots if multiplicities else [root for root, _ in roots]

    def any_root(self, ring: Any = None) -> Any:
        if not (roots := self.roots(ring, multiplicities=False)):
            raise ValueError("the polynomial has no root in the field")
        return roots[0]

    def list(self) -> Any:
        return [*self]


def _bracketed(text: str) -> str:
    return f"({text})" if " " in text else text


class RationalFunction(Value):
    """A quotient of polynomials in lowest terms, which can be read and called. It has no arithmetic."""

    def __init__(self, numerator: Polynomial, denominator: Polynomial) -> None:
        common = numerator.gcd(denominator) * denominator.leading_coefficient()
        self._numerator: Polynomial = numerator // common
        self._denominator: Polynomial = denominator // common

    def numerator(self) -> Polynomial:
        return self._numerator

    def denominator(self) -> Polynomial:
        return self._denominator

    def __call__(self, x: Any, y: Any = None) -> Any:
        """The function's value at x. As one of an isogeny's maps, it also takes a y, which it ignores."""
        return self._numerator(x) / self._denominator(x)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, RationalFunction):
            return (self._numerator, self._denominator) == (other._numerator, other._denominator)
        return self._denominator == 1 and self._numerator == other

    def __hash__(self) -> int:
        return hash(self._numerator)

    def __repr__(self) -> str:
        if self._denominator == 1:
            return str(self._numerator)
        return f"{_bracketed(str(self._numerator))}/{_bracketed(str(self._denominator))}"


class OrdinateMap(Value):
    """An isogeny's map for y: y times one rational function of x, plus another."""

    def __init__(self, slope: RationalFunction, offset: RationalFunction) -> None:
        self.slope, self.offset = slope, offset

    def __call__(self, x: Any, y: Any) -> Any:
        return y * self.slope(x) + self.offset(x)

    def __repr__(self) -> str:
        return ("y" if self.slope == 1 else f"y*({self.slope})") + (
            "" if self.offset == 0 else f" + {self.offset}"
        )

"""Sage's isogenies and isomorphisms."""

import functools
import operator
from typing import TYPE_CHECKING, Any

import isoscope

from ._base import Unsupported, Value
from ._elements import Element, element
from ._integers import Integer
from ._points import Point
from ._polynomials import OrdinateMap, Polynomial, RationalFunction

if TYPE_CHECKING:
    from ._curves import Curve


class Isogeny(Value):
    def __init__(self, domain: "Curve", native: isoscope.Isogeny, codomain: "Curve | None" = None) -> None:
        self._domain, self.native = domain, native
        self._codomain = domain._beside(native.codomain()) if codomain is None else codomain

    def __call__(self, point: Any) -> Point:
        if isinstance(point, Point) and not self._domain._field._extends(point.base_ring()):
            return self.change_ring(point.base_ring())(point)
        return Point(self._codomain, self.native(self._domain(point).native))

    _eval = __call__

    def __mul__(self, first: Any) -> "Isogeny":
        if isinstance(first, int):
            first = self._domain.scalar_multiplication(first)
        if not isinstance(first, Isogeny):
            return NotImplemented
        if first._codomain != self._domain:
            raise TypeError(
                "the isogenies do not compose: the right one does not end where the left one starts"
            )
        return Isogeny(first._domain, self.native * first.native, self._codomain)

    def __rmul__(self, n: int) -> "Isogeny":
        return self._codomain.scalar_multiplication(n) * self

    def __neg__(self) -> "Isogeny":
        return Isogeny(self._domain, -self.native, self._codomain)

    def __add__(self, other: Any) -> Any:
        raise Unsupported("sums of isogenies")

    __sub__ = __add__

    def __invert__(self) -> "Isogeny":
        if self.degree() != 1:
            raise ZeroDivisionError("only an isomorphism has an inverse")
        return self.dual()

    inverse = __invert__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            return other != 0 and self == self._domain.scalar_multiplication(other)
        return isinstance(other, Isogeny) and self.native == other.native

    def __hash__(self) -> int:
        return hash(self.native)

    def __repr__(self) -> str:
        return f"Isogeny of degree {self.degree()} from {self._domain} to {self._codomain}"

    def domain(self) -> "Curve":
        return self._domain

    def codomain(self) -> "Curve":
        return self._codomain

    def degree(self) -> Integer:
        return Integer(self.native.degree())

    def dual(self) -> "Isogeny":
        return Isogeny(self._codomain, self.native.dual(), self._domain)

    def change_ring(self, target: Any) -> "Isogeny":
        native = self._domain._field._embedding_for(target).native(self.native)
        return Isogeny(self._domain.change_ring(target), native)

    def scaling_factor(self) -> Element:
        return element(self._domain._field, self.native.scaling_factor())

    def is_normalized(self) -> bool:
        return self.scaling_factor() == 1

    def is_separable(self) -> bool:
        return bool(self.scaling_factor())

    def kernel_polynomial(self) -> Polynomial:
        return self._domain._field["x"](self.native.kernel_polynomial())  # type: ignore[no-any-return]

    def x_rational_map(self) -> RationalFunction:
        return self.rational_maps()[0]

    def rational_maps(self) -> tuple[RationalFunction, OrdinateMap]:
        """The isogeny's rational maps for x and for y. Each is called with both x and y."""
        top, bottom, slope, offset, below = map(self._domain._field["x"], self.native.rational_maps())
        return RationalFunction(top, bottom), OrdinateMap(
            RationalFunction(slope, below), RationalFunction(offset, below)
        )

    def tuple(self) -> Any:
        """The u, r, s and t of an isomorphism."""
        return (*map(self._domain._field, self.native.change_of_variables()),)


class EllipticCurveHom_composite:
    def __new__(cls, E: "Curve", kernel: Any, codomain: Any = None, model: Any = None) -> Any:
        return E.isogeny(kernel, codomain=codomain, model=model)

    @staticmethod
    def from_factors(maps: Any, E: "Curve | None" = None) -> Isogeny:
        """The composition of `maps`, of which the first is applied first."""
        factors = [*([] if E is None else [E.identity_morphism()]), *maps]
        return functools.reduce(operator.mul, reversed(factors))  # type: ignore[no-any-return]

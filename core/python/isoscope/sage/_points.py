"""Sage's points of elliptic curves, and their group."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import isoscope

from ._base import Unsupported, Value, choose
from ._elements import Element, element
from ._integers import Integer, whole

if TYPE_CHECKING:
    from ._curves import Curve


class Point(Value):
    __slots__ = ("_curve", "_known_order", "native")

    def __init__(self, curve: "Curve", native: isoscope.Point) -> None:
        self._curve, self.native = curve, native
        self._known_order: int | None = None

    def _beside(self, other: Any) -> tuple["Curve", isoscope.Point, isoscope.Point]:
        """Both points, on the curve with the larger field."""
        curve = self._curve
        if type(other) is Point and other._curve is curve:
            return curve, self.native, other.native
        if type(other) is Point and not curve._field._extends(other._curve._field):
            curve = other._curve
        elif type(other) is not Point and other != 0:
            raise TypeError(f"{other!r} is no point")
        if type(other) is Point and self._curve.a_invariants() != other._curve.a_invariants():
            raise TypeError("the points are on different curves")
        return curve, curve(self).native, curve(other).native

    def __add__(self, other: Any) -> "Point":
        curve, first, second = self._beside(other)
        return Point(curve, first + second)

    __radd__ = __add__

    def __sub__(self, other: Any) -> "Point":
        curve, first, second = self._beside(other)
        return Point(curve, first - second)

    def __neg__(self) -> "Point":
        return Point(self._curve, -self.native)

    def __mul__(self, scalar: Any) -> "Point":
        return Point(self._curve, self.native * whole(scalar))

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        try:
            _, first, second = self._beside(other)
        except TypeError:
            return False
        return first == second

    def __lt__(self, other: "Point") -> bool:
        return (bool(self), *self) < (bool(other), *other)

    def __hash__(self) -> int:
        return hash(self.native)

    def __bool__(self) -> bool:
        return bool(self.native)

    def __iter__(self) -> Iterator[Element]:
        field = self._curve._field
        return iter((*self.xy(), field(1)) if self else (field(0), field(1), field(0)))

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __repr__(self) -> str:
        return "({} : {} : {})".format(*self)

    def curve(self) -> "Curve":
        return self._curve

    scheme = parent = curve

    def base_ring(self) -> Any:
        return self._curve._field

    def xy(self) -> tuple[Element, Element]:
        if not self.native:
            raise ZeroDivisionError("the point at infinity has no x and y")
        field, (x, y) = self._curve._field, self.native._weierstrass()
        return element(field, x), element(field, y)

    def x(self) -> Element:
        return self.xy()[0]

    def y(self) -> Element:
        return self.xy()[1]

    def is_zero(self) -> bool:
        return not self.native

    def order(self, algorithm: str | None = None) -> Integer:
        choose("algorithm", algorithm, None, "pari", "generic", "generic_small", "hybrid")
        self._known_order = self._known_order or self.native.order()
        return Integer(self._known_order)

    additive_order = order

    def has_order(self, n: int) -> bool:
        return n > 0 and not n * self and all(n // prime * self for prime in isoscope.factor(n))

    def set_order(self, value: int | None = None, *, multiple: int | None = None, check: bool = True) -> None:
        """Sets the point's order, or finds it from a `multiple`. Either is always checked."""
        if value is not None and multiple is not None:
            raise ValueError("give the order or a multiple of it, and not both")
        order = value or multiple
        if order is None or order < 1 or order * self or (value and not self.has_order(value)):
            raise ValueError("that is not the point's order, or no multiple of it")
        for prime in () if value else isoscope.factor(order):
            while order % prime == 0 and not order // prime * self:
                order //= prime
        self._known_order = order

    def change_ring(self, target: Any) -> "Point":
        curve = self._curve.change_ring(target)
        return Point(curve, curve.native.point(self._curve._field._embedding_for(target).native(self.native)))

    def division_points(self, m: int) -> list["Point"]:
        return sorted(Point(self._curve, point) for point in self.native.division_points(m))

    def is_divisible_by(self, m: int) -> bool:
        return bool(self.native.division_points(m))

    def weil_pairing(self, Q: "Point", n: int, algorithm: str | None = None) -> Element:
        choose("algorithm", algorithm, None, "pari", "sage")
        return element(self._curve._field, self.native.weil_pairing(Q.native, n))

    def _admit_embedding_degree(self, k: int, q: int | None) -> None:
        field = self._curve._field
        size = (field.order() if k == 1 else field.characteristic()) if q is None else q
        if size**k != field.order():
            raise Unsupported("a pairing whose q^k is not the order of the curve's field")

    def tate_pairing(self, Q: "Point", n: int, k: int, q: int | None = None) -> Element:
        self._admit_embedding_degree(k, q)
        return element(self._curve._field, self.native.tate_pairing(Q.native, n))

    def ate_pairing(self, Q: "Point", n: int, k: int, t: int, q: int | None = None) -> Element:
        self._admit_embedding_degree(k, q)
        choose("q", q, None, self._curve._field.characteristic())
        return element(self._curve._field, self.native.ate_pairing(Q.native, n, t))

    def log(self, base: Any) -> Any:
        """The discrete logarithm of this point to `base`, which is a point or a pair of points."""
        if isinstance(base, list | tuple):
            first, second = base
            pair = self.native.log_in_basis(first.native, second.native, _known_multiple(first, second))
            found: Any = pair and tuple(map(Integer, pair))
        else:
            found = self.native.log(base.native, base._known_order)
        if found is None:
            raise ValueError("the point is not in the subgroup of the base")
        return Integer(found) if isinstance(found, int) else found

    def discrete_log(self, Q: "Point") -> Any:
        return Q.log(self)


def _known_multiple(first: Point, second: Point) -> int | None:
    return first._known_order and second._known_order and Integer(first._known_order).lcm(second._known_order)


class Group(Value):
    """A curve's group of points, as `abelian_group` gives it: a basis, and its orders."""

    def __init__(self, curve: "Curve") -> None:
        self._curve = curve

    def gens(self) -> tuple[Point, ...]:
        return self._curve.gens()

    def gen(self, index: int) -> Point:
        return self.gens()[index]

    def generator_orders(self) -> tuple[Integer, ...]:
        return tuple(map(Integer, self._curve.native.invariants()))

    def invariants(self) -> tuple[Integer, ...]:
        return self.generator_orders()[::-1]

    def order(self) -> Integer:
        return self._curve.order()

    cardinality = order

    def exponent(self) -> Integer:
        return max(self.generator_orders(), default=Integer(1))

    def is_cyclic(self) -> bool:
        return len(self.generator_orders()) < 2

    def __repr__(self) -> str:
        factors = " + ".join(f"Z/{order}" for order in self.generator_orders())
        kind = f"Additive abelian group isomorphic to {factors}" if factors else "Trivial group"
        return f"{kind} embedded in Abelian group of points on {self._curve}"

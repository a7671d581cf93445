"""Sage's elements of finite fields."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import isoscope

from ._base import Unsupported, choose
from ._integers import Integer, whole

if TYPE_CHECKING:
    from ._fields import Field

# Below this order Sage holds an extension as tables, and sorts its elements in another way.
TABLE_ORDER = 1 << 16

_new = object.__new__


def element(parent: "Field", native: isoscope.Element) -> "Element":
    made = _new(Element)
    made._parent, made.native = parent, native
    return made


def _operator(name: str) -> Callable[["Element", Any], Any]:
    operation = getattr(isoscope.Element, name)

    def method(self: "Element", other: Any) -> Any:
        parent, own = self._parent, self.native
        if type(other) is Element:
            if other._parent is not parent:
                parent = parent._common(other._parent)
                own, other = parent(self).native, parent(other)
            other = other.native
        elif not isinstance(other, int) and not hasattr(type(other), "denominator"):
            return NotImplemented
        made = _new(Element)
        made._parent, made.native = parent, operation(own, other)
        return made

    return method


class Element:
    __slots__ = ("_parent", "native")
    _parent: "Field"
    native: isoscope.Element

    __add__ = __radd__ = _operator("__add__")
    __mul__ = __rmul__ = _operator("__mul__")
    __sub__, __rsub__ = _operator("__sub__"), _operator("__rsub__")
    __truediv__, __rtruediv__ = _operator("__truediv__"), _operator("__rtruediv__")

    def __neg__(self) -> "Element":
        return element(self._parent, -self.native)

    def __pow__(self, exponent: Any) -> "Element":
        return element(self._parent, self.native ** whole(exponent))

    def __invert__(self) -> "Element":
        return self**-1

    inverse = __invert__

    def __eq__(self, other: object) -> bool:
        if type(other) is not Element:
            return isinstance(other, int) and not self.native - other
        if other._parent is self._parent:
            return self.native == other.native
        try:
            return not self - other
        except TypeError:
            return False

    def __hash__(self) -> int:
        return hash(self.native)

    def _rank(self) -> Any:
        """What Sage sorts it by."""
        terms = self.native.coefficients()
        if self._parent._is_small:
            return terms[::-1]
        return max((power for power, term in enumerate(terms) if term), default=-1), terms

    def __lt__(self, other: Any) -> bool:
        return bool(self._rank() < self._parent(other)._rank())

    def __gt__(self, other: Any) -> bool:
        return self._parent(other) < self

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __bool__(self) -> bool:
        return bool(self.native)

    def __int__(self) -> int:
        return int(self.native)

    __index__ = __int__

    def __repr__(self) -> str:
        return str(self.polynomial() if self._parent._base else self.native)

    def __reduce__(self) -> tuple[Any, ...]:
        return element, (self._parent, self.native)

    def __getitem__(self, power: int) -> Any:
        return self.list()[power]

    def parent(self) -> "Field":
        return self._parent

    def is_zero(self) -> bool:
        return not self.native

    def is_one(self) -> bool:
        return self == 1

    def is_square(self) -> bool:
        return self.native.is_square()

    def sqrt(self, extend: bool | None = None, all: bool = False) -> Any:
        """A square root of the element. Over an extension, either root may be given, as in Sage."""
        root = self.native.sqrt()
        if root is None and (extend or (extend is None and not all and self._parent.is_prime_field())):
            raise Unsupported("square roots outside the field; this element is no square")
        if all:
            return (
                []
                if root is None
                else [element(self._parent, own) for own in [root, -root][: 1 + (root != -root)]]
            )
        if root is None:
            raise ValueError("the element is no square")
        return element(self._parent, root)

    square_root = sqrt

    def nth_root(self, n: int, extend: bool = False, all: bool = False) -> Any:
        """An n-th root of the element. As in Sage, it may be any root, and `all` lists them in any order."""
        choose("extend", extend, False)
        power = self.native if n > 0 else self.native**-1
        if all:
            return [element(self._parent, root) for root in power.nth_roots(abs(n))]
        if (root := power.nth_root(abs(n))) is None:
            raise ValueError("the element has no such root")
        return element(self._parent, root)

    def frobenius(self, k: int = 1) -> "Element":
        return element(self._parent, self.native.frobenius(k))

    pth_power = frobenius

    def pth_root(self, k: int = 1) -> "Element":
        return self.frobenius(-k)

    def conjugate(self) -> "Element":
        half, odd = divmod(self.native.field().degree(), 2)
        if odd:
            raise TypeError("only a field of an even degree has a conjugation")
        return self.frobenius(half)

    def _over_prime_field(self, what: str) -> "Field":
        if self._parent._base:
            raise Unsupported(f"{what} in an extension of an extension")
        return self._parent.prime_subfield()

    def norm(self) -> "Element":
        return self._over_prime_field("norms")(self.native.norm())

    def trace(self) -> "Element":
        return self._over_prime_field("traces")(self.native.trace())

    def minpoly(self, var: str = "x") -> Any:
        return self._over_prime_field("minimal polynomials")[var](self.native.minimal_polynomial())

    minimal_polynomial = minpoly

    def multiplicative_order(self) -> Integer:
        if not self:
            raise ArithmeticError("0 has no multiplicative order")
        return Integer(self.native.multiplicative_order())

    def log(self, base: Any = None, order: int | None = None, check: bool = False) -> Integer:
        """The discrete logarithm of the element to `base`. An `order` is always checked."""
        base = self._parent.multiplicative_generator() if base is None else self._parent(base)
        if (found := self.native.log(base.native, order)) is None:
            raise ValueError("the element is no power of the base")
        return Integer(found)

    def polynomial(self, name: str | None = None) -> Any:
        parent = self._parent
        ring = parent.base_ring()[name or parent.variable_name()]
        if parent._base:
            return ring(parent._embedding.coordinates(self.native, parent.gen().native))
        return ring(self.native.coefficients())

    def lift(self) -> Any:
        return Integer(self) if self._parent.is_prime_field() else self.polynomial()

    def to_integer(self) -> Integer:
        p = self._over_prime_field("integers for elements").characteristic()
        return Integer(sum(term * p**power for power, term in enumerate(self.native.coefficients())))

    def list(self) -> Any:
        polynomial = self.polynomial()
        return [polynomial[power] for power in range(self._parent.degree())]

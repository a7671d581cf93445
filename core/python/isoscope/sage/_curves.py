"""Sage's elliptic curves over finite fields."""

from collections.abc import Iterator
from typing import Any

import isoscope

from ._base import Unsupported, Value, choose, seed
from ._elements import Element
from ._fields import Field
from ._integer_polynomials import IntegerPolynomial
from ._integers import Integer
from ._isogenies import Isogeny
from ._points import Group, Point
from ._polynomials import Polynomial


def EllipticCurve(x: Any = None, y: Any = None, j: Any = None) -> "Curve":
    """An elliptic curve, from a field and two or five coefficients, from field elements, or from `j`."""
    field, values = (x, y) if isinstance(x, Field) else (None, x)
    if (values is None) == (j is None) or (field is None and y is not None) or isinstance(values, str):
        raise Unsupported("this form of EllipticCurve; give a finite field and coefficients, or j")
    values = [j] if values is None else [*values]
    for value in values if field is None else ():
        if isinstance(value, Element):
            field = value.parent()._common(field or value.parent())
    if field is None:
        raise Unsupported("curves over other fields than finite ones")
    natives = [field(value).native for value in values]
    if j is not None:
        natives = [*map(field.native, isoscope.Curve(field.native, j=natives[0]).ainvs())]
        # Sage's curve is the twist of PARI's by -1.
        natives[4] = -natives[4] if natives[3] else natives[4]
    try:
        return Curve(field, isoscope.Curve(field.native, natives))
    except isoscope.InputError as error:
        raise (ArithmeticError(error.detail) if error.code == "singular_curve" else error) from None


def EllipticCurve_from_j(j: Element) -> "Curve":
    return EllipticCurve(j=j)


def EllipticCurveIsogeny(
    E: "Curve", kernel: Any, codomain: Any = None, degree: Any = None, model: Any = None, check: bool = True
) -> Isogeny:
    return E.isogeny(kernel, codomain, degree, model, check)


class Curve(Value):
    def __init__(self, field: Field, native: isoscope.Curve) -> None:
        self._field, self.native = field, native
        self._generators: tuple[Point, ...] | None = None

    def _beside(self, native: isoscope.Curve) -> "Curve":
        return Curve(self._field, native)

    def __call__(self, *coordinates: Any, check: bool = True) -> Point:
        """Makes a point of the curve. The point is always checked, whatever `check` says."""
        if len(coordinates) == 1:
            (source,) = coordinates
            if type(source) is Point and (source._curve is self or source._curve == self):
                return source
            coordinates = (0, 1, 0) if isinstance(source, int) and not source else tuple(source)
        x, y, z = map(self._field, coordinates if len(coordinates) == 3 else (*coordinates, 1))
        if not z and not x and y:
            return Point(self, self.native.infinity())
        try:
            return Point(
                self, self.native.point(*(own.native if z == 1 else (own / z).native for own in (x, y)))
            )
        except (isoscope.InputError, ZeroDivisionError):
            raise TypeError(f"({x} : {y} : {z}) is not a point of {self}") from None

    point = __call__

    def __contains__(self, point: Any) -> bool:
        try:
            return self(point) is not None
        except TypeError:
            return False

    def __iter__(self) -> Iterator[Point]:
        return iter(self.points())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Curve) and self._field is other._field and self.native == other.native

    def __hash__(self) -> int:
        return hash(self.native)

    def __repr__(self) -> str:
        def term(a: Element, monomial: str) -> str:
            text = f"({a})".replace(" ", "") if " " in str(a) else str(a)
            return (
                ""
                if not a
                else " + " + (text if not monomial else monomial if a == 1 else f"{text}*{monomial}")
            )

        a1, a2, a3, a4, a6 = self.a_invariants()
        right = f"x^3{term(a2, 'x^2')}{term(a4, 'x')}{term(a6, '')}"
        return f"Elliptic Curve defined by y^2{term(a1, 'x*y')}{term(a3, 'y')} = {right} over {self._field}"

    def base_ring(self) -> Field:
        return self._field

    base_field = base_ring

    def parent(self) -> type:
        return Curve

    def a_invariants(self) -> tuple[Element, ...]:
        return tuple(map(self._field, self.native.ainvs()))

    ainvs = a_invariants

    def a1(self) -> Element:
        return self.a_invariants()[0]

    def a2(self) -> Element:
        return self.a_invariants()[1]

    def a3(self) -> Element:
        return self.a_invariants()[2]

    def a4(self) -> Element:
        return self.a_invariants()[3]

    def a6(self) -> Element:
        return self.a_invariants()[4]

    def discriminant(self) -> Element:
        return self._field(self.native.discriminant())

    def j_invariant(self) -> Element:
        return self._field(self.native.j_invariant())

    def zero(self) -> Point:
        return self(0)

    def is_on_curve(self, x: Any, y: Any) -> bool:
        return (x, y) in self

    def is_x_coord(self, x: Any) -> bool:
        return bool(self.native.lift_x(self._field(x).native))

    def lift_x(self, x: Any, all: bool = False, extend: bool = False) -> Any:
        if isinstance(x, Element) and not self._field._extends(x.parent()):
            return self.change_ring(x.parent()).lift_x(x, all, extend)
        points = [Point(self, point) for point in self.native.lift_x(self._field(x).native)]
        if not self._field._is_small:
            points.sort(key=Point.y)
        if not points and extend:
            raise Unsupported("points outside the curve's field; no point has that x")
        if not points and not all:
            raise ValueError(f"no point of the curve has the x {x}")
        return points if all else points[0]

    def random_point(self) -> Point:
        return Point(self, self.native.random_point(seed=seed()))

    random_element = random_point

    def points(self) -> list[Point]:
        return sorted([self(0), *(point for x in self._field for point in self.lift_x(x, all=True))])

    rational_points = points

    def cardinality(self, algorithm: str | None = None, extension_degree: int = 1) -> Integer:
        choose("algorithm", algorithm, None, "pari", "bsgs", "exhaustive", "subfield", "all")
        return Integer(
            self.native.order() if extension_degree == 1 else self.native.order_over(extension_degree)
        )

    order = cardinality

    def count_points(self, n: int = 1) -> Any:
        return self.order() if n == 1 else [self.order(extension_degree=degree + 1) for degree in range(n)]

    def has_order(self, value: int, num_checks: int = 8) -> bool:
        """Whether the curve has `value` points.

        True is wrong with a chance of at most 2^-128, whatever `num_checks` is.
        """
        return self.native.has_order(value)

    def set_order(self, value: int, *, check: bool = True, num_checks: int = 8) -> None:
        """Sets the curve's order. It is always checked, with an error of at most 2^-128."""
        self.native.set_order(value)

    def trace_of_frobenius(self) -> Integer:
        return Integer(self.native.trace())

    def frobenius_polynomial(self) -> IntegerPolynomial:
        return IntegerPolynomial([self._field.order(), -self.trace_of_frobenius(), 1])

    def frobenius_discriminant(self) -> Any:
        return self.trace_of_frobenius() ** 2 - 4 * self._field.order()

    def is_supersingular(self, proof: bool = True) -> bool:
        return self.native.is_supersingular()

    def is_ordinary(self, proof: bool = True) -> bool:
        return not self.native.is_supersingular()

    def is_isogenous(self, other: "Curve", field: None = None, proof: bool = True) -> bool:
        choose("field", field, None)
        return self.native.is_isogenous(other.native)

    def endomorphism_order(self) -> "Order":
        return Order(*map(Integer, self.native.endomorphism_ring()))

    def gens(self) -> tuple[Point, ...]:
        """A basis of the group of points. The second generator's order divides the first's."""
        if self._generators is None:
            self._generators = tuple(Point(self, point) for point in self.native.generators(seed=seed()))
        return self._generators

    def gen(self, index: int) -> Point:
        return self.gens()[index]

    def abelian_group(self) -> Group:
        return Group(self)

    def torsion_basis(self, n: int) -> tuple[Point, Point]:
        first, second = (Point(self, point) for point in self.native.torsion_basis(n, seed=seed()))
        first._known_order = second._known_order = n
        return first, second

    def division_polynomial(self, m: int, x: Any = None, two_torsion_multiplicity: int = 2) -> Any:
        choose("two_torsion_multiplicity", two_torsion_multiplicity, 0, 2, *[1] * (m % 2))
        if m < 1:
            raise Unsupported("division polynomials of an index below 1")
        native = self.native.division_polynomial(m)
        if m % 2 == two_torsion_multiplicity == 0:
            native //= self.native.division_polynomial(2)
        polynomial = self._field["x"](native)
        return polynomial if x is None else polynomial(x)

    def change_ring(self, target: Any) -> "Curve":
        embedding = self._field._embedding_for(target)
        return Curve(embedding.codomain(), embedding.native(self.native))

    base_extend = change_ring

    def change_weierstrass_model(self, *urst: Any) -> "Curve":
        values = (self._field(value).native for value in (urst[0] if len(urst) == 1 else urst))
        return self._beside(self.native.change_variables(*values).codomain())

    def _short(self, scale: int) -> "Curve":
        short = self._beside(self.native.convert("weierstrass").codomain())
        return short.change_weierstrass_model(self._field(1) / scale, 0, 0, 0)

    def short_weierstrass_model(self, complete_cube: bool = True) -> "Curve":
        choose("complete_cube", complete_cube, True)
        a1, a2, a3, _, _ = self.a_invariants()
        return self._short(6 if a1 * a1 + 4 * a2 else 2 if a1 or a2 or a3 else 1)

    def montgomery_model(self, twisted: bool = False, morphism: bool = False) -> Any:
        """A Montgomery form of the curve. Where there are several, it is the one that Sage takes."""
        choose("twisted", twisted, False)
        short = self.short_weierstrass_model()
        x = self._field["x"].gen()
        for root in (x**3 + short.a4() * x + short.a6()).roots(multiplicities=False):
            for slope in (x**2 - (3 * root**2 + short.a4())).roots(multiplicities=False):
                if slope.is_square():
                    curve = short.change_weierstrass_model(slope.sqrt(), root, 0, 0)
                    return (curve, self.isomorphism_to(curve)) if morphism else curve
        raise ValueError("the curve has no Montgomery form with B = 1")

    def quadratic_twist(self, D: Any = None) -> "Curve":
        if D is not None:
            return self._beside(self.native.twist(self._field(D).native))
        # The middle one has the opposite trace. With j = 1728, a twist by a non-square may be isomorphic.
        twists = self.twists()
        return twists[len(twists) // 2]

    def _higher_twist(self, j: int, D: Any) -> "Curve":
        if self.j_invariant() != j:
            raise ValueError(f"only a curve with the j-invariant {j} has such a twist")
        return EllipticCurve(self._field, [D * a for a in self._short(6).a_invariants()])

    def quartic_twist(self, D: Any) -> "Curve":
        return self._higher_twist(1728, D)

    def sextic_twist(self, D: Any) -> "Curve":
        return self._higher_twist(0, D)

    def twists(self) -> list["Curve"]:
        return [self._beside(twist) for twist in self.native.twists()]

    def isomorphisms(self, other: "Curve") -> list[Isogeny]:
        def rank(isomorphism: Isogeny) -> Any:
            own, opposite = isomorphism.tuple(), (-isomorphism).tuple()
            return own != (1, 0, 0, 0), opposite != (1, 0, 0, 0), min(own, opposite), own

        return sorted(
            (Isogeny(self, native, other) for native in self.native.isomorphisms(other.native)), key=rank
        )

    def automorphisms(self) -> list[Isogeny]:
        return self.isomorphisms(self)

    def is_isomorphic(self, other: "Curve", field: Any = None) -> bool:
        if field is not None:
            return self.change_ring(field).is_isomorphic(other.change_ring(field))
        return self._field is other._field and bool(self.native.isomorphisms(other.native))

    def isomorphism_to(self, other: "Curve") -> Isogeny:
        """The isomorphism to `other` that Sage takes, whose u is the first root of its polynomial."""
        if not (found := [Isogeny(self, native, other) for native in self.native.isomorphisms(other.native)]):
            raise ValueError("the curves are not isomorphic over their field")
        return min(found, key=lambda isomorphism: -isomorphism.scaling_factor())

    def identity_morphism(self) -> Isogeny:
        return self.scalar_multiplication(1)

    def scalar_multiplication(self, m: int) -> Isogeny:
        return Isogeny(self, self.native.multiplication(m), self)

    def frobenius_endomorphism(self) -> Isogeny:
        return Isogeny(self, self.native.frobenius(), self)

    def frobenius_isogeny(self, n: int = 1) -> Isogeny:
        return Isogeny(self, self.native.frobenius(n))

    def isogeny(
        self,
        kernel: Any,
        codomain: Any = None,
        degree: Any = None,
        model: Any = None,
        check: bool = True,
        algorithm: Any = None,
    ) -> Isogeny:
        """The isogeny with this kernel: a point, a list of points or a polynomial. It is always checked."""
        choose("algorithm", algorithm, None, "factored", "traditional")
        choose("model", model, None, *["short_weierstrass", "montgomery"] * (codomain is None))
        if kernel is None:
            raise Unsupported("an isogeny from its codomain and degree alone")
        if isinstance(kernel, Point):
            native: Any = self(kernel).native
        elif isinstance(kernel, Polynomial) or (kernel and not isinstance(kernel[0], Point)):
            native = self._field["x"](kernel).native
        else:
            native = [self(point).native for point in kernel or [0]]
        isogeny = Isogeny(self, self.native.isogeny(native))
        if degree not in (None, isogeny.degree()):
            raise ValueError(f"the kernel gives the degree {isogeny.degree()}")
        reached = isogeny.codomain()
        codomain = getattr(reached, f"{model}_model")() if model else codomain
        return isogeny if codomain in (None, reached) else reached.isomorphism_to(codomain) * isogeny

    def isogeny_codomain(self, kernel: Any) -> "Curve":
        return self.isogeny(kernel).codomain()

    def isogenies_prime_degree(self, l: Any) -> list[Isogeny]:  # noqa: E741
        """The isogenies of a prime degree `l`, or of a list of primes.

        Their order and their codomains' equations may differ from Sage's.
        """
        degrees = [l] if isinstance(l, int) else l
        return [Isogeny(self, native) for degree in degrees for native in self.native.isogenies(degree)]


class Order(Value):
    """An order of an imaginary quadratic field, as `endomorphism_order` gives it."""

    def __init__(self, discriminant: Integer, conductor: Integer) -> None:
        self._discriminant, self._conductor = discriminant, conductor

    def discriminant(self) -> Integer:
        return self._discriminant

    def conductor(self) -> Integer:
        return self._conductor

    def __repr__(self) -> str:
        return f"Order of discriminant {self._discriminant} and conductor {self._conductor}"

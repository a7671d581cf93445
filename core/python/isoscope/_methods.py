"""The native classes' methods that compute nothing: text, pickles, Sage's values and reports."""

import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar

from . import _answers, _sage
from ._errors import InputError
from ._foreign import field_keywords
from ._native import Curve, Element, Embedding, Field, Isogeny, Point, Polynomial
from ._progress import Progress
from ._request import ask

Method = TypeVar("Method", bound=Callable[..., Any])


def method(owner: type, name: str) -> Callable[[Method], Method]:
    def attach(function: Method) -> Method:
        function.__name__, function.__qualname__ = name, f"{owner.__name__}.{name}"
        setattr(owner, name, function)
        return function

    return attach


def literal(value: Element | int) -> int | str:
    """What `field(...)` makes an element from."""
    if isinstance(value, int):
        return value
    constant, *others = value.coefficients()
    return str(value) if any(others) else constant


@method(Field, "to_sage")
def field_to_sage(self: Field) -> Any:
    """This field as a field of Sage, with the same modulus. One that came from Sage gives the original."""
    if (known := _sage.FIELDS.get(repr(self))) is not None:
        return known
    sage = _sage.library()
    p = self.characteristic()
    if self.degree() == 1:
        return sage.GF(p)
    terms = [*(-(self.generator() ** self.degree())).coefficients(), 1]
    return sage.GF((p, self.degree()), str(self.generator()), modulus=terms)


@method(Field, "__reduce__")
def reduce_field(self: Field) -> tuple[Any, ...]:
    return Field, tuple(field_keywords(self).values())


@method(Field, "__repr__")
def field_repr(self: Field) -> str:
    return f"Field({', '.join(map(repr, field_keywords(self).values()))})"


@method(Element, "to_sage")
def element_to_sage(self: Element) -> Any:
    """This element as an element of Sage's field, `field().to_sage()`."""
    coefficients = self.coefficients()
    return self.field().to_sage()(coefficients if len(coefficients) > 1 else coefficients[0])


@method(Element, "_as_json")
def element_json(self: Element) -> str:
    return str(self)


@method(Element, "__reduce__")
def reduce_element(self: Element) -> tuple[Any, ...]:
    return Element, (self.field(), literal(self))


@method(Element, "__repr__")
def element_repr(self: Element) -> str:
    return f"{self.field()!r}({literal(self)!r})"


@method(Polynomial, "__reduce__")
def reduce_polynomial(self: Polynomial) -> tuple[Any, ...]:
    return Polynomial, (self.field(), list(map(literal, self.coefficients())))


@method(Embedding, "__reduce__")
def reduce_embedding(self: Embedding) -> tuple[Any, ...]:
    return Embedding, (self.source(), self(self.source().generator()))


@method(Polynomial, "__repr__")
def polynomial_repr(self: Polynomial) -> str:
    return f"Polynomial{reduce_polynomial(self)[1]!r}"


@method(Embedding, "__repr__")
def embedding_repr(self: Embedding) -> str:
    return f"Embedding{reduce_embedding(self)[1]!r}"


@dataclasses.dataclass(frozen=True)
class Count:
    """The orders of a curve and its twist. `unfactored` is what is left after the small `factors`."""

    order: int
    factors: _answers.Factors = dataclasses.field(hash=False)
    unfactored: int
    twist_order: int
    twist_factors: _answers.Factors = dataclasses.field(hash=False)
    twist_unfactored: int
    trace: int
    supersingular: bool
    warnings: tuple[str, ...]
    method: str
    proven: bool
    error_log2: int | None


@method(Curve, "count")
def count(self: Curve, method: str = "auto", *, progress: Progress = None) -> Count:
    """The orders of the curve and its twist, their small factors, and any weakness that those show.

    >>> count = Curve(p=1019, a=373, b=837).count()
    >>> count.factors, "anomalous" in count.warnings
    ({1019: 1}, True)
    """
    return _answers.read(Count, ask("/v1/curves/count", {"curve": self, "method": method}, progress=progress))


@method(Curve, "certificate")
def certificate(self: Curve, *, progress: Progress = None) -> dict[str, Any] | None:
    """A proof that the curve is supersingular or ordinary, for `verify_certificate`, or else None."""
    answer = ask("/v1/curves/supersingular", {"curve": self, "certificate": True}, progress=progress)
    return dict(answer["certificate"]) if "certificate" in answer else None


@method(Curve, "to_sage")
def curve_to_sage(self: Curve) -> Any:
    """This curve as a curve of Sage, with the same `ainvs()`."""
    field = self.field()
    return _sage.library().EllipticCurve(field.to_sage(), [field(a).to_sage() for a in self.ainvs()])


@method(Curve, "__contains__")
def contains(self: Curve, point: object) -> bool:
    try:
        self.point(point)
    except InputError:
        return False
    return True


def curve_keywords(curve: Curve) -> dict[str, Any]:
    """Its field, model and coefficients, as the constructor and the API take them."""
    keywords = field_keywords(curve.field())
    if model := curve._model():
        return keywords | {"model": model[0]} | {name: literal(value) for name, value in model[1]}
    ainvs = [literal(a) for a in curve.ainvs()]
    return keywords | ({"ainvs": ainvs} if any(ainvs[:3]) else {"a": ainvs[3], "b": ainvs[4]})


@method(Curve, "_as_json")
def curve_json(self: Curve) -> str | dict[str, Any]:
    return source[0] if (source := self._source()) else curve_keywords(self)


@method(Curve, "__reduce__")
def reduce_curve(self: Curve) -> tuple[Any, ...]:
    return Curve, (curve_json(self),) if self._source() or self._model() else (self.field(), self.ainvs())


@method(Curve, "__repr__")
def curve_repr(self: Curve) -> str:
    if (source := self._source()) and source[1]:
        return f"Curve({source[1]!r})"
    return f"Curve({', '.join(f'{name}={value!r}' for name, value in curve_keywords(self).items())})"


@method(Point, "to_sage")
def point_to_sage(self: Point) -> Any:
    """This point as a point of Sage's curve, `curve().to_sage()`."""
    return self.curve().to_sage()([value.to_sage() for value in self._weierstrass()] or 0)


@method(Point, "_as_json")
def point_json(self: Point) -> str | list[str]:
    return "infinity" if self.is_infinity() else [str(value) for value in self]


@method(Point, "__reduce__")
def reduce_point(self: Point) -> tuple[Any, ...]:
    return self.curve()._from_weierstrass, tuple(map(literal, self._weierstrass()))


@method(Point, "__str__")
def point_text(self: Point) -> str:
    try:
        return "({}, {})".format(*self)
    except InputError:
        return "infinity" if self.is_infinity() else repr(self)


@method(Point, "__repr__")
def point_repr(self: Point) -> str:
    try:
        call = "infinity()" if self.is_infinity() else f"point{tuple(map(literal, self))!r}"
    except InputError:
        call = f"_from_weierstrass{tuple(map(literal, self._weierstrass()))!r}"
    return f"{self.curve()!r}.{call}"


def kernel_of(isogeny: Isogeny) -> Point | list[int | str]:
    generator = isogeny._generator()
    return list(map(literal, isogeny.kernel_polynomial())) if generator is None else generator


@method(Isogeny, "__reduce__")
def reduce_isogeny(self: Isogeny) -> tuple[Any, ...]:
    if call := self._call():
        return getattr(call[0], call[1]), call[2:]
    if (steps := self._steps()) is None:
        return self.domain().isogeny, (kernel_of(self),)
    kernels = [list(map(literal, kernel)) for kernel in steps[0]]
    return self.domain()._path_to, (self.codomain(), kernels, literal(steps[1]))


@method(Isogeny, "__str__")
def isogeny_text(self: Isogeny) -> str:
    return f"isogeny of degree {self.degree()} from {self.domain()} to {self.codomain()}"


@method(Isogeny, "__repr__")
def isogeny_repr(self: Isogeny) -> str:
    if call := self._call():
        return f"{call[0]!r}.{call[1]}({', '.join(map(repr, call[2:]))})"
    if self._steps() is None:
        return f"{self.domain()!r}.isogeny({kernel_of(self)!r})"
    return f"{self.domain()!r}.find_isogeny({self.codomain()!r})"

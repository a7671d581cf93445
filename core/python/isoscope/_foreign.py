"""Values of other kinds, as fields, elements, curves and points. The native classes call these by name."""

import numbers
import operator
from collections.abc import Mapping
from typing import Any

from . import _sage
from ._errors import InputError
from ._native import Curve, Element, Field, Point
from ._request import encode, listed

__all__ = ["listed"]

_COEFFICIENTS = ("a", "b", "d", "j")
_EQUATION = {"p", "modulus", "extension", "model", "ainvs", *_COEFFICIENTS}


def field(source: Any) -> Field | None:
    """The source as a `Field`, or None unless it is a field, of ours or of Sage."""
    if isinstance(source, Field):
        return source
    if not _sage.is_ring(source):
        return None
    ours = Field(*_sage.field_arguments(source))
    _sage.FIELDS[repr(ours)] = source
    return ours


def field_keywords(field: Field) -> dict[str, Any]:
    modulus = field.modulus()
    return {"p": field.characteristic()} | ({"modulus": modulus} if modulus else {})


def element(field: Field, value: Any) -> Element | None:
    """The value as an element of the field, or None if it is not a number."""
    if _sage.is_residue(value):
        source = Field(value.parent())
        terms = [value] if source.degree() == 1 else value.polynomial().list()
        generator = source.generator()
        return field(sum((int(term) * generator**power for power, term in enumerate(terms)), source(0)))
    if hasattr(value, "denominator"):
        # Sage has methods where Python has attributes.
        parts = [part() if callable(part) else part for part in (value.numerator, value.denominator)]
        return field(operator.index(parts[0])) / operator.index(parts[1])
    return field(operator.index(value)) if hasattr(value, "__index__") else None


def element_equals(ours: Element, other: object) -> Any:
    # An object that only has `__index__` does not hash as its integer does.
    if not isinstance(other, numbers.Rational) and not _sage.is_residue(other):
        return NotImplemented
    try:
        return not ours - other
    except (InputError, ZeroDivisionError):
        return False


def curve(source: Any) -> Curve:
    if _sage.is_curve(source):
        return Curve(Field(source.base_ring()), source.a_invariants())
    if isinstance(source, str):
        return Curve._read(encode({"curve": source}), True, source)
    if isinstance(source, Mapping):
        return Curve._read(encode({"curve": source}), bool(source.keys() - _EQUATION), None)
    raise TypeError("give a curve's name or text, a curve of Sage, or a field and coefficients")


def curve_of_keywords(field: Field, keywords: dict[str, Any]) -> Curve:
    coefficients = {name: field(value) for name, value in keywords.items() if name in _COEFFICIENTS}
    return curve(field_keywords(field) | keywords | coefficients)


def curve_of_point(point: Any) -> Curve:
    if not isinstance(point, Point) and not _sage.is_point(point):
        raise TypeError("Point() takes a point of Sage; from coordinates, use curve.point(x, y)")
    return Curve(point.curve())


def point(curve: Curve, value: Any) -> Point:
    """A point of the curve, from a pair, the bytes of an encoding, or a point of Sage."""
    if isinstance(value, bytes | bytearray | memoryview):
        return curve.decode(bytes(value))
    if _sage.is_point(value):
        if Curve(value.curve()) != Curve(curve.field(), curve.ainvs()):
            raise InputError("not_on_curve", f"a point of {value.curve()} is not a point of {curve!r}")
        return curve._from_weierstrass(*(value.xy() if value else ()))
    if not isinstance(value, tuple | list) or len(value) != 2 or value[1] is None:
        raise TypeError("a point needs x and y; with x alone, use lift_x")
    return curve.point(*value)


def is_zero(value: object) -> bool:
    return isinstance(value, numbers.Integral) and not value


def summand(curve: Curve, value: Any) -> Point | None:
    """The value as a point of the curve, or None if it cannot be added to a point."""
    if is_zero(value):
        return curve.infinity()
    return point(curve, value) if _sage.is_point(value) else None

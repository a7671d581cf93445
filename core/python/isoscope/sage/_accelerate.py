"""Makes Sage's own curves count with Isoscope."""

import functools
import importlib
from typing import Any

import isoscope
from isoscope import _sage

# Below this size of a field, PARI has counted before a curve is converted.
MIN_BITS = 40
# Over an extension of these, PARI's p-adic method is the faster.
MAX_SMALL_CHARACTERISTIC = 7


def accelerate(enabled: bool = True) -> None:
    """Makes Sage's `E.cardinality()`, and all that needs it, count with Isoscope where that is faster.

    `accelerate(False)` undoes it. A curve that is past Isoscope's limits is left to PARI.
    """
    _sage.library()
    kind = importlib.import_module("sage.schemes.elliptic_curves.ell_finite_field").EllipticCurve_finite_field
    integer = importlib.import_module("sage.rings.integer").Integer
    original = getattr(kind.cardinality_pari, "_without_isoscope", kind.cardinality_pari)

    @functools.wraps(original)
    def count(curve: Any) -> Any:
        field = curve.base_ring()
        if field.order().nbits() >= MIN_BITS and field.characteristic() > MAX_SMALL_CHARACTERISTIC:
            try:
                return integer(isoscope.Curve(curve).order())
            except isoscope.InputError:
                pass
        return original(curve)

    count._without_isoscope = original  # type: ignore[attr-defined]
    kind.cardinality_pari = count if enabled else original

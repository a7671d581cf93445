"""Logarithms past the smooth ones: their options, their exceptions, and their saved points."""

import pickle

import pytest

import isoscope
from isoscope import Curve, DistinguishedPoints, Field, sage

G = Curve("secp256k1").generator()


def test_a_bound_brings_a_logarithm_within_reach():
    assert (3141592653 * G).log(G, bound=2**32) == 3141592653
    with pytest.raises(isoscope.Undecided, match="years") as raised:
        (3141592653 * G).log(G)
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        result = error.result
        assert (bool(result), result.finished, result.reason, result.modulus) == (
            False,
            False,
            "out_of_reach",
            G.order(),
        )
        assert error.code == "limit_exceeded" and result.estimated_seconds > 1e20


def test_the_units_of_a_field_walk_too():
    field = Field(2 * 17179869659 + 1)
    assert (field(4) ** 12345678901).log(4) == 12345678901
    assert field(-1).log(4) is None


def test_an_interruption_keeps_what_is_known():
    def interrupt(done, total):
        assert 0 <= done < total
        raise KeyboardInterrupt

    saved = DistinguishedPoints()
    with pytest.raises(isoscope.Interrupted) as raised:
        (2**70 * G + G).search_log(G, bound=2**80, saved=saved, progress=interrupt)
    result = raised.value.result
    assert result.reason == "stopped" and result.steps == saved.steps > 0


def test_points_travel_as_bytes_and_as_pickles():
    point, saved = 987654321987 * G, DistinguishedPoints()
    found = point.search_log(G, bound=2**40, saved=saved, seed=1)
    for copy in (
        DistinguishedPoints(bytes(saved)),
        pickle.loads(pickle.dumps(saved)),
        DistinguishedPoints(saved),
    ):
        assert point.search_log(G, bound=2**40, saved=copy) == found
    with pytest.raises(isoscope.InputError, match="another logarithm"):
        G.search_log(point, saved=saved)
    with pytest.raises(isoscope.InputError, match="not a file"):
        saved.merge(b"text")


@pytest.mark.parametrize("options", [{"seconds": -1}, {"seconds": float("nan")}, {"bound": 0}, {"order": 5}])
def test_bad_options_are_refused(options):
    with pytest.raises(isoscope.InputError):
        G.log(G, **options)


def test_sages_bounds():
    base = sage.EllipticCurve(sage.GF(2**256 - 2**32 - 977), [0, 7])(*G.xy())
    low = 10**50
    assert (
        sage.discrete_log((low + 10**7) * base, base, bounds=(low, low + 10**8), operation="+") == low + 10**7
    )
    assert sage.discrete_log_lambda(sage.GF(101)(57), sage.GF(101)(2), (100, 200)) == 165
    for log in (low - 1, low + 10**5 + 1):
        with pytest.raises(ValueError, match="no such"):
            sage.discrete_log_lambda(log * base, base, (low, low + 10**5), operation="+")


def test_an_audit_demonstrates():
    curve = Curve(p=1019, a=373, b=837)
    report = isoscope.audit(curve, demonstrate=True)
    shown = report.demonstration
    assert shown and shown.secret * curve.point(*shown.base) == curve.point(*shown.public_key)
    assert shown.detail in str(report) and isoscope.audit(curve).demonstration is None

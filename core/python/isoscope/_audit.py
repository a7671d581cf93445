"""Whether a curve is safe, and whether what is claimed of it is true."""

from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any, SupportsIndex

from . import _answers, _sage
from ._native import Curve, Point
from ._progress import Progress
from ._request import ask_stoppably, optional_integer, time_limit

# Readable on light and dark pages alike.
_COLOURS = {"pass": "#1a9850", "fail": "#e0342c", "unknown": "#b8860b"}


@dataclass(frozen=True)
class Check:
    """One criterion of an audit. It is true only if its `result` is "pass", not "fail" or "unknown".

    By its `kind`, a failure is a false "claim", an "attack" that applies, or a missed "precaution".
    """

    result: str
    detail: str
    kind: str | None = None

    def __bool__(self) -> bool:
        return self.result == "pass"


@dataclass(frozen=True)
class Demonstration:
    """An attempt to recover a fresh `secret` from `public_key`, which is `secret` times `base`.

    It is true if the secret was recovered. A failure shows nothing about the curve's safety.
    """

    recovered: bool
    detail: str
    base: tuple[str, ...] | None
    public_key: tuple[str, ...] | None
    secret: int | None
    method: str | None

    def __bool__(self) -> bool:
        return self.recovered


@dataclass(frozen=True)
class Audit:
    """What `audit` found. What was not finished in time is None.

    `verdict` is "sound", "weak" or "undecided", by the claims and the attacks. The audit itself is true
    only if every check passes, the precautions included.
    """

    result: str
    summary: str
    finished: bool
    checks: dict[str, Check]
    order: int | None
    trace: int | None
    error_log2: int | None
    factors: _answers.Factors
    unfactored: int | None
    subgroup_order: int | None
    cofactor: int | None
    twist_order: int | None
    twist_factors: _answers.Factors
    twist_unfactored: int | None
    twist_subgroup_order: int | None
    twist_cofactor: int | None
    embedding_degree: int | None
    embedding_degree_at_least: int | None
    cm_discriminant: int | None
    cm_discriminant_at_most: int | None
    cm_unfactored: int | None
    frobenius_conductor: int | None
    script: str | None
    # These have defaults for the sake of older pickles, which lack them.
    verdict: str = "undecided"
    name: str | None = None
    supersingular: bool | None = None
    unread: tuple[str, ...] = ()
    demonstration: Demonstration | None = None

    def __bool__(self) -> bool:
        return self.result == "pass"

    def __str__(self) -> str:
        width = max(map(len, self.checks))
        rows = [f"{check.result:7}  {name:{width}}  {check.detail}" for name, check in self.checks.items()]
        return "\n".join([*rows, *self._notes(), self.summary])

    def _notes(self) -> list[str]:
        unread = [f"Not read: {'; '.join(self.unread)}."] if self.unread else []
        return unread if self.demonstration is None else [*unread, self.demonstration.detail]

    def _repr_html_(self) -> str:
        cell = '<td style="text-align: left">{}</td>'.format
        rows = []
        for name, check in self.checks.items():
            result = f'<b style="color: {_COLOURS[check.result]}">{check.result}</b>'
            rows.append(f"<tr>{cell(escape(name))}{cell(result)}{cell(escape(check.detail))}</tr>")
        notes = "".join(f"<p>{escape(note)}</p>" for note in self._notes())
        return f"<table>{''.join(rows)}</table>{notes}<p><b>{escape(self.summary)}</b></p>"


def _claimed_point(curve: Curve, point: Any) -> Any:
    """A claimed point for the request. A pair is not checked, since the audit reports one off the curve."""
    if isinstance(point, Point) or _sage.is_point(point):
        return curve.point(point)
    if isinstance(point, bytes | bytearray | memoryview):
        return f"0x{point.hex()}"
    if isinstance(point, str):
        return point
    return None if point is None else [curve.field()(coordinate) for coordinate in point]


def audit(
    curve: Any,
    *,
    generator: Any = None,
    public_key: Any = None,
    subgroup_order: SupportsIndex | None = None,
    cofactor: SupportsIndex | None = None,
    seconds: float = 60,
    script: bool = False,
    demonstrate: bool = False,
    progress: Progress = None,
) -> Audit:
    """Audits a curve, in any form that `Curve` takes, by the criteria of SafeCurves and against its claims.

    A named curve brings its own claims. With `script`, the result has a PARI/GP script that rechecks it.
    `demonstrate` draws a fresh secret, and recovers it if that takes seconds. Ctrl-C raises `Interrupted`.

    >>> report = audit(Curve(p=1019, a=373, b=837))
    >>> report.verdict, report.checks["anomalous"].result, report.order
    ('weak', 'fail', 1019)
    """
    curve = Curve(curve)
    claims = {
        "generator": _claimed_point(curve, generator),
        "public_key": _claimed_point(curve, public_key),
        "subgroup_order": optional_integer("subgroup_order", subgroup_order),
        "cofactor": optional_integer("cofactor", cofactor),
    }
    request = {"curve": curve, "seconds": time_limit(seconds), "script": bool(script)} | claims
    request["demonstrate"] = bool(demonstrate)
    return ask_stoppably("/v1/curves/audit", request, progress, partial(_answers.read, Audit))

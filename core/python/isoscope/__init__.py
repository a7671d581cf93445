"""Elliptic curves and isogenies over finite fields, and CSIDH and CTIDH keys.

>>> curve = Curve(p=9739, a=497, b=1768)
>>> curve.order()
9735
>>> x, y = 7863 * curve.point(2339, 2213)
>>> x, y
(9467, 2742)
>>> validate("toy-419", 158, encoding="integer").valid
True

The code is unaudited. `KeyExchange` and `highctidh` compute in constant time, and nothing else does.
"""

from ._action import act
from ._answers import Verdicts
from ._audit import Audit, Check, Demonstration, audit
from ._errors import InputError, Interrupted, IsoscopeError, Undecided
from ._exchange import KeyExchange, Refused
from ._logarithm import Logarithm
from ._methods import Count
from ._native import VERSION as _VERSION
from ._native import (
    Curve,
    DistinguishedPoints,
    Element,
    Embedding,
    Field,
    Isogeny,
    Point,
    Polynomial,
    class_polynomial,
    crt,
    factor,
    is_prime,
    kronecker,
    next_prime,
    orders,
    random_prime,
)
from ._request import ask
from ._search import Search, search
from ._validation import Verdict, Verification, validate, validate_all, verify_certificate
from ._volcano import Edge, Vertex, Volcano, volcano

__version__ = _VERSION
__all__ = [
    "Audit",
    "Check",
    "Count",
    "Curve",
    "Demonstration",
    "DistinguishedPoints",
    "Edge",
    "Element",
    "Embedding",
    "Field",
    "InputError",
    "Interrupted",
    "Isogeny",
    "IsoscopeError",
    "KeyExchange",
    "Logarithm",
    "Point",
    "Polynomial",
    "Refused",
    "Search",
    "Undecided",
    "Verdict",
    "Verdicts",
    "Verification",
    "Vertex",
    "Volcano",
    "act",
    "ask",
    "audit",
    "class_polynomial",
    "crt",
    "factor",
    "is_prime",
    "kronecker",
    "next_prime",
    "orders",
    "random_prime",
    "search",
    "validate",
    "validate_all",
    "verify_certificate",
    "volcano",
]

# Pickles and tracebacks then hold the public names, which stay when a file moves.
for _name in __all__:
    globals()[_name].__module__ = __name__

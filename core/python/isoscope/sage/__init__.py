"""Finite fields, elliptic curves and isogenies under Sage's names, and with Sage's meanings.

>>> F = GF(431**2, "i", modulus=[1, 0, 1])
>>> E = EllipticCurve(F, [0, 6, 0, 1, 0])
>>> P, Q = E.torsion_basis(16)
>>> P.weil_pairing(Q, 16).multiplicative_order()
16
>>> phi = E.isogeny(P, algorithm="factored")
>>> phi.dual() * phi == E.scalar_multiplication(16)
True

What is missing raises an error that says so. Nothing here is constant-time. Each value's `native` is
its counterpart in `isoscope`.
"""

from ._accelerate import accelerate
from ._base import Unsupported, set_random_seed
from ._curves import EllipticCurve, EllipticCurve_from_j, EllipticCurveIsogeny
from ._fields import GF, FiniteField, Mod
from ._functions import (
    CRT,
    crt,
    discrete_log,
    discrete_log_lambda,
    discrete_log_rho,
    divisors,
    factor,
    gcd,
    inverse_mod,
    is_prime,
    is_pseudoprime,
    is_square,
    kronecker,
    lcm,
    legendre_symbol,
    next_prime,
    prod,
    proof,
    randint,
    random_prime,
    randrange,
)
from ._integer_polynomials import hilbert_class_polynomial, var, x
from ._integers import ZZ, Integer
from ._isogenies import EllipticCurveHom_composite
from ._polynomials import PolynomialRing, polygen

__all__ = [
    "CRT",
    "GF",
    "ZZ",
    "EllipticCurve",
    "EllipticCurveHom_composite",
    "EllipticCurveIsogeny",
    "EllipticCurve_from_j",
    "FiniteField",
    "Integer",
    "Mod",
    "PolynomialRing",
    "Unsupported",
    "accelerate",
    "crt",
    "discrete_log",
    "discrete_log_lambda",
    "discrete_log_rho",
    "divisors",
    "factor",
    "gcd",
    "hilbert_class_polynomial",
    "inverse_mod",
    "is_prime",
    "is_pseudoprime",
    "is_square",
    "kronecker",
    "lcm",
    "legendre_symbol",
    "next_prime",
    "polygen",
    "prod",
    "proof",
    "randint",
    "random_prime",
    "randrange",
    "set_random_seed",
    "var",
    "x",
]

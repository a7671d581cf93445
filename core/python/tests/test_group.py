"""The group, its pairings and its isogenies, against brute force and their definitions."""

import itertools
import math
import pickle
import random

import pytest

import isoscope
from isoscope import Curve, Field, InputError, Polynomial

FIELDS = [
    Field(5),
    Field(7),
    Field(13),
    Field(37),
    Field(5, degree=2),
    Field(7, degree=2),
    Field(5, degree=3),
]


def elements(field):
    digits = itertools.product(range(field.characteristic()), repeat=field.degree())
    return [field([*coefficients]) for coefficients in digits]


def points(curve):
    return [curve.infinity(), *(point for x in elements(curve.field()) for point in curve.lift_x(x))]


def order_of(point):
    return next(n for n in itertools.count(1) if not n * point)


def curves(field, count=10):
    """The curves with j = 0 and 1728 and all their twists, and others with five coefficients."""
    rng, listed = random.Random(field.order()), elements(field)
    found = [*Curve(field, [0, 1]).twists(), *Curve(field, [1, 0]).twists()]
    while len(found) < count + 4:
        try:
            found.append(Curve(field, rng.choices(listed, k=5)))
        except InputError:
            continue
    return found


def refusal(call, *arguments):
    with pytest.raises(InputError) as caught:
        call(*arguments)
    return str(caught.value)


def test_integers_agree_with_their_definitions():
    primes = [n for n in range(2, 400) if all(n % d for d in range(2, n))]
    for n in range(1, 300):
        factors = isoscope.factor(n)
        assert math.prod(prime**power for prime, power in factors.items()) == n and set(factors) <= set(
            primes
        )
        assert isoscope.next_prime(n - 3) == min(prime for prime in primes if prime > n - 3)
        for a in range(-9, 10):
            at_two = 0 if a % 2 == 0 else 1 if a % 8 in (1, 7) else -1
            symbols = {prime: (pow(a, prime // 2, prime) + 1) % prime - 1 for prime in factors} | {2: at_two}
            expected = math.prod(symbols[prime] ** power for prime, power in factors.items())
            assert (isoscope.kronecker(a, n), isoscope.kronecker(a, -n)) == (
                expected,
                -expected if a < 0 else expected,
            )
    for a, b, m, n in itertools.product(range(-2, 4), range(3), range(1, 7), range(1, 7)):
        assert isoscope.crt([a, b], [m, n]) == next(
            (k for k in range(36) if (k - a) % m == (k - b) % n == 0), None
        )
    assert {isoscope.random_prime(90, 110, seed=seed) for seed in range(60)} == {97, 101, 103, 107, 109}
    assert "no prime" in refusal(isoscope.random_prime, 114, 126) and "above 0" in refusal(isoscope.factor, 0)


@pytest.mark.parametrize("field", [Field(2), Field(3), Field(17), Field(73), *FIELDS[4:6]], ids=repr)
def test_roots_orders_and_logarithms_of_every_element(field):
    listed, p = elements(field), field.characteristic()
    for n in (1, 2, 3, 4, 6, 8, 9, 12, 24, p):
        for value in listed:
            assert set(value.nth_roots(n)) == {root for root in listed if root**n == value}
    for base in listed[1:]:
        powers = [base**k for k in range(base.multiplicative_order())]
        assert len(set(powers)) == len(powers) and powers[-1] * base == 1
        assert [value.log(base) for value in listed] == [
            powers.index(v) if v in powers else None for v in listed
        ]
        conjugates = [base ** (p**k) for k in range(field.degree())]
        assert (base.norm(), base.trace()) == (math.prod(conjugates), sum(conjugates))
    assert field.multiplicative_generator().multiplicative_order() == field.order() - 1


@pytest.mark.parametrize(
    "field", [Field(2), Field(3), *FIELDS[3:6], Field(2**127 - 1), Field(2**1279 - 1)], ids=repr
)
def test_factors_multiply_to_their_polynomial(field):
    seeds = itertools.count()
    for degree in range(1, 4 if field.order() > 2**200 else 16):
        first, second = (
            Polynomial(field, [*(field.random_element(seed=next(seeds)) for _ in range(degree)), 1])
            for _ in "ab"
        )
        product = first * second ** min(field.characteristic() + 1, 6 if field.order() < 50 else 2)
        factors = product.factor()
        assert math.prod(factor**power for factor, power in factors) == product
        assert all(factor.is_irreducible() for factor, _ in factors) and not product.is_irreducible()
        assert set(product.roots()) == {
            (-own.coefficient(0), power) for own, power in factors if own.degree() == 1
        }
        if field.order() < 50:
            assert {root for root, _ in product.roots()} == {x for x in elements(field) if not product(x)}
    # Gauss's count of the irreducible quartics.
    if field.order() <= 3:
        quartics = [Polynomial(field, [*lower, 1]) for lower in itertools.product(elements(field), repeat=4)]
        assert (
            sum(quartic.is_irreducible() for quartic in quartics)
            == (field.order() ** 4 - field.order() ** 2) // 4
        )


def test_the_tower_of_bls12_381_is_typed_as_its_standard_has_it():
    quadratic = Curve("BLS12-381-G2").field()
    u = quadratic.generator()
    into_sextic, v = quadratic.extension_by([-u - 1, 0, 0, 1], "v")
    into_top, w = into_sextic.target().extension_by([-v, 0, 1], "w")
    assert w**6 == into_top(into_sextic(u)) + 1 and w**12 - 2 * w**6 + 2 == 0
    assert into_top.coordinates(w**3 + 5, w).coefficients() == [5, v]
    assert into_top.preimage(w**2) == v and into_top.preimage(w) is None
    # This root lies in a smaller field than the one that it gives over the base.
    embedding, root = Field(7, "i^2 + 1").extension_by("x^3 - 2", "w")
    assert root**3 == 2 and embedding("i") ** 2 == -1 and pickle.loads(pickle.dumps(embedding)) == embedding


@pytest.mark.parametrize("field", [Field(2), Field(3), *FIELDS], ids=repr)
def test_a_basis_generates(field):
    tiny = [Curve(field, j=j) for j in range(field.order())] if field.order() < 5 else []
    for curve in tiny or curves(field):
        listed, basis = points(curve), curve.generators(seed=1)
        assert [order_of(point) for point in basis] == curve.invariants()
        assert math.prod(curve.invariants()) == len(listed)
        first, second = [*basis, curve.infinity(), curve.infinity()][:2]
        table = {
            a * first + b * second: (a, b) for a in range(order_of(first)) for b in range(order_of(second))
        }
        assert set(table) == set(listed)
        for point in [] if tiny else listed[::3]:
            assert point.log_in_basis(first, second) == table[point] == point.log_in_basis(second, first)[
                ::-1
            ] or order_of(first) == order_of(second)
            assert point.log(first) == (None if table[point][1] else table[point][0])
        for n in range(1, 9):
            killed = {point for point in listed if not n * point}
            assert set(curve.infinity().division_points(n)) == killed
            assert set((n * first).division_points(n)) == {first + point for point in killed}
            if len(killed) == n * n:
                one, other = curve.torsion_basis(n)
                assert {a * one + b * other for a in range(n) for b in range(n)} == killed
            else:
                assert refusal(curve.torsion_basis, n)


@pytest.mark.parametrize("field", FIELDS, ids=repr)
def test_pairings_are_bilinear_on_dependent_points_too(field):
    for curve in curves(field, 6):
        first, second = [*curve.generators(seed=2), curve.infinity(), curve.infinity()][:2]
        n, low = order_of(first), order_of(second)
        weil = first.weil_pairing(second, n)
        assert weil.multiplicative_order() == low
        m = math.gcd(n, field.order() - 1)
        left = [n // m * first, low // math.gcd(low, m) * second]
        tate = [[own.tate_pairing(other, m) for other in (first, second)] for own in left]
        # It is not degenerate.
        assert math.lcm(*(value.multiplicative_order() for value in tate[0])) == m
        for a, b, c, d in itertools.product(range(4), range(2), range(-1, 5), range(2)):
            right = c * first + d * second
            assert (a * first + b * second).weil_pairing(right, n) == weil ** (a * d - b * c)
            expected = (
                tate[0][0] ** (a * c) * tate[0][1] ** (a * d) * tate[1][0] ** (b * c) * tate[1][1] ** (b * d)
            )
            assert (a * left[0] + b * left[1]).tate_pairing(right, m) == expected


@pytest.mark.parametrize("field", FIELDS, ids=repr)
def test_a_dual_composes_to_the_degree(field):
    for curve in curves(field, 3):
        listed = points(curve)
        kernels = [[point] for point in listed[1:5]] + [listed[1:3]]
        found = [curve.isogeny(kernel) for kernel in kernels] + curve.isogenies(2) + curve.isogenies(3)
        found += [curve.isogeny(own.kernel_polynomial()) for own in found[:5]]
        for isogeny in [own for own in found if own.degree() % field.characteristic()]:
            moved = isogeny.codomain().change_variables(2, 1, 3, 4) * isogeny
            degree, dual = moved.degree(), moved.dual()
            assert all(dual(moved(point)) == degree * point for point in listed[:8])
            assert dual.dual() == moved != -moved and pickle.loads(pickle.dumps(dual)) == dual
            assert degree > 30 or dual * moved == curve.multiplication(degree)
            top, bottom, slope, offset, below = dual.rational_maps()
            for point in filter(dual, points(dual.domain())[:8]):
                x, y = point
                assert dual(point).xy() == (top(x) / bottom(x), (y * slope(x) + offset(x)) / below(x))
        frobenius = curve.frobenius(1)
        assert frobenius.dual() * frobenius == curve.multiplication(field.characteristic())


def test_isogenies_that_agree_on_every_point_of_their_field_may_differ():
    curve = Curve(p=7, a=1, b=0)
    assert curve.multiplication(3) != curve.multiplication(-3)
    # The trace is 0, so the dual of Frobenius is its negative. Both fix all the points of order 2.
    assert curve.frobenius().dual() == -curve.frobenius() != curve.frobenius()


@pytest.mark.parametrize("field", FIELDS[:5], ids=repr)
def test_twists_are_all_the_classes_with_one_j_invariant(field):
    for j in (0, 1728, 2):
        twists = Curve(field, j=j).twists()
        for a, b in itertools.product(elements(field)[:13], repeat=2):
            if 4 * a**3 + 27 * b**2 and (curve := Curve(field, [a, b])).j_invariant() == j:
                (found,) = filter(None, (curve.isomorphisms(twist) for twist in twists))
                assert len(found) == len(twists) and len(points(curve)) == found[0].codomain().order()
                assert all(curve.change_variables(*own.change_of_variables()) == own for own in found)


def test_each_new_value_pickles_and_pastes_back():
    curve = Curve(p=431, modulus="i^2 + 1", a=1, b=0)
    isogeny = curve.isogeny([*curve.torsion_basis(2)])
    values = [*curve.isomorphisms(curve), curve.change_variables(2, 3, "i", 5), curve.convert("edwards")]
    values += [isogeny, -isogeny, isogeny.dual() * isogeny, isogeny.ending_on(curve), curve.frobenius(1)]
    values += [curve.division_polynomial(3), *curve.field().embeddings(curve.field())]
    for value in values:
        assert pickle.loads(pickle.dumps(value)) == value == eval(repr(value), vars(isoscope))


def test_what_is_wrong_is_named():
    curve = Curve(p=431, a=1, b=0)
    (point,) = curve.generators(seed=0)
    assert "first point's order" in refusal(point.weil_pairing, point, 5)
    assert "second point's order" in refusal((144 * point).weil_pairing, point, 3)
    assert "embedding degree" in refusal(point.tate_pairing, point, 432)
    assert "extension of degree 2" in refusal(curve.torsion_basis, 27)
    assert "do not compose" in refusal(lambda: curve.isogeny(144 * point) * curve.isogeny(144 * point))
    assert "twist" in refusal(curve.multiplication(1).ending_on, curve.twists()[1])
    assert "quaternion algebra" in refusal(curve.endomorphism_ring)
    assert "not a multiple" in refusal(point.log, point, 216)
    assert "limit" in refusal(curve.division_polynomial, 257)
    assert "4096" in refusal(pow, Polynomial(Field(2**1279 - 1), "x + 1"), 4097)
    assert "above 3" in refusal(Curve(p=2, j=1).multiplication(3).kernel_polynomial)


def test_sidh_at_sikep434_agrees():
    p = 2**216 * 3**137 - 1
    curve = Curve(Field(p, "i^2 + 1"), [0, 6, 0, 1, 0])
    bases = [curve.torsion_basis(n, seed=3) for n in (2**216, 3**137)]
    secrets = [5**90, 7**70]
    first = [
        curve.isogeny(basis[0] + secret * basis[1]) for basis, secret in zip(bases, secrets, strict=True)
    ]
    sides = zip(first, bases[::-1], secrets[::-1], strict=True)
    shared = [own.codomain().isogeny(own(basis[0]) + secret * own(basis[1])) for own, basis, secret in sides]
    assert shared[0].codomain().j_invariant() == shared[1].codomain().j_invariant()
    assert first[0].dual() * first[0] == curve.multiplication(2**216)
    assert (secrets[1] * bases[0][0] + secrets[0] * bases[0][1]).log_in_basis(*bases[0]) == (
        secrets[1],
        secrets[0],
    )


def test_the_route_takes_two_points_a_codomain_and_gives_the_dual():
    # The kernel is all that 2 kills, so the isogeny onto the curve itself is the doubling or its opposite.
    curve = {"p": 431, "a": -1, "b": 0}
    request = {"curve": curve, "kernels": [[0, 0], [1, 0]], "codomain": curve, "points": [[205, 340]]}
    x, _ = 2 * Curve(curve).point(205, 340)
    forth, back = (
        isoscope.ask("/v1/isogenies/from-kernel", request | {"dual": dual}) for dual in (False, True)
    )
    assert (forth["degree"], forth["images"][0][0]) == ("4", str(x)) and back == forth
    other = request | {"codomain": curve | {"b": 1}}
    assert "codomain" in refusal(isoscope.ask, "/v1/isogenies/from-kernel", other)

"""The operations of the group, each with its statement in JavaScript. `cases.py` says what the variables are.

`g` is a sextic over F. `V` is S over F_p², with the basis `A`, `B` of its points of order 12.
"""

from .operation import Operation, same

GROUP = {
    "Integer: factor": (
        Operation("factor(m)", "factor(m)", "pari.factor(m)", 64),
        "isoscope.integers.factor(m)",
    ),
    "Integer: is_prime": (
        Operation("is_prime(primes[0])", "is_prime(primes[0])", "primes[0].ispseudoprime()"),
        "isoscope.integers.isPrime(primes[0])",
    ),
    "Integer: next_prime and random_prime": (
        Operation(
            "next_prime(m), random_prime(m, 2 * m + 3)",
            None,
            "pari.nextprime(m), pari.randomprime([m, 2 * m + 3])",
            256,
        ),
        "[isoscope.integers.nextPrime(m), isoscope.integers.randomPrime(m, 2n * m + 3n)]",
    ),
    "Integer: kronecker and crt": (
        Operation(
            "kronecker(m, n), crt([m, m], [primes[0], N])",
            None,
            "pari.kronecker(m, n), pari.Mod(m, primes[0]).chinese(pari.Mod(m, N))",
        ),
        "[isoscope.integers.kronecker(m, n), isoscope.integers.crt([m, m], [primes[0], N])]",
    ),
    "Integer: class polynomial": (
        Operation("class_polynomial(-23)", None, "pari.polclass(-23)", 64),
        "isoscope.integers.classPolynomial(-23)",
    ),
    "Field: random element": (Operation("F.random_element()", "F.random_element()"), "F.randomElement()"),
    "Field: multiplicative generator": (
        Operation("F.multiplicative_generator()", max_bits=64),
        "F.multiplicativeGenerator()",
    ),
    "Field: standard extension": (
        Operation("F.prime_field().standard_extension(3, 'v')"),
        "F.primeField().standardExtension(3, 'v')",
    ),
    "Field: tower and embeddings": (
        Operation(
            "(C := F.extension_by([-y, 1], 'v')[0]).preimage(x), C.coordinates(x, y), "
            "F.embeddings(C.target()), C.source()",
        ),
        "[(C = F.extensionBy([y.neg(), 1], 'v')[0]).preimage(1), C.coordinates(1, 1), "
        "F.embeddings(C.target()), C.source(), F.elementOfCoefficients([1])]",
    ),
    "Element: is_square": (same("y.is_square()", "y.issquare()"), "y.isSquare()"),
    "Element: cube roots": (
        Operation("(y**3).nth_root(3), x.nth_roots(3)", "(y**3).nth_root(3), x.nth_root(3, all=True)"),
        "[y.pow(3).nthRoot(3), x.nthRoots(3)]",
    ),
    "Element: conjugates": (
        Operation(
            "y.norm(), y.trace(), y.frobenius(), y.minimal_polynomial()",
            "y.norm(), y.trace(), y**F.characteristic(), y.minpoly()",
        ),
        "[y.norm(), y.trace(), y.frobenius(), y.minimalPolynomial()]",
    ),
    "Element: order and logarithm": (
        Operation(
            "y.multiplicative_order(), (y**n).log(y)", "y.multiplicative_order(), (y**n).log(y)", max_bits=32
        ),
        "[y.multiplicativeOrder(), y.pow(n).log(y)]",
    ),
    "Polynomial: arithmetic": (
        Operation(
            "(g * g + g) % g, g.gcd(g.derivative()), g.monic()(x), g**3, g.coefficient(0)",
            "(g * g + g) % g, g.gcd(g.derivative()), g.monic()(x), g**3, g[0]",
        ),
        "[g.mul(g).add(g).divRem(g), g.gcd(g.derivative()), g.monic().evaluate(x), g.pow(3)]",
    ),
    "Polynomial: roots": (Operation("g.roots()", "g.roots()", "g.polrootsmod()"), "g.roots()"),
    "Polynomial: factors": (
        Operation(
            "g.factor(), (g + 1).is_irreducible()",
            "g.factor(), (g + 1).is_irreducible()",
            "g.factor(), (g + 1).polisirreducible()",
        ),
        "[g.factor(), g.add(1).isIrreducible(), F.polynomial(1)]",
    ),
    "Curve: random point": (same("E.random_point()", "E.random()"), "E.randomPoint()"),
    "Curve: invariants and generators": (
        Operation(
            "(C := Curve(F, [a, b])).invariants(), C.generators()",
            None,
            "pari.ellinit([a, b]).ellgroup(flag=1)",
            64,
        ),
        "[(C = curve(F, { a, b })).invariants(), C.generators()]",
    ),
    "Curve: torsion basis": (Operation("V.torsion_basis(12)", "V.torsion_basis(12)"), "V.torsionBasis(12)"),
    "Curve: division polynomial": (
        Operation("E.division_polynomial(7)", None, "E.elldivpol(7)"),
        "E.divisionPolynomial(7)",
    ),
    "Curve: trace, and order over an extension": (
        Operation("V.trace(), V.order_over(5)", "V.trace_of_frobenius(), V.order(extension_degree=5)"),
        "[V.trace(), V.orderOver(5)]",
    ),
    "Curve: ring of endomorphisms": (
        Operation(
            "Curve(F, j=-3375).is_supersingular() or Curve(F, j=-3375).endomorphism_ring()", max_bits=256
        ),
        "curve(F, { j: -3375 }).isSupersingular() || curve(F, { j: -3375 }).endomorphismRing()",
    ),
    "Curve: twists": (
        Operation("E.twist(y), E.twists()", "E.quadratic_twist(y), E.twists()"),
        "[E.twist(y), E.twists()]",
    ),
    "Curve: isomorphisms": (
        Operation(
            "E.isomorphisms(E.change_variables(y, x, a, b).codomain())[0].change_of_variables()",
            "E.isomorphisms(E.change_weierstrass_model(y, x, a, b))[0].tuple()",
        ),
        "E.isomorphisms(E.changeVariables(y, x, a, b).codomain())[0].changeOfVariables()",
    ),
    "Curve: Montgomery form": (
        Operation("V.convert('montgomery')", "V.montgomery_model()"),
        "V.convert('montgomery')",
    ),
    "Curve: other models": (
        Operation("V.convert('weierstrass'), V.convert('edwards')"),
        "[V.convert('weierstrass'), V.convert('edwards')]",
    ),
    "Point: Weil pairing": (same("A.weil_pairing(B, 12)"), "A.weilPairing(B, 12)"),
    "Point: Tate pairing": (
        Operation("A.tate_pairing(B, 12)", "A.tate_pairing(B, 12, 2)"),
        "A.tatePairing(B, 12)",
    ),
    "Point: ate pairing": (
        Operation("(A + (C := V.frobenius(1)(A))).ate_pairing(A - C, 12, 0)"),
        "A.add((C = V.frobenius(1).image(A))).atePairing(A.sub(C), 12, 0)",
    ),
    "Point: logarithms": (
        Operation("(7 * A).log(A), (A - B).log_in_basis(A, B)", "(7 * A).log(A), (A - B).log([A, B])"),
        "[A.mul(7).log(A), A.sub(B).logInBasis(A, B)]",
    ),
    "Point: search for a logarithm": (
        Operation("(n * P).search_log(P)", "(n * P).log(P)", max_bits=32),
        "P.mul(n).log(P)",
    ),
    "Point: division points": (same("(2 * P).division_points(2)"), "P.mul(2).divisionPoints(2)"),
    "Isogeny: from two points": (same("V.isogeny([6 * A, 6 * B])"), "V.isogeny([A.mul(6), B.mul(6)])"),
    "Isogeny: make, and its dual": (same("T.isogeny(K).dual()"), "T.isogeny(K).dual()"),
    "Isogeny: make, and its maps": (
        Operation("T.isogeny(K).rational_maps()", "T.isogeny(K).rational_maps()", "T.ellisogeny(K)"),
        "T.isogeny(K).rationalMaps()",
    ),
    "Isogeny: composition": (
        Operation(
            "(-phi * T.multiplication(2)).scaling_factor(), phi.ending_on(U) == phi, T.frobenius()",
            "(-phi * T.scalar_multiplication(2)).scaling_factor(), U.isomorphism_to(U) * phi == phi, "
            "T.frobenius_endomorphism()",
        ),
        "[phi.neg().after(T.multiplication(2)).scalingFactor(), phi.endingOn(U).equals(phi), T.frobenius()]",
    ),
}

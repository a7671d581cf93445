"""The sets with strategies, at every size, through the command line and against PARI/GP."""

import pytest

from peers.programs import backends, gp, isoscope, prime

SETS = ["csurf-512", *(f"crads-{bits}" for bits in [512, 1024, 1792, 2048, 3072, 4096])]
STRATEGIES = ["csidh", "csurf", "crads", "hybrid"]


@pytest.mark.parametrize("params", SETS)
def test_parties_of_any_strategies_agree_and_their_keys_are_valid(params, tmp_path):
    def run(command, strategy, *flags, lines=()):
        flags = ["--params", params, "--private", str(tmp_path / strategy), *flags]
        return isoscope(command, *flags, lines=lines)[0]

    publics = [run("keygen", strategy, "--strategy", strategy)["public_key"] for strategy in STRATEGIES]
    assert [verdict["valid"] for verdict in isoscope("validate", "--params", params, lines=publics)] == [
        True
    ] * 4
    shared = [
        run("derive", strategy, "--peer", "-", "--backend", backend, lines=[peer])["shared_key"]
        for strategy, peer, backend in zip(STRATEGIES, reversed(publics), backends() * 4, strict=False)
    ]
    assert shared == shared[::-1] and shared[0] != shared[1]


# A step of 2 goes up, along the kernel that has halves over F_p, and down. One on the twist is one on
# the curve of −A. `form` gives the A of a curve on the floor.
VELU = """
    cubic(E) = x^3 + E.a2 * x^2 + E.a4 * x + E.a6;
    roots(E) = polrootsmod(cubic(E));
    quotient(E, K) = ellinit(ellisogeny(E, K, 1));
    form(E) = my(f = subst(cubic(E), x, x + roots(E)[1])); polcoef(f, 2) / polcoef(f, 1)^((p + 1) / 4);
    up(A) = quotient(ellinit([0, A, 0, 1, 0]), [0, 0]);
    halved(E) = my(R = roots(E)); [r | r <- R, vecmin([issquare(r - s) | s <- R])][1];
    down(E) = [F | F <- [quotient(E, [r, 0]) | r <- roots(E)], #roots(F) == 1][1];
    two(A) = my(E = up(A)); form(down(quotient(E, [halved(E), 0])));
    odd(A, l) = my(E = ellinit([0, A, 0, 1, 0]), K = [0]); \
        while(K == [0], K = ellmul(E, random(E), (p + 1) / l)); form(quotient(E, K));
    walk(A, l, e) = for(k = 1, abs(e), A = sign(e) * if(l == 2, two(sign(e) * A), odd(sign(e) * A, l))); A;
    surface(A) = my(E = ellinit([0, -2 * A, 0, A^2 - 4, 0])); E.a2 / (-E.a4)^((p + 1) / 4);
"""


@pytest.mark.parametrize(
    ("params", "strategy", "exponents"),
    [
        ("crads-512", "hybrid", [-31, 21, 2, -1]),
        ("crads-512", "crads", [32, -11, -3, 0, 1]),
        ("csurf-512", "crads", [9, -8, 7, -6, 1]),
        ("csurf-512", "crads", [-6, 7, -5, 4, -1]),
        ("csurf-512", "csurf", [137, 1]),
        ("crads-1024", "crads", [-11, 4, 1]),
        ("crads-1792", "crads", [4, -3]),
        ("crads-2048", "crads", [-3, 4]),
        ("crads-3072", "crads", [3, -1]),
        ("crads-4096", "crads", [-2, 2]),
    ],
)
def test_public_keys_are_where_the_isogenies_of_pari_lead(params, strategy, exponents):
    digits = b"".join(exponent.to_bytes(2, "little", signed=True) for exponent in exponents).ljust(150, b"\0")
    lines, p = [f"isoscope-private-key 1 {params} {strategy}", digits.hex()], prime(params)
    public = bytes.fromhex(
        isoscope("pubkey", "--params", params, "--private", "-", lines=lines)[0]["public_key"]
    )
    steps = "".join(
        f"A = walk(A, prime({index + 1}), {exponent});" for index, exponent in enumerate(exponents)
    )
    key = "surface(A)" if params == "csurf-512" else "A"
    expected = gp(f"p = {p}; A = Mod(0, p); {VELU} {steps}\nprint(lift({key}))")
    assert [str(int.from_bytes(public, "little") * pow(256, -len(public), p) % p)] == expected

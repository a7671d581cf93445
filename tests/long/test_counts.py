"""Counts and isogenies, beside PARI/GP."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from peers.programs import ISOSCOPE, ROOT, backends, gp, isoscope

LIBRARY = f'read("{ROOT}/tests/long/curves.gp");\n'
# How many curves there are of each range of sizes. PARI's time sets the share of the large ones.
BANDS = {(8, 32): 1200, (33, 64): 1380, (65, 128): 1920, (129, 192): 420, (193, 256): 180}
CHUNK = 60


def flags(p, ainvs):
    return ["--p", str(p), "--ainvs", ",".join(map(str, ainvs))]


def ainvs_of(curve):
    return [int(term) for term in curve.get("ainvs") or [0, 0, 0, curve["a"], curve["b"]]]


def compare_chunk(seed, low, high):
    script = f"setrand({seed}); for(i=1,{CHUNK}, print_count({low} + random({high - low + 1}), i % 3 == 0))"
    curves = [json.loads(line) for line in gp(LIBRARY + script)]
    available = backends()
    for index, (p, ainvs, order, j) in enumerate(curves):
        options = ["--backend", available[seed % len(available)], "--threads", str(1 + index % 2)]
        # The general methods must be right where auto would take a short cut.
        methods = (
            ["auto"] + ["sea"] * (index % 3 == 2) + ["bsgs"] * (457 < p < 2**56) + ["schoof"] * (p < 2**36)
        )
        for method in methods:
            (answer,) = isoscope("count", *flags(p, ainvs), "--method", method, *options)
            assert (int(answer["order"]), int(answer["j_invariant"])) == (order, j), (p, ainvs, method)
        product = int(answer["unfactored"])
        for factor in answer["factors"]:
            product *= int(factor["prime"]) ** factor["exponent"]
        assert product == order
    return len(curves)


@pytest.mark.parametrize("band", BANDS, ids=str)
def test_seeded_curves_a_third_of_them_awkward_agree_with_ellcard(band):
    seeds = [1000 * band[0] + chunk for chunk in range(BANDS[band] // CHUNK)]
    with ThreadPoolExecutor(2) as pool:
        assert sum(pool.map(lambda seed: compare_chunk(seed, *band), seeds)) == BANDS[band]


def test_every_named_curve_has_its_published_order():
    for curve in isoscope("curves"):
        assert isoscope("count", "--curve", curve["name"])[0]["order"] == curve["order"], curve["name"]


@pytest.mark.parametrize("curve", ["--curve P-521", "--p 2^768-825 --a -3 --b 7"])
def test_the_largest_counts_stay_under_300_megabytes(curve):
    child = subprocess.Popen([ISOSCOPE, "count", "--threads", "2", *curve.split()])
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0 and usage.ru_maxrss < 300_000


def test_special_curves_of_thousands_of_bits():
    script = "p = 2^2203 - 1; print(ellcard(ellinit([0, 7], p))); p = nextprime(2^3000);"
    script += "while(p % 4 != 1, p = nextprime(p + 1)); print(p); print(ellcard(ellinit([7, 0], p)))"
    sextic, p, quartic = gp(script)
    assert isoscope("count", "--p", "2^2203 - 1", "--a", "0", "--b", "7")[0]["order"] == sextic
    assert isoscope("count", "--p", p, "--a", "7", "--b", "0")[0]["order"] == quartic
    assert isoscope("count", "--model", "montgomery", "--p", "crads-4096", "--a", "0")[0]["trace"] == "0"


def test_neighbors_are_the_rational_factors_of_the_division_polynomial():
    script = """
        setrand(1); {for(i = 1, 900, l = pick([3, 5, 7, 11, 13, 17]); c = any_curve(8 + random(60), i % 5);
          if(i % 7 == 0, c[1] = pick([2, 3, 19, 23, 29]);
            until(#ellinit(c[2], c[1]), c[2] = vector(5, k, random(c[1]))));
          E = ellinit(c[2], c[1]); if(l != E.p, print([c, l, [[h, image(E, h)] | h <- kernels(E, l)]])))}
    """
    scalar = 0
    for (p, ainvs), degree, expected in map(json.loads, gp(LIBRARY + script)):
        (answer,) = isoscope("neighbors", *flags(p, ainvs), "--degree", str(degree))
        found = [[list(map(int, n["kernel_polynomial"])), ainvs_of(n["curve"])] for n in answer["neighbors"]]
        assert sorted(found) == sorted(expected), (p, ainvs, degree)
        scalar += len(found) > 2
    assert scalar > 10


def test_neighbors_of_large_degree_are_the_roots_of_the_classical_polynomial():
    script = """
        setrand(2); {foreach([2, 59, 101, 103], l, for(i = 1, 6,
          c = any_curve(96, 0); E = ellinit(c[2], c[1]);
          print([c, l, Vec(lift(polrootsmod(polmodular(l, 0, E.j, 'y), E.p)))])))}
    """
    for (p, ainvs), degree, roots in map(json.loads, gp(LIBRARY + script)):
        (answer,) = isoscope("neighbors", *flags(p, ainvs), "--degree", str(degree))
        assert [int(n["j_invariant"]) for n in answer["neighbors"]] == sorted(roots)


def test_isogenous_pairs_twists_and_strangers():
    script = """
        setrand(3); {for(i = 1, 240, c = any_curve(16 + random(100), i % 2); p = c[1]; E = ellinit(c[2], p);
          d = with_j(if(i % 3, walk(lift(E.j), p, pick([2, 3, 5, 7]), 2), random(p)), p);
          print([p, c[2], d[2], ellcard(E), ellcard(ellinit(d[2], p))]))}
    """
    for p, first, second, order, other_order in map(json.loads, gp(LIBRARY + script)):
        (answer,) = isoscope("isogenous", *flags(p, first), *flags(p, second))
        assert answer["isogenous"] == (order == other_order), (p, first, second)
        evidence = answer["evidence"]
        if answer["isogenous"]:
            assert int(evidence["order"]) == order
        else:
            for residues, points in zip(evidence["residues"], [order, other_order], strict=True):
                assert (p + 1 - points) % evidence["prime"] in residues
        claim = isoscope("check-order", *flags(p, first), "--order", str(other_order))
        assert claim[0]["correct"] == (order == other_order)


def test_the_generator_writes_the_files_of_the_table(tmp_path):
    command = "cargo run --locked --release --package isoscope-tools --example modular"
    subprocess.run([*command.split(), tmp_path], cwd=ROOT, check=True)
    written, stored = (
        {path.relative_to(root): path.read_bytes() for path in root.glob("core/*/data/**/[0-9]*.bin")}
        for root in (tmp_path, ROOT)
    )
    assert written == stored and len(stored) == 77

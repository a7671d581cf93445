"""The Python package as it is installed, and beside highctidh, Sage, PARI and Dask."""

import json
import math
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import highctidh as theirs
import pytest

import isoscope
from isoscope import Curve, Field, Point
from isoscope import highctidh as ours
from peers.programs import ROOT, gp

FIRST_LINES = "import isoscope; print(isoscope.Curve(p=9739, a=497, b=1768).order())"


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_pip_installs_it_in_a_fresh_environment_without_node(source, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    (tmp_path / "blocked").mkdir()
    for name in ["node", "npm", "npx"]:
        (tmp_path / "blocked" / name).symlink_to(shutil.which("false"))
    env = os.environ | {"PATH": f"{tmp_path / 'blocked'}{os.pathsep}{os.environ['PATH']}"}
    (wheel,) = (ROOT / "target/wheel").glob("*-cp310-abi3-*.whl")
    (sdist,) = (ROOT / "target/sdist").glob("*.tar.gz")
    target = {"wheel": wheel, "sdist": sdist, "git": f"git+{ROOT.as_uri()}"}[source]
    subprocess.run([tmp_path / "env/bin/pip", "install", target], cwd=tmp_path, env=env, check=True)
    assert (
        subprocess.check_output([tmp_path / "env/bin/python", "-c", FIRST_LINES], cwd=tmp_path) == b"9735\n"
    )


def test_auditwheel_accepts_the_wheel_for_the_oldest_linux():
    (wheel,) = (ROOT / "target/wheel").glob("*-manylinux*.whl")
    report = " ".join(
        subprocess.check_output([sys.executable, "-m", "auditwheel", "show", wheel], text=True).split()
    )
    assert 'is consistent with the following platform tag: "manylinux_2_17_' in report


def recording(seed):
    stream = random.Random(seed)
    calls = []

    def fill(buffer, context):
        calls.append((len(buffer), context))
        buffer[:] = stream.randbytes(len(buffer))

    return fill, calls


@pytest.mark.parametrize("size", [511, 512, 1024, 2048])
def test_fresh_seeds_give_highctidhs_keys_by_the_same_calls(size):
    for seed in (os.urandom(8).hex() for _ in range(500)):
        outcomes = []
        for module in (ours, theirs):
            fill, calls = recording(seed)
            outcomes.append((bytes(module.ctidh(size).generate_secret_key(rng=fill, context=7)), calls))
        assert outcomes[0] == outcomes[1], seed


@pytest.mark.parametrize(("size", "rounds"), [(511, 10), (512, 10), (1024, 3), (2048, 1)])
def test_fresh_keys_give_highctidhs_bytes(size, rounds):
    def outcome(module, keys):
        ctidh = module.ctidh(size)
        alice, bob = map(ctidh.private_key_from_bytes, keys)
        public = bob.derive_public_key()
        written = ctidh.public_key()
        ctidh.csidh(written, public, alice)
        results = [
            public,
            ctidh.dh(alice, public),
            ctidh.blind(alice, public),
            ctidh.blind_dh(bob, alice, public),
        ]
        return [
            *map(bytes, results),
            bytes(written),
            list(public.A),
            list(alice.e),
            repr(public),
            len(public),
        ]

    for _ in range(rounds):
        keys = [bytes(module.ctidh(size).generate_secret_key()) for module in (ours, theirs)]
        assert outcome(ours, keys) == outcome(theirs, keys), keys


@pytest.mark.parametrize("module", [ours, theirs])
def test_zero_bytes_are_no_public_key_but_the_base_curve_validates(module):
    ctidh = module.ctidh(512)
    with pytest.raises(module.InvalidPublicKey):
        ctidh.public_key_from_bytes(bytes(64))
    assert ctidh.validate(ctidh.public_key.frombytes(bytes(64), validate=False))


def test_every_public_name_of_highctidh_is_there():
    def names(item):
        return {name for name in dir(item) if not name.startswith("_")}

    raw_functions = {"csidh_private", "csidh_private_withrng", "csidh_private_withrng_bytes"}
    mine, other = ours.ctidh(512), theirs.ctidh(512)
    assert names(other) - names(mine) == raw_functions
    assert names(other.private_key()) <= names(mine.private_key()) and names(other.base) <= names(mine.base)
    classes = {name for name, item in vars(theirs).items() if getattr(item, "__module__", "") == "highctidh"}
    assert classes == set(ours.__all__)


def test_sages_values_go_in_and_come_back():
    import passagemath_schemes as sage

    for field in [
        sage.GF(9739),
        sage.GF(2**127 - 1),
        sage.GF((431, 2), "i", modulus=[1, 0, 1]),
        sage.GF(13**4),
    ]:
        theirs = sage.EllipticCurve(field, [1, field.gen(), 3, 4, 5])
        curve = Curve(theirs)
        assert curve.field() == Field(field) and curve == Curve(field, theirs.a_invariants())
        assert curve.to_sage() == theirs and curve.order() == theirs.order()
        assert curve.field()(curve.j_invariant()).to_sage() == theirs.j_invariant()
        point = theirs.random_point()
        scalar = sage.ZZ(2) ** 70 + 1
        assert (scalar * Point(point)).to_sage() == scalar * point
        assert (curve.point(point) + point).to_sage() == 2 * point
        assert Point(theirs(0)) == curve.infinity() and curve.infinity().to_sage() == theirs(0)
        assert curve.field()(sage.QQ(2) / 3) == field(2) / 3
        if field.degree() == 1:
            assert isoscope.audit(theirs, seconds=0).result != "pass"
    assert Field(433, "t^3 + 5").generator().to_sage().minpoly().list() == [5, 0, 0, 1]
    assert Curve("Ed25519").generator().to_sage().curve().j_invariant() == Curve("Curve25519").j_invariant()
    for wrong in [
        lambda: Field(101)(sage.GF(103)(5)),
        lambda: Field(101)(sage.Zmod(202)(5)),
        lambda: Curve(sage.EllipticCurve([1, 1])),
        lambda: Curve(p=101, a=1, b=1).point(sage.EllipticCurve(sage.GF(101), [2, 1])(0, 1)),
    ]:
        with pytest.raises(ValueError):
            wrong()


def test_the_action_on_the_surface_at_1021_bits_is_that_of_pari():
    primes = [n for n in range(3, 752) if all(n % d for d in range(2, n)) and n not in (557, 701)]
    p = 8 * math.prod(primes) - 1
    steps = random.sample(primes[:40], 3)
    script = f"""p = {p}; root(x) = Mod(lift(x), p)^((p + 1)/4);
        E = ellinit([0, 3/root(2), 0, 1, 0]);
        step(l) = my(K = [0]); while(K == [0], K = ellmul(E, random(E), (p + 1)/l)); \
            ellinit(ellisogeny(E, K, 1));
        foreach({steps}, l, E = step(l)); f = x^3 + E.a2*x^2 + E.a4*x + E.a6;
        form(r) = my(b = subst(f', x, r)); if(issquare(b), (3*r + E.a2)/root(b), Mod(0, p));
        print(lift(select(A -> issquare(A + 2) && issquare(A - 2), apply(form, Vec(polrootsmod(f))))))"""
    exponents = [0, *(int(prime in steps) for prime in primes)]
    assert [isoscope.act(p, exponents, key_model="montgomery+surface")] == json.loads(gp(script)[0]), steps


def test_a_search_on_dask_outlives_a_killed_worker(monkeypatch):
    from dask.distributed import Client, LocalCluster

    monkeypatch.syspath_prepend(ROOT / "core/python/examples")
    from dask_search import first_curve

    family = {"p": 2**160 - 47, "a": -3, "vary": "b", "twist_cofactor": 1}
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client, ThreadPoolExecutor(1) as thread:
        workers = client.run(os.getpid)
        result = thread.submit(first_curve, client, 4, **family)
        while not (busy := [address for address, tasks in client.processing().items() if tasks]):
            time.sleep(0.01)
        os.kill(workers[busy[0]], signal.SIGKILL)
        assert not result.done()
        found = result.result(600)
        verdicts = client.submit(
            isoscope.validate_all, "toy-419", range(419), encoding="integer", strict=False
        ).result()
    assert found.curve == isoscope.search(**family).curve
    assert gp(f"print(ellcard(ellinit([-3, {found.value}], {family['p']})))") == [str(found.order)]
    assert sum(map(bool, verdicts)) == 27

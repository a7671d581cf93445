"""Logarithms of fresh instances from PARI/GP: large ones, stopped ones, transferred ones, and on Dask."""

import os
import random
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from peers.logarithms import instances
from peers.programs import ISOSCOPE, ROOT, backends, gp, isoscope

SEED = random.randrange(1, 2**32)


@pytest.mark.parametrize("backend", backends())
def test_every_width_of_field(backend):
    for bits in [30, 42, 64, 66, 98, 128, 200, 256, 326, 384, 512, 1024]:
        # A small field has no curves with a subgroup of a chosen size.
        for case in instances(bits, 30 if bits >= 64 else bits, 4, SEED):
            assert isoscope(*case.flags(), "--backend", backend)[0]["log"] == str(case.log), case


def test_a_prime_order_of_60_bits_is_killed_and_interrupted_and_goes_on(tmp_path):
    (case,) = instances(60, 60, 1, SEED)
    flags = [*case.flags(), "--save", str(tmp_path / "points")]
    with subprocess.Popen([ISOSCOPE, *flags, "--threads", "1"]) as child:
        while not (tmp_path / "points").exists():
            time.sleep(0.01)
        child.kill()
    with subprocess.Popen([ISOSCOPE, *flags, "--threads", "1"], stdout=subprocess.PIPE, text=True) as child:
        time.sleep(0.5)
        child.send_signal(signal.SIGINT)
        # It may have been lucky.
        assert (child.wait(), "saved " in child.stdout.read()) in [(3, True), (0, False)]
    (stopped,) = isoscope(*flags, "--seconds", "0.05")
    (answer,) = isoscope(*flags)
    assert answer["log"] == str(case.log) and answer["steps"] >= stopped["steps"] > 10**7
    assert isoscope(*flags)[0] == answer


def test_a_full_table_stays_under_200_megabytes(tmp_path):
    # A promise that is false keeps the kangaroos going for eight times the usual steps.
    point = ",".join(
        isoscope("multiply", "--curve", "secp256k1", "--point", "G", "--scalar", "2^99")[0]["point"]
    )
    flags = [
        "log",
        "--curve",
        "secp256k1",
        "--point",
        point,
        "--bound",
        "2^55",
        "--save",
        str(tmp_path / "points"),
    ]
    for _ in range(2):
        assert isoscope(*flags)[0]["reason"] == "beyond_bound"
    assert (tmp_path / "points").stat().st_size > 20e6
    command = [ISOSCOPE, *flags, "--merge", tmp_path / "points"]
    _, _, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert usage.ru_maxrss < 200_000


@pytest.mark.parametrize(
    ("p", "equation"),
    [
        ("4 * nextprime(2^60 + k) - 1", "--a 1 --b 0"),
        ("6 * nextprime(2^60 + k) - 1", "--a 0 --b 1"),
    ],
)
def test_pari_finishes_a_transfer(p, equation):
    (p,) = gp(f"k = {SEED}; while(!isprime({p}), k += 100); print({p})")
    curve = ["--p", p, *equation.split()]
    base = ",".join(isoscope("group", *curve)[0]["generators"][0])
    log = random.randrange(int(p))
    point = ",".join(isoscope("multiply", *curve, "--point", base, "--scalar", str(log))[0]["point"])
    (answer,) = isoscope("log", *curve, "--base", base, "--point", point, "--seconds", "0.1")
    run = subprocess.run(["gp", "-qf"], input=answer["script"], capture_output=True, text=True, check=True)
    assert int(run.stdout) == log % int(answer["modulus"])


def test_a_logarithm_on_dask_outlives_a_killed_worker(monkeypatch):
    from dask.distributed import Client, LocalCluster

    from isoscope import Curve

    monkeypatch.syspath_prepend(ROOT / "core/python/examples")
    monkeypatch.setenv("ISOSCOPE_THREADS", "1")
    from dask_log import log

    (case,) = instances(58, 58, 1, SEED)
    curve = Curve(p=case.p, a=case.a, b=case.b)
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client, ThreadPoolExecutor(1) as thread:
        workers = client.run(os.getpid)
        result = thread.submit(log, client, curve.point(case.u, case.v), curve.point(case.x, case.y), 2, 0.3)
        while not (busy := [address for address, tasks in client.processing().items() if tasks]):
            time.sleep(0.01)
        os.kill(workers[busy[0]], signal.SIGKILL)
        assert not result.done()
        assert result.result(600) == case.log

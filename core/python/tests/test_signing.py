"""Signing with SQIsign 3.0."""

import io
import os
import subprocess
import sys

import pytest

import isoscope
from isoscope import sqisign

PARAMS = "SQIsign_p324_3"


@pytest.fixture(scope="module")
def key():
    return sqisign.generate(params=PARAMS)


def holds(key, signature, message):
    verdict = sqisign.verify(sqisign.public_key(key), signature, message)
    return verdict.valid and (verdict.params, verdict.level) == (PARAMS, 1)


def test_bytes_files_and_pipes_are_signed(key, tmp_path):
    message = os.urandom(1 << 20)
    (tmp_path / "message").write_bytes(message)
    with (tmp_path / "message").open("rb") as file:
        file.read(5)
        assert holds(key, sqisign.sign(key, file), message[5:])
    with subprocess.Popen(["cat", tmp_path / "message"], stdout=subprocess.PIPE) as process:
        assert holds(key, sqisign.sign(key, process.stdout), message)
    assert holds(key, sqisign.sign(bytearray(key), memoryview(b"abc")), b"abc")
    assert not holds(key, sqisign.sign(key, b""), b"abc")


def test_batches_keep_their_order():
    keys = sqisign.generate_all(10, params=PARAMS)
    assert len(set(keys)) == 10
    messages = [bytes(length) for length in range(19)]
    signatures = sqisign.sign_all(keys[7], iter(messages))
    assert all(holds(keys[7], *pair) for pair in zip(signatures, messages, strict=True))


def test_keys_of_every_scheme_tell_their_own_in_one_batch(key):
    keys = [key, sqisign.generate(), sqisign.generate(params="SQIsign_p664_17")]
    verdicts = sqisign.verify_all((sqisign.public_key(key), sqisign.sign(key, b"a"), b"a") for key in keys)
    assert [(each.valid, each.params) for each in verdicts] == [
        (True, PARAMS),
        (True, None),
        (True, "SQIsign_p664_17"),
    ]


def test_a_parent_and_its_forks_draw_different_keys_and_signatures():
    program = f"""
import os, sys
sys.path = {sys.path!r}
from isoscope import sqisign
key = sqisign.generate(params={PARAMS!r})
sqisign.sign(key, b"first")
children = [os.fork(), os.fork()]
os.write(1, f"{{sqisign.sign(key, b'same').hex()}} {{sqisign.generate(params={PARAMS!r}).hex()}} ".encode())
"""
    drawn = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert len(drawn) == len({value[:160] for value in drawn}) == 8


def test_mistakes_are_named(key):
    class Failing(io.BytesIO):
        def read(self, size=-1):
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        sqisign.sign(key, Failing())
    with pytest.raises(isoscope.IsoscopeError, match="damaged"):
        sqisign.sign(key[:-1] + bytes([key[-1] ^ 1]), b"a")
    mistakes = {
        "encode the text": lambda: sqisign.sign(key, "text"),
        "binary mode": lambda: sqisign.sign(key, io.StringIO("text")),
        "fromhex": lambda: sqisign.sign(key.hex(), b"a"),
        "list of messages": lambda: sqisign.sign_all(key, b"one"),
        "not both": lambda: sqisign.generate(3, params=PARAMS),
        "params=": lambda: sqisign.generate(PARAMS),
    }
    for words, mistake in mistakes.items():
        with pytest.raises(TypeError, match=words):
            mistake()

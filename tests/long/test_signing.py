"""Signing with SQIsign 3.0, beside the live crate sqisign-rs."""

import random
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from bench.timing import MEASURE
from peers import sqisign_rs
from peers.programs import ISOSCOPE, as_lines, backends, isoscope
from peers.sqisign_rs import Signed

FRESH = 300
each_set = pytest.mark.parametrize("params", sqisign_rs.SETS, ids=lambda params: params.name)


def in_halves(work, items):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(work, [items[: len(items) // 2], items[len(items) // 2 :]])
    return first + second


def measure(lines, *arguments):
    return subprocess.check_output([MEASURE, *arguments], input=as_lines(lines), text=True).split()


@each_set
def test_fresh_seeds_give_the_peers_bytes_and_each_side_verifies(params):
    seed = random.getrandbits(60)
    print("seed", seed)
    questions = sqisign_rs.fresh_questions(FRESH, random.Random(seed))
    expected = in_halves(lambda half: sqisign_rs.answer(params, half)[0], questions)
    for rank, backend in enumerate(backends()):
        some = questions if rank == 0 else questions[: FRESH // 15]
        assert (
            in_halves(lambda half, on=backend: measure(half, "answer", params.name, on), some)
            == expected[: len(some)]
        )

    def signed(question, answer):
        key, signature = map(bytes.fromhex, answer.split(","))
        return Signed(key[: 2 * params.part_length + 1], signature, bytes.fromhex(question.split(",")[2]))

    items = list(map(signed, questions, expected))
    assert all(in_halves(lambda half: sqisign_rs.verify(params, half)[0], items))
    answers = isoscope("sqisign", "verify", "-", lines=[item.line() for item in items])
    assert [answer["valid"] for answer in answers] == [True] * FRESH


class NistGenerator:
    """CTR_DRBG on OpenSSL's AES-256."""

    def __init__(self, seed):
        self.state = bytes(48)
        self.state = bytes(a ^ b for a, b in zip(self.stream(48), seed, strict=True))

    def stream(self, length):
        key, counter = self.state[:32], (int.from_bytes(self.state[32:]) + 1) % 2**128
        command = ["openssl", "enc", "-aes-256-ctr", "-K", key.hex(), "-iv", f"{counter:032x}"]
        return subprocess.check_output(command, input=bytes(length))

    def draw(self, length):
        stream = self.stream(length + -length % 16 + 48)
        self.state = stream[-48:]
        return stream[:length]


@each_set
def test_the_known_answers_are_the_peers_from_nists_seeds(params):
    requests, records, questions = NistGenerator(bytes(range(48))), [], []
    for count in range(100):
        seed, message = requests.draw(48), requests.draw(33 * (count + 1))
        generator = NistGenerator(seed)
        records.append((count, seed.hex().upper(), message.hex().upper()))
        questions.append(",".join(part.hex() for part in (generator.draw(48), generator.draw(48), message)))
    answers = in_halves(lambda half: sqisign_rs.answer(params, half)[0], questions)
    expected = f"# {params.name}\n\n"
    for (count, seed, message), answer in zip(records, answers, strict=True):
        key, signature = answer.upper().split(",")
        expected += f"count = {count}\nseed = {seed}\nmlen = {len(message) // 2}\nmsg = {message}\n"
        expected += f"pk = {key[: 4 * params.part_length + 2]}\nsk = {key}\n"
        expected += f"smlen = {len(signature + message) // 2}\nsm = {signature}{message}\n\n"
    assert (
        subprocess.check_output([ISOSCOPE, "sqisign", "known-answers", "--params", params.name], text=True)
        == expected
    )


def test_ten_thousand_keys_and_signatures_are_made_with_no_failure():
    messages = [str(number) for number in range(10_000)]
    seconds = in_halves(lambda half: measure(half, "sign", "SQIsign_p324_3", backends()[0], "1"), messages)
    assert len(seconds) == 6
    print("the slowest signature took", max(map(float, seconds[2::3])), "s")

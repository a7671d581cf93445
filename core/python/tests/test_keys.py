"""Validation, the action, key exchange and signatures."""

import json
import pickle
from pathlib import Path

import pytest

import isoscope
from isoscope import sqisign

VECTORS = Path(__file__).resolve().parents[3] / "tests/vectors"
# Figure 1 of the CSIDH paper.
TOY_KEYS = {0, 6, 9, 15, 29, 40, 51, 75, 124, 144, 158, 174, 191, 199}
TOY_KEYS |= {419 - a for a in TOY_KEYS if a}


def cases(name):
    return [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_text().splitlines()]


def test_honest_keys_are_valid_as_bytes_and_as_text():
    requests = [case["request"] for case in cases("keys") if case["kind"] == "honest key"]
    keys = [bytes.fromhex(request["key"]) for request in requests if request["params"] == "ctidh-512"]
    assert keys
    for spell in (bytes, bytearray, memoryview, bytes.hex):
        assert all(isoscope.validate_all("ctidh-512", map(spell, keys)))
    for bad, reason in [(keys[0][:-1], "malformed"), (b"\xff" * 64, "out_of_range"), ("\ud800", "malformed")]:
        verdict = isoscope.validate("ctidh-512", bad)
        assert not verdict and verdict.reason == reason
        assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_a_stream_longer_than_a_chunk_keeps_its_order():
    heard = []
    keys = (number % 419 for number in range(10_000))
    verdicts = isoscope.validate_all(419, keys, encoding="integer", progress=lambda *step: heard.append(step))
    valid = TOY_KEYS - {0}
    assert [verdict.valid for verdict in verdicts] == [number % 419 in valid for number in range(10_000)]
    assert heard[-1] == (10_000, None)


def test_the_base_curve_is_valid_only_on_request():
    assert isoscope.validate_all("ctidh-512", [bytes(64)])[0].reason == "base_curve"
    verdict = isoscope.validate("ctidh-512", bytes(64), strict=False)
    assert verdict and verdict.warnings == ("base_curve",)


def test_mistaken_arguments_give_no_verdict():
    for call in [
        lambda: isoscope.validate("toy-419", 158),
        lambda: isoscope.validate("toy-419", None),
        lambda: isoscope.validate_all("toy-419", b"12345678"),
        lambda: isoscope.validate("toy-419", b"", key_model="montgomery-"),
    ]:
        with pytest.raises(TypeError):
            call()
    with pytest.raises(ValueError, match="ctidh-512"):
        isoscope.validate_all("ctidh-513", [])


def test_stored_certificates_verify_and_changed_ones_do_not():
    certificate = isoscope.Curve(p=419, model="montgomery", a=158).certificate()
    assert isoscope.verify_certificate(certificate)
    assert not isoscope.verify_certificate(certificate | {"curve": {"p": "419", "ainvs": [0, 1, 0, 1, 0]}})
    for stored in cases("certificates-v1"):
        verification = isoscope.verify_certificate(stored)
        assert verification.verified and bool(verification) == stored["supersingular"]


def test_a_certificate_proves_only_its_own_key_valid():
    key = (158 * 2**64 % 419).to_bytes(8, "little")
    certificate = isoscope.validate("toy-419", key, certificate=True).certificate
    assert isoscope.verify_certificate(certificate, params="toy-419", key=key).valid
    assert isoscope.verify_certificate(certificate, params=419)
    for wanted in [{"params": "toy-419", "key": bytes(8)}, {"params": "csidh-512"}]:
        verification = isoscope.verify_certificate(certificate, **wanted)
        assert verification.verified and not verification
    with pytest.raises(ValueError, match="parameter set"):
        isoscope.verify_certificate(certificate, key=key)


def test_the_action_reaches_every_toy_key():
    assert {isoscope.act("toy-419", [k, 0, 0]) for k in range(27)} == TOY_KEYS
    with pytest.raises(ValueError, match="^start: .*ordinary"):
        isoscope.act("toy-419", [0, 0, 0], 1)
    with pytest.raises(ValueError, match=r"^exponents\[2\]: "):
        isoscope.act("toy-419", [0, 0, 10**9])


def test_x25519_gives_the_keys_of_rfc_7748():
    exchange = pickle.loads(pickle.dumps(isoscope.KeyExchange("x25519")))
    alice = exchange.read_private_key("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a\n")
    bob = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"
    assert exchange.public_key(alice).hex().startswith("8520f0098930a754")
    assert exchange.derive(alice, bob, hashed=False).hex().startswith("4a5d9d5ba4ce2de1")
    with pytest.raises(ValueError) as caught:
        exchange.derive(alice, bytes(32))
    assert caught.value.code == "invalid_public_key"


def test_a_signature_holds_for_its_message_alone():
    private_key = sqisign.generate()
    signature = sqisign.sign(private_key, b"Hello")
    public_key = sqisign.public_key(private_key)
    assert sqisign.verify(public_key, signature.hex(), b"Hello").level == 1
    assert not sqisign.verify(public_key, signature, b"Hello!")
    assert sqisign.verify(public_key, signature[1:], b"Hello").reason == "malformed_signature"
    with pytest.raises(ValueError):
        sqisign.generate(2)


def test_signatures_of_version_3_get_the_peers_verdicts():
    params = "SQIsign_p324_3"
    lone = [case for case in cases("sqisign-3") if case["path"] == "/v1/sqisign/verify"]
    lone = [case for case in lone if case["request"]["params"] == params]
    names = ("public_key", "signature", "message")
    items = [tuple(bytes.fromhex(case["request"][name]) for name in names) for case in lone]
    verdicts = sqisign.verify_all(iter(items), params=params)
    assert [verdict.valid for verdict in verdicts] == [case["expect"]["valid"] for case in lone]
    key, signature, message = items[1]
    assert sqisign.verify(key.hex(), bytearray(signature), memoryview(message), params=params).level == 1
    assert sqisign.verify(key, signature, message).params == params
    assert isoscope.validate(params, key)
    with pytest.raises(TypeError):
        sqisign.verify(key, signature, "text", params=params)
    with pytest.raises(ValueError):
        sqisign.verify_all([], params="SQIsign")


def test_a_list_of_verdicts_is_never_a_false_yes():
    def verdicts(*keys):
        return isoscope.validate_all("toy-419", keys, encoding="integer")

    assert verdicts(158, 6) and not verdicts()
    for mixed in (verdicts(158, 1), sqisign.verify_all([(b"", b"", b"")])):
        for twin in (mixed, pickle.loads(pickle.dumps(mixed))):
            with pytest.raises(TypeError, match="all"):
                bool(twin)


def test_a_point_is_a_key_in_each_encoding():
    # The generators of SEC 2 and RFC 8032.
    encodings = {
        "secp256k1": "0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798",
        "Ed25519": "58" + "66" * 31,
    }
    for name, digits in encodings.items():
        curve = isoscope.Curve(name)
        generator = curve.generator()
        assert generator.encode().hex() == digits
        assert curve.decode(bytes.fromhex(digits)) == generator
        keys = [(k * generator).encode() for k in (2, 3)] + [b"\xff" * (len(digits) // 2)]
        assert [verdict.valid for verdict in isoscope.validate_all(name, keys)] == [True, True, False]
    assert generator in curve.lift_y(generator.xy()[1])


def test_a_certificate_names_its_curve_and_its_owner():
    verdict = isoscope.validate("auto", (VECTORS / "key-files/request.pem").read_text())
    assert verdict.valid and verdict.curve and "CN=" in verdict.owner

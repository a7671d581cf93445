"""Fresh keys, exchanged in both directions with highctidh, CIRCL and OpenSSL, and held to PARI/GP."""

import hashlib
import subprocess

import pytest

from peers.ctidh import Highctidh
from peers.programs import EXCHANGE, backends, circl_exchanges, gp, isoscope, prime


class Party:
    """Isoscope's command line, with a fresh key or a given one."""

    def __init__(self, file, params, backend, private=None):
        self.flags = ["--params", params, "--private", str(file), "--backend", backend]
        if private is not None:
            file.write_text(private.hex())
        self.public = bytes.fromhex(isoscope("pubkey" if private else "keygen", *self.flags)[0]["public_key"])
        self.private = bytes.fromhex(file.read_text())

    def derive(self, peer, *flags):
        return bytes.fromhex(
            isoscope("derive", *self.flags, "--peer", "-", *flags, lines=[peer.hex()])[0]["shared_key"]
        )


@pytest.mark.parametrize("backend", backends())
@pytest.mark.parametrize("bits", [511, 512, 1024, 2048])
def test_with_highctidh(bits, backend, tmp_path):
    peer = Highctidh(bits)
    for number in range(1 if bits == 2048 else 5):
        ours, theirs = Party(tmp_path / f"{number}", peer.params, backend), peer.fresh_private_key()
        assert ours.derive(peer.public_key(theirs)) == peer.derive(theirs, ours.public)
        # Each also reads the other's private key.
        assert peer.public_key(ours.private) == ours.public
        assert Party(tmp_path / "theirs", peer.params, backend, theirs).public == peer.public_key(theirs)


@pytest.mark.parametrize("backend", backends())
def test_with_circl(backend, tmp_path):
    for number in range(5):
        ours = Party(tmp_path / f"{number}", "csidh-512", backend)
        theirs, ours_there = circl_exchanges([(ours.public, None), (ours.public, ours.private)])
        assert ours.derive(theirs.public, "--unhashed") == theirs.shared
        assert ours.derive(theirs.public) == hashlib.shake_256(theirs.shared).digest(64)
        assert ours_there.public == ours.public
        assert Party(tmp_path / "theirs", "csidh-512", backend, theirs.private).public == theirs.public


@pytest.mark.parametrize("backend", backends())
def test_with_the_pem_files_of_openssl(backend, tmp_path):
    def openssl(command):
        return subprocess.check_output(["openssl", *command.split()], cwd=tmp_path)

    for _ in range(20):
        for name in "ab":
            openssl(f"genpkey -algorithm X25519 -out {name}")
            openssl(f"pkey -in {name} -pubout -out {name}.pub")
        files = ["--private", str(tmp_path / "a"), "--peer", str(tmp_path / "b.pub")]
        (ours,) = isoscope("derive", "--params", "x25519", "--unhashed", "--backend", backend, *files)
        assert ours["shared_key"] == openssl("pkeyutl -derive -inkey b -peerkey a.pub").hex()


@pytest.mark.parametrize("backend", backends())
def test_the_million_iterations_of_rfc_7748(backend):
    result = subprocess.check_output([EXCHANGE, "iterate", "x25519", backend, "1000000"], text=True)
    assert result.strip() == "7c3911e0ab2586fd864497297e575e6f3bc601c0883c30df5f4dd2d24f665424"


@pytest.mark.parametrize(("params", "count"), [("csidh-1024", 130), ("csidh-1792", 207)])
def test_the_sets_that_have_no_peer_against_pari(params, count, tmp_path):
    exponents, p = {0: 1, 7: -1, 40: 1, count - 1: -1}, prime(params)
    digits = "".join(f"{exponents.get(index, 0) % 16:x}" for index in range(count + count % 2))
    public = Party(tmp_path / "key", params, "auto", bytes.fromhex(digits)).public
    a = int.from_bytes(public, "little") * pow(256, -len(public), p) % p
    # A step on the twist is one on the curve of −A. Each image is brought back to Montgomery form.
    script = f"""p = {p}; L = factor((p + 1) / 4)[, 1]; A = Mod(0, p);
        step(A, l) = my(E = ellinit([0, A, 0, 1, 0]), K = [0], f, r, u); \
            while(K == [0], K = ellmul(E, random(E), (p + 1) / l)); \
            E = ellinit(ellisogeny(E, K, 1)); f = x^3 + E.a2 * x^2 + E.a4 * x + E.a6; r = polrootsmod(f)[1]; \
            f = subst(f, x, x + r); u = polcoef(f, 1)^((p + 1) / 4); polcoef(f, 2) / u;
        {"".join(f"A = {sign} * step({sign} * A, L[{index + 1}]);" for index, sign in exponents.items())}
        print(lift(A))"""
    assert gp(script) == [str(a)]

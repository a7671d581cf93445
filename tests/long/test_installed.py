"""The program as it is installed, outside the checkout."""

import os
import shutil
import subprocess
import tarfile

from peers.programs import ISOSCOPE, ROOT, circl_keys


def validates(binary, folder):
    command = [binary, "validate", "--params", "csidh-512", "--key", circl_keys(1)[0].hex()]
    return subprocess.check_output(command, cwd=folder, env={}, text=True).startswith("valid")


def test_the_archive(tmp_path):
    (archive,) = (ROOT / "dist").glob("*.tar.gz")
    with tarfile.open(archive) as files:
        files.extractall(tmp_path, filter="data")
    (binary,) = tmp_path.glob("*/isoscope")
    assert validates(binary, tmp_path)


def test_cargo_install_of_the_last_commit_without_node(tmp_path):
    (tmp_path / "blocked").mkdir()
    for name in ["node", "npm", "npx"]:
        (tmp_path / "blocked" / name).symlink_to(shutil.which("false"))
    env = os.environ | {"PATH": f"{tmp_path / 'blocked'}{os.pathsep}{os.environ['PATH']}"}
    command = ["cargo", "install", "--locked", "--git", ROOT.as_uri(), "--root", tmp_path]
    subprocess.run([*command, "--target-dir", ROOT / "target/install"], cwd=tmp_path, env=env, check=True)
    assert validates(tmp_path / "bin/isoscope", tmp_path)


def test_a_million_keys_stay_under_50_megabytes(tmp_path):
    # Small keys keep this quick; `make bench SECTIONS=memory` does the same at 512 bits.
    keys = tmp_path / "keys.txt"
    with keys.open("w") as file:
        file.writelines(f"{number % 419:0128}\n" for number in range(1_000_000))
    flags = ["validate", "--params", "toy-419", "--encoding", "integer", "--json", "--threads", "2"]
    with subprocess.Popen(
        [ISOSCOPE, *flags, keys, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        valid = sum(b'"valid":true' in child.stdout.readline() for _ in range(1_000_000))
        # It now waits for standard input, so its peak can be read.
        with open(f"/proc/{child.pid}/status") as status:
            peak_kilobytes = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
        child.stdin.close()
    # 27 curves are supersingular, and the base curve is no valid key.
    assert 26 * (1_000_000 // 419) <= valid <= 26 * (1_000_000 // 419 + 1)
    assert peak_kilobytes < 50_000

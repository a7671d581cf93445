"""Stand-ins for the images that our files name, made from Debian, since the test's engine can pull none."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from peers.programs import ROOT, TOOLS


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options).strip()


def prepare(work):
    """Fills two folders with all that needs a network: the system, and the toolchains and packages."""
    system, builder = work / "system", work / "builder"
    if not (system / "usr/bin/wget").exists():
        shutil.rmtree(system, ignore_errors=True)
        output("debootstrap", "--variant=minbase", "--include=gcc,libc6-dev,make,wget", "bookworm", system)
    shutil.copy(TOOLS / "caddy", system / "usr/bin/caddy")

    shutil.rmtree(builder, ignore_errors=True)
    output("cp", "--archive", "--link", system, builder)
    # Node is where its own image has it.
    shutil.copytree(
        Path(shutil.which("npm")).resolve().parents[1], builder / "usr/local/lib/node_modules/npm"
    )
    shutil.copy(shutil.which("node"), builder / "usr/local/bin/node")
    path = f"{ROOT}/target/rust-wasm/bin:{os.environ['PATH']}"
    toolchain = Path(output("rustc", "--print", "sysroot", env=os.environ | {"PATH": path}))
    (builder / "rust").mkdir()
    output("cp", "--archive", toolchain / "bin", toolchain / "lib", builder / "rust")

    (builder / "root/.cargo").mkdir()
    sources = output("cargo", "vendor", "--locked", builder / "crates", cwd=ROOT, stderr=subprocess.DEVNULL)
    (builder / "root/.cargo/config.toml").write_text(sources.replace(str(builder), ""))
    with tempfile.TemporaryDirectory() as copy:
        files = ["package.json", "package-lock.json", "wasm/package.json", "web/package.json"]
        output("cp", "--parents", *files, copy, cwd=ROOT)
        output("npm", "ci", "--ignore-scripts", "--no-audit", "--cache", builder / "root/.npm", cwd=copy)


def load(engine, work):
    def image(folder, name, *changes):
        with subprocess.Popen(["tar", "--create", "--directory", folder, "."], stdout=subprocess.PIPE) as tar:
            engine.docker(
                "import", *(f"--change={change}" for change in changes), "-", name, stdin=tar.stdout
            )

    rust, node = re.findall(r"ARG \w+_IMAGE=(.*)", (ROOT / "Dockerfile").read_text())
    # npm keeps its packages under the name of their registry.
    npm = f"npm_config_offline=true npm_config_registry={output('npm', 'config', 'get', 'registry')}"
    image(work / "builder", rust, f"ENV PATH=/rust/bin:/usr/local/bin:/usr/bin {npm}")
    engine.docker("tag", rust, node)
    shutil.rmtree(work / "builder")

    (caddy,) = re.findall(r"image: (caddy:.*)", (ROOT / "docker-compose.yml").read_text())
    start = 'CMD ["caddy", "run", "--config", "/etc/caddy/Caddyfile", "--adapter", "caddyfile"]'
    image(work / "system", caddy, "ENV PATH=/usr/bin XDG_CONFIG_HOME=/config", start)

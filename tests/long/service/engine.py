"""A Docker engine of the test's own, with its own network, processes, socket and data."""

import ctypes
import json
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from clients import wait_until

from peers.programs import TOOLS

PROGRAMS = TOOLS.parent / "docker"
CLONE_NEWNET = 0x40000000


class Engine:
    def __init__(self, socket):
        path = f"{PROGRAMS}/usr/bin:{PROGRAMS}/usr/sbin:{os.environ['PATH']}"
        self.env = {"PATH": path, "DOCKER_HOST": f"unix://{socket}", "DOCKER_CONFIG": str(socket.parent)}
        self.env["DOCKER_BUILDKIT"] = "0"

    def run(self, *command, env=None, **options):
        return subprocess.check_output(command, env=self.env | (env or {}), text=True, **options).strip()

    def docker(self, *arguments, **options):
        return self.run("docker", *arguments, **options)

    def inspect(self, name):
        return json.loads(self.docker("inspect", name))[0]

    def is_ready(self):
        return subprocess.run(["docker", "info"], env=self.env, capture_output=True).returncode == 0


@contextmanager
def own_network(name):
    """This thread, and whatever it starts, then has a loopback that nothing else shares."""

    def enter(namespace):
        if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), CLONE_NEWNET) != 0:
            raise OSError(ctypes.get_errno(), "setns")

    with ExitStack() as stack:
        subprocess.run(["ip", "netns", "add", name], check=True)
        stack.callback(subprocess.run, ["ip", "netns", "delete", name], check=True)
        subprocess.run(["ip", "-n", name, "link", "set", "lo", "up"], check=True)
        stack.callback(enter, stack.enter_context(open("/proc/thread-self/ns/net")))
        enter(stack.enter_context(open(f"/run/netns/{name}")))
        yield


def remove_control_groups(name):
    root = Path("/sys/fs/cgroup")
    for top in {group.resolve() for group in [*root.glob(name), *root.glob(f"*/{name}")]}:
        for folder, _, _ in os.walk(top, topdown=False):
            os.rmdir(folder)


@contextmanager
def engine(work):
    """The data and the log go in `work`. The data is removed at the end."""
    name = f"isoscope-trial-{os.getpid()}"
    with ExitStack() as stack:
        stack.enter_context(own_network(name))
        # A socket's path must be short.
        sockets = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.callback(remove_control_groups, name)
        stack.callback(shutil.rmtree, work / "data")
        (work / "data").mkdir(exist_ok=True)
        settings = {
            "hosts": [f"unix://{sockets}/docker"],
            "data-root": str(work / "data"),
            "deprecated-key-path": str(sockets / "key.json"),
            "cgroup-parent": f"/{name}",
            "exec-opts": ["native.cgroupdriver=cgroupfs"],
        }
        (sockets / "daemon.json").write_text(json.dumps(settings))
        # Empty folders hide the machine's own engine, if it has one, and take what ours would leave there.
        script = 'mount -t tmpfs none /run && mount -t tmpfs none /opt && exec dockerd --config-file "$0"'
        alone = ["unshare", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child"]
        running, log = Engine(sockets / "docker"), stack.enter_context((work / "engine.log").open("w"))
        command = [*alone, "sh", "-c", script, sockets / "daemon.json"]
        daemon = stack.enter_context(subprocess.Popen(command, env=running.env, stdout=log, stderr=log))
        stack.callback(
            wait_until, lambda: not any(map(has_processes, Path("/sys/fs/cgroup").glob(f"**/{name}/*/")))
        )
        stack.callback(daemon.kill)
        wait_until(lambda: daemon.poll() is not None or running.is_ready())
        assert daemon.poll() is None, f"the engine did not start; see {log.name}"
        yield running


def has_processes(group):
    return bool((group / "cgroup.procs").read_text())

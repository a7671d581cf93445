"""Timing work in Rust, Node, the command line and the service."""

import http.client
import json
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from peers.programs import ISOSCOPE, ROOT
from peers.service import serving

from .rows import Timer, timer


class Runner(NamedTuple):
    """A process that answers each line of JSON with the seconds that its work takes."""

    process: "subprocess.Popen[str]"

    def send(self, **order: Any) -> float:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(order), file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())

    def timer(self, **order: Any) -> Timer:
        self.send(**order)
        return lambda: self.send(**order)


class Interfaces(NamedTuple):
    rust: Runner
    node: Runner
    service: http.client.HTTPConnection

    def over_http(self, path: str, request: Any) -> Timer:
        body = request and json.dumps(request)

        def ask() -> None:
            self.service.request("POST" if body else "GET", path, body and body.encode())
            reply = self.service.getresponse()
            text = reply.read()
            if reply.status != 200:
                raise RuntimeError(f"{path}: {text!r}")

        return timer(ask)


def on_command_line(arguments: list[str], folder: Path) -> Timer:
    def run() -> None:
        for name in ("new", "new.pub"):
            (folder / name).unlink(missing_ok=True)
        ended = subprocess.run([ISOSCOPE, "--json", *arguments], cwd=folder, capture_output=True)
        # A "no" and an "undecided" are answers.
        if ended.returncode not in (0, 1, 3):
            raise RuntimeError(f"{arguments}: {ended.stderr!r}")

    return timer(run)


@contextmanager
def started() -> Iterator[Interfaces]:
    with ExitStack() as stack:

        def runner(*command: str | Path) -> Runner:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            return Runner(stack.enter_context(process))

        rust = runner(ROOT / "target/release/examples/width")
        # Otherwise it would compile in the background, on the core that the others are timed on.
        node = runner("node", "--no-liftoff", "--single-threaded", Path(__file__).with_name("runner.js"))
        # The connection waits while the other interfaces are timed.
        service = stack.enter_context(serving("--client-timeout-seconds", "600"))
        yield Interfaces(rust, node, http.client.HTTPConnection(urlsplit(service.url).netloc))

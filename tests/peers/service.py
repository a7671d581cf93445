"""A running `isoscope serve`, on loopback."""

import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .programs import ISOSCOPE


@dataclass
class Service:
    process: "subprocess.Popen[bytes]"
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serving(*flags: str, port: int = 0) -> Iterator[Service]:
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen([ISOSCOPE, "serve", "--port", str(port), *flags], stderr=log)
        try:
            while not (found := re.search(r"http://[\d.]+:(\d+)", Path(log.name).read_text())):
                if process.poll() is not None:
                    raise RuntimeError(Path(log.name).read_text())
                time.sleep(0.02)
            yield Service(process, int(found[1]))
        finally:
            process.kill()
            process.wait()

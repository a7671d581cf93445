"""A running `isoscope serve`, on loopback."""

import os
import re
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .programs import ISOSCOPE


@dataclass
class Service:
    process: "subprocess.Popen[bytes]"
    url: str

    def megabytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")")[-1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def metric(self, series: str) -> float:
        with urllib.request.urlopen(f"{self.url}/metrics") as reply:
            found = re.search(f"^isoscope_{re.escape(series)} (.*)", reply.read().decode(), re.MULTILINE)
        return float(found[1]) if found else 0


@contextmanager
def serving(*flags: str, port: int = 0) -> Iterator[Service]:
    """Its log goes to a file, as it would in use."""
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen([ISOSCOPE, "serve", "--port", str(port), *flags], stderr=log)
        try:
            while not (found := re.search(r"http://[\d.]+:\d+", Path(log.name).read_text())):
                if process.poll() is not None:
                    raise RuntimeError(Path(log.name).read_text())
                time.sleep(0.02)
            yield Service(process, found[0])
        finally:
            process.kill()
            process.wait()

"""Time a call or a command."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psutil

LDR = Path(sys.executable).with_name("ldr")


def seconds(call: Callable[[], object], repeat: int = 1) -> float:
    """The best of several runs."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """The peak of the resident memory of the command and its workers, added up."""


def command(*arguments: object) -> Cost:
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(list(map(str, arguments)), stdout=log, stderr=log)
        family, looks = [process], 0
        while process.poll() is None:
            try:
                if looks % 20 == 0:
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
            except psutil.Error:
                pass  # A worker ended between the two calls.
            looks += 1
            time.sleep(0.005)
        if process.returncode:
            log.seek(0)
            raise subprocess.SubprocessError(log.read().decode())
    return Cost(time.perf_counter() - start, peak / 1e6)


def ldr(*arguments: object) -> Cost:
    return command(LDR, *arguments)

"""The wall time and the peak memory of a whole process."""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

from normlang.parallel import get_cpu_count

type Command = Sequence[str | Path]
"""A program and its arguments. `"<", FILE` at the end is its standard input."""
NORMLANG: Command = (sys.executable, "-m", "normlang")
_SAMPLE_SECONDS = 0.01


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


class ProgramError(Exception):
    """A program that ended with an error, or did not end in time."""


def get_script(name: str) -> Command:
    return sys.executable, Path(__file__).with_name(name)


def describe_hardware() -> str:
    processor = platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(line for line in lines if "model name" in line).split(":")[1].strip()
    return (
        f"{processor}, {get_cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"{platform.system()}, Python {platform.python_version()}"
    )


@dataclass(frozen=True)
class CostMeter:
    bytecode_directory: Path
    """A directory in which every program caches its bytecode, whatever the environment says."""
    repeat_count: int
    timeout: float
    """Seconds, for each run."""

    def measure_cost(self, command: Command, warm_up: Command) -> Cost:
        """Memory has a run of its own, because sampling it takes a core from the program."""
        self._run_command(warm_up, subprocess.Popen.wait)
        _, peak = self._run_command(command, _measure_peak_bytes)
        times = [
            self._run_command(command, subprocess.Popen.wait)[0] for _ in range(self.repeat_count)
        ]
        return Cost(statistics.median(times), peak / 1e6)

    def _run_command(
        self, command: Command, wait: Callable[[subprocess.Popen[bytes]], int]
    ) -> tuple[float, int]:
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(self.bytecode_directory)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        arguments, source = (command[:-2], command[-1]) if "<" in command else (command, os.devnull)
        with open(source, "rb") as stdin, tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                arguments, env=environment, stdin=stdin, stdout=subprocess.DEVNULL, stderr=errors
            )
            # A wait with a timeout polls, which would add up to 50 ms.
            timer = threading.Timer(self.timeout, _kill_process_tree, [process.pid])
            timer.start()
            try:
                result = wait(process)
                seconds = time.perf_counter() - start
            finally:
                timer.cancel()
                if process.poll() is None:
                    _kill_process_tree(process.pid)
                    process.wait()
            if seconds >= self.timeout:
                raise ProgramError(f"over {self.timeout:g} s")
            if process.returncode:
                errors.seek(0)
                last_line = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise ProgramError(f"status {process.returncode}: {last_line[-200:]}")
        return seconds, result


def _list_process_tree(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    return []


def _kill_process_tree(pid: int) -> None:
    for process in _list_process_tree(pid):
        with suppress(psutil.Error):
            process.kill()


def _measure_bytes(process: psutil.Process) -> int:
    """PSS divides a shared page among its owners, so that forked workers count it once."""
    with suppress(psutil.Error):
        return int(process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss)
    return 0


def _measure_peak_bytes(process: subprocess.Popen[bytes]) -> int:
    peak = 0
    while process.poll() is None:
        peak = max(peak, sum(map(_measure_bytes, _list_process_tree(process.pid))))
        time.sleep(_SAMPLE_SECONDS)
    return peak

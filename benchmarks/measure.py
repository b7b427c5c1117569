"""The time and peak memory of a command, in a fresh process on a set number of cores.

Nothing large may be imported here: a child's peak memory starts at its parent's.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.task import Facts

CAN_PIN = hasattr(os, "sched_setaffinity")
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
MAX_RUNS = 5
ENOUGH_SECONDS = 2.5  # a command is run again until it has had this long
SAMPLE_SECONDS = 0.2


class BenchmarkError(Exception):
    """A command failed, or the suite lacks something that it needs."""


class Command(NamedTuple):
    argv: tuple[str, ...]
    cores: int
    is_task: bool  # it prints its own time, and other facts
    whole: bool  # time the process from start to exit
    writes: Path | None = None  # a folder to remove first, so that nothing is resumed


class Result(NamedTuple):
    seconds: float
    megabytes: float
    facts: Facts


def task(name: str, *arguments: object, cores: int = 1, whole: bool = False) -> Command:
    argv = (sys.executable, "-m", "benchmarks.task", name, *map(str, arguments))
    return Command(argv, cores, is_task=True, whole=whole)


def depie(*arguments: object, cores: int = 1, writes: Path | None = None) -> Command:
    program = shutil.which("depie", path=sysconfig.get_path("scripts")) or "depie"
    return Command((program, *map(str, arguments)), cores, False, True, writes)


def usable_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if CAN_PIN else list(range(os.cpu_count() or 1))


@cache
def measure(command: Command, max_runs: int = MAX_RUNS) -> Result:
    """Return the median run. A command that several rows share is measured once."""
    began, results = time.perf_counter(), [run(command)]
    while len(results) < max_runs and time.perf_counter() - began < ENOUGH_SECONDS:
        results.append(run(command))
    return sorted(results, key=lambda result: result.seconds)[(len(results) - 1) // 2]


def run(command: Command) -> Result:
    if command.writes:
        shutil.rmtree(command.writes, ignore_errors=True)
    cores = usable_cores()[-command.cores :]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        began = time.perf_counter()
        process = subprocess.Popen(
            command.argv,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            cwd=Path(__file__).parents[1],
            env=os.environ | dict.fromkeys(THREAD_LIMITS, "1"),
            preexec_fn=(lambda: os.sched_setaffinity(0, cores)) if CAN_PIN else None,
        )
        ended, peak = _wait(process)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise BenchmarkError(f"{' '.join(command.argv)} failed:\n{errors.read()[-2000:]}")
        facts = json.loads(output.readlines()[-1]) if command.is_task else {}
    return Result(ended - began if command.whole else facts["seconds"], peak / 1e6, facts)


def _wait(process: subprocess.Popen[bytes]) -> tuple[float, int]:
    """Return when a process ended, and the most bytes that it and its workers held at once."""
    totals, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = parent, *parent.children(recursive=True)
                totals.append(sum(member.memory_info().rss for member in family))

    sampler = threading.Thread(target=sample, daemon=True)
    sampler.start()
    _, status, usage = os.wait4(process.pid, 0)
    ended = time.perf_counter()
    process.returncode = os.waitstatus_to_exitcode(status)
    done.set()
    sampler.join()
    return ended, max(*totals, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))

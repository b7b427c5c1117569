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
    megabytes: float  # of the process and its workers together
    largest: float  # of any one of them
    facts: Facts


def task(name: str, *arguments: object, cores: int = 1, whole: bool = False) -> Command:
    argv = (sys.executable, "-m", "benchmarks.task", name, *map(str, arguments))
    return Command(argv, cores, is_task=True, whole=whole)


def depie(*arguments: object, cores: int = 1, writes: Path | None = None) -> Command:
    program = shutil.which("depie", path=sysconfig.get_path("scripts")) or "depie"
    return Command((program, *map(str, arguments)), cores, False, True, writes)


def usable_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if CAN_PIN else list(range(os.cpu_count() or 1))


def measure(command: Command, max_runs: int = MAX_RUNS) -> Result:
    """Return the median run. Rows that share a command share its runs, whole or not."""
    results = _runs(command._replace(whole=True), max_runs)
    if not command.whole:
        results = [result._replace(seconds=result.facts["seconds"]) for result in results]
    return sorted(results, key=lambda result: result.seconds)[(len(results) - 1) // 2]


@cache
def _runs(command: Command, max_runs: int) -> list[Result]:
    began, results = time.perf_counter(), [run(command)]
    while len(results) < max_runs and time.perf_counter() - began < ENOUGH_SECONDS:
        results.append(run(command))
    return results


def run(command: Command) -> Result:
    """Return one run, timed from start to exit."""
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
            env=_environment(len(cores)),
            preexec_fn=(lambda: os.sched_setaffinity(0, cores)) if CAN_PIN else None,
        )
        ended, peak, largest = _wait(process)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise BenchmarkError(f"{' '.join(command.argv)} failed:\n{errors.read()[-2000:]}")
        facts = json.loads(output.readlines()[-1]) if command.is_task else {}
    return Result(ended - began, peak / 1e6, largest / 1e6, facts)


def _environment(cores: int) -> dict[str, str]:
    """pyarrow and torch get a thread a core. Matrix libraries get one, as workers share cores."""
    limits = {"OMP_NUM_THREADS": str(cores), "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
    return os.environ | limits | {"PYTHONDONTWRITEBYTECODE": ""}  # or each run would compile anew


def _wait(process: subprocess.Popen[bytes]) -> tuple[float, int, int]:
    """Return when a process ended, and the peak bytes of it with its workers, and of any one."""
    samples, done = [[0]], threading.Event()

    def sample() -> None:
        while not done.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = parent, *parent.children(recursive=True)
                samples.append([member.memory_info().rss for member in family])

    sampler = threading.Thread(target=sample, daemon=True)
    sampler.start()
    _, status, usage = os.wait4(process.pid, 0)
    ended = time.perf_counter()
    process.returncode = os.waitstatus_to_exitcode(status)
    done.set()
    sampler.join()
    samples.append([usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)])
    return ended, max(map(sum, samples)), max(map(max, samples))

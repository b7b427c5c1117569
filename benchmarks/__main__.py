"""Time depie beside its peers, on the same work in the same run, and print Markdown tables."""

import argparse
import platform
import re
import sys
import tempfile
import time
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.measure import CAN_PIN, MAX_RUNS, BenchmarkError, measure, usable_cores
from benchmarks.rows import GROUPS
from benchmarks.table import HEADER, table_line

QUICK_SCALE = 0.02
PACKAGES = ("depie", "onnxruntime", "spacy", "en_core_web_sm", "stanza", "pandas", "pyarrow")


def main(argv: list[str] | None = None) -> int:
    parser = _arguments()
    args = parser.parse_args(argv)
    if args.rows and not args.only:
        parser.error("--rows chooses among the groups of --only. Name the group too.")
    print(_machine(), flush=True)
    failed = False
    with tempfile.TemporaryDirectory(prefix="depie-benchmarks-") as scratch:
        work = (args.work or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        scale = args.scale or (QUICK_SCALE if args.quick else 1)
        models = args.stanza_dir and args.stanza_dir.resolve()
        bench = Bench(args.data.resolve(), work, scale, models)
        for name in args.only or GROUPS:
            began = time.perf_counter()
            try:
                print_group(name, bench, args.rows, 1 if args.quick else MAX_RUNS)
                print(f"{name}: took {time.perf_counter() - began:.0f} s", file=sys.stderr)
            except BenchmarkError as error:  # the other groups' time need not be lost
                print(f"{name}: {error}", file=sys.stderr)
                failed = True
    return int(failed)


def print_group(name: str, bench: Bench, wanted: str, max_runs: int) -> None:
    """Print a table of the group's rows whose names hold `wanted`, each as soon as it is timed."""
    group, passed_over = GROUPS[name], []
    heading = f"\n### {str(group.__doc__).removesuffix('.')} (`{name}`)\n\n{HEADER}\n"
    for row in group(bench):
        if wanted.lower() not in row.work.lower():
            passed_over.append(row.work)
            continue
        ours, theirs = measure(row.ours, max_runs), row.theirs and measure(row.theirs, max_runs)
        print(heading + table_line(row, ours, theirs), flush=True)
        heading = ""
    if heading:
        raise BenchmarkError(f"no row's name holds {wanted!r}. They are: {'; '.join(passed_over)}.")


def _arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/ and treebanks/")
    parser.add_argument("--only", nargs="+", choices=GROUPS, help="run these groups of rows")
    parser.add_argument("--rows", default="", metavar="TEXT", help="only rows whose name has this")
    parser.add_argument("--quick", action="store_true", help="tiny inputs, each run once")
    parser.add_argument("--scale", type=float, help="multiply the size of every input by this")
    parser.add_argument("--work", type=Path, metavar="DIR", help="keep inputs here, to use again")
    parser.add_argument("--stanza-dir", type=Path, metavar="DIR", help="Stanza's published models")
    return parser


def _machine() -> str:
    processor, versions = platform.machine(), [f"Python {platform.python_version()}"]
    with suppress(OSError):
        if named := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            processor = named[1]
    for package in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions.append(f"{package} {metadata.version(package)}")
    pinning = "" if CAN_PIN else " (processes are not pinned)"
    return f"{processor}, {len(usable_cores())} cores{pinning}. {', '.join(versions)}."


if __name__ == "__main__":
    sys.exit(main())

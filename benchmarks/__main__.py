"""Time depie beside its peers, on the same work in the same run, and print a Markdown table."""

import argparse
import platform
import re
import sys
import tempfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.measure import CAN_PIN, MAX_RUNS, BenchmarkError, Result, measure, usable_cores
from benchmarks.rows import GROUPS, Row

QUICK_SCALE = 0.02
PACKAGES = ("depie", "onnxruntime", "spacy", "en_core_web_sm", "stanza", "pandas", "pyarrow")
HEADER = """\
| Work | Cores | depie s | MB | Peer | Peer s | MB | Speed-up | Target | Notes |
|---|--:|--:|--:|---|--:|--:|--:|---|---|"""


def main(argv: list[str] | None = None) -> int:
    args = _arguments().parse_args(argv)
    print(f"{_machine()}\n\n{HEADER}", flush=True)
    failed = False
    with tempfile.TemporaryDirectory(prefix="depie-benchmarks-") as scratch:
        work = (args.work or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        scale = args.scale or (QUICK_SCALE if args.quick else 1)
        models = args.stanza_dir and args.stanza_dir.resolve()
        bench = Bench(args.data.resolve(), work, scale, models)
        for name in args.only or GROUPS:
            try:
                for row in GROUPS[name](bench):
                    if args.rows.lower() in row.work.lower():
                        print(measured(row, 1 if args.quick else MAX_RUNS), flush=True)
            except BenchmarkError as error:  # the other groups' time need not be lost
                print(f"{name}: {error}", file=sys.stderr)
                failed = True
    return int(failed)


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


def measured(row: Row, max_runs: int) -> str:
    return table_line(
        row, measure(row.ours, max_runs), row.theirs and measure(row.theirs, max_runs)
    )


def table_line(row: Row, ours: Result, theirs: Result | None) -> str:
    peer, verdict = ["", "", ""], ""
    if theirs:
        ratio = theirs.seconds / ours.seconds
        peer = [*_cost(theirs), f"{ratio:.1f}x" if ratio >= 3 else f"{ratio:.2f}x"]
        if row.target:
            verdict = f"{row.target:.2g}x {'met' if ratio >= row.target else '**missed**'}"
    elif row.target:
        verdict = f"{row.target} s {'met' if ours.seconds <= row.target else '**missed**'}"
    cores = min(row.ours.cores, len(usable_cores()))
    cells = row.work, str(cores), *_cost(ours), row.peer, *peer, verdict, _notes(ours, theirs)
    return f"| {' | '.join(cells)} |"


def _cost(result: Result) -> tuple[str, str]:
    digits = 1 if result.seconds >= 10 else 2 if result.seconds >= 0.5 else 3
    return f"{result.seconds:.{digits}f}", f"{result.megabytes:,.0f}"


def _notes(ours: Result, theirs: Result | None) -> str:
    notes = []
    if words := ours.facts.get("words"):
        notes.append(f"{words / ours.seconds:,.0f} words/s")
    if network := ours.facts.get("network"):
        notes.append(f"{1 - network / ours.seconds:.0%} outside the network")
    rows, peer_rows = ours.facts.get("rows"), theirs.facts.get("rows") if theirs else None
    if rows is not None and rows != peer_rows:
        notes.append(f"{rows:,} rows" + (f" against {peer_rows:,}" if peer_rows else ""))
    return "; ".join(notes)


if __name__ == "__main__":
    sys.exit(main())

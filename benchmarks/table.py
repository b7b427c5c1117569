"""A comparison, and its line in a Markdown table."""

from typing import NamedTuple

from benchmarks.measure import Command, Result, usable_cores

HEADER = """\
| Work | Cores | depie s | MB | Peer | Peer s | MB | depie is | Target | Notes |
|---|--:|--:|--:|---|--:|--:|---|---|---|"""


class Row(NamedTuple):
    work: str
    ours: Command
    peer: str = ""
    theirs: Command | None = None
    faster: float | None = None  # depie should be at least this many times as fast as the peer
    within: float | None = None  # or take at most this many times as long; with no peer, seconds
    megabytes: float | None = None  # and none of its processes should grow larger than this


def table_line(row: Row, ours: Result, theirs: Result | None) -> str:
    peer, verdict = ["", "", ""], ""
    if theirs:
        ratio = theirs.seconds / ours.seconds
        words = f"{_times(ratio)} as fast" if ratio >= 1 else f"{_times(1 / ratio)} as slow"
        peer = [*_cost(theirs), words]
        if row.faster:
            verdict = _verdict(f"{row.faster:g}x as fast", ratio >= row.faster)
        elif row.within:
            verdict = _verdict(f"within {row.within:g}x", 1 / ratio <= row.within)
    elif row.within:
        verdict = _verdict(f"{row.within:g} s", ours.seconds <= row.within)
    if row.megabytes:
        limit = _verdict(f"{row.megabytes:,g} MB a process", ours.largest <= row.megabytes)
        verdict = f"{verdict}; {limit}"
    cores = min(row.ours.cores, len(usable_cores()))
    cells = row.work, str(cores), *_cost(ours), row.peer, *peer, verdict, _notes(row, ours, theirs)
    return f"| {' | '.join(cells)} |"


def _times(ratio: float) -> str:
    return f"{ratio:.1f}x" if ratio >= 3 else f"{ratio:.2f}x"


def _verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"


def _cost(result: Result) -> tuple[str, str]:
    digits = 1 if result.seconds >= 10 else 2 if result.seconds >= 0.5 else 3
    return f"{result.seconds:.{digits}f}", f"{result.megabytes:,.0f}"


def _notes(row: Row, ours: Result, theirs: Result | None) -> str:
    notes = []
    if words := ours.facts.get("words"):
        notes.append(f"{words / ours.seconds:,.0f} words/s")
    if calls := ours.facts.get("calls"):
        notes.append(f"{calls:,} calls of {1000 * ours.seconds / calls:.2f} ms")
    if network := ours.facts.get("network"):
        notes.append(f"{1 - network / ours.seconds:.0%} outside the network")
    rows, peer_rows = ours.facts.get("rows"), theirs.facts.get("rows") if theirs else None
    if rows is not None and rows != peer_rows:
        notes.append(f"{rows:,} rows" + ("" if peer_rows is None else f" against {peer_rows:,}"))
    if row.ours.cores > 1 and ours.largest < 0.9 * ours.megabytes:
        against = f" against {theirs.largest:,.0f}" if theirs else ""
        notes.append(f"largest process {ours.largest:,.0f} MB{against}")
    return "; ".join(notes)

"""`depie extract`."""

import argparse
import sys

from depie.cli import flags
from depie.cli.printing import print_summary
from depie.pipeline.options import Engine, Join, SearchOptions
from depie.stats.settings import Settings

SHOWN_COLUMNS = {
    "relations": ("doc_id", "target", "relation", "term", "argument", "mood", "sentence"),
    "mentions": ("doc_id", "target", "via", "mention", "sentence"),
    "documents": ("doc_id", "author", "target", "n_mentions"),
}
SHOWN_ROWS = 200  # on a terminal; a pipe gets them all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_output(
        parser, "FILE", ".csv, .tsv, .jsonl, .parquet or .xlsx (default: a table on the terminal)"
    )
    parser.add_argument(
        "--table",
        default="relations",
        metavar="NAME",
        help="relations (default), mentions or documents",
    )
    flags.add_options(parser, SearchOptions)
    flags.add_inputs(parser)
    flags.add_options(parser, Join)
    flags.add_options(parser, Settings, only=["date_order"])
    flags.add_options(parser, Engine)


def run(args: argparse.Namespace) -> int:
    from depie.core.columns import as_text
    from depie.pipeline.one_table import OneTable
    from depie.report.terminal import grid_text

    found = OneTable(flags.inputs(args), args.table, flags.keywords(args))
    if args.output is not None:
        found.to_file(args.output)
        print_summary(args, found.summary, f"Wrote {args.output}.")
        return 0
    table = found.in_memory(must_find=True)
    shown = table[:SHOWN_ROWS] if sys.stdout.isatty() else table
    *columns, last = SHOWN_COLUMNS[found.name]
    columns += found.extraction.search.patterns.exports * (found.name == "relations")
    columns = list(dict.fromkeys([*columns, last]))
    rows = zip(*(as_text(shown[name]).to_pylist() for name in columns), strict=True)
    print(grid_text(columns, [[cell or "" for cell in row] for row in rows]))
    if len(shown) < len(table):
        print(f"... and {len(table) - len(shown):,} more. Add -o FILE for all of them.")
    print_summary(args, found.summary)
    return 0

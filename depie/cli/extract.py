"""`depie extract`."""

import argparse
import sys
from pathlib import Path

from depie.cli import flags
from depie.cli.printing import print_summary

SHOWN_COLUMNS = ("doc_id", "target", "relation", "term", "mood", "sentence")
SHOWN_ROWS = 200  # on a terminal; a pipe gets them all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help=".csv, .tsv, .jsonl, .parquet or .xlsx (default: a table on the terminal)",
    )
    flags.add_targets(parser)
    flags.add_inputs(parser)
    flags.add_metadata(parser)
    flags.add_engine(parser)


def run(args: argparse.Namespace) -> int:
    from depie.pipeline.extraction import Extraction
    from depie.report.terminal import grid_text

    extraction = Extraction.of(flags.inputs(args), flags.keywords(args))
    if args.output is not None:
        extraction.to_file(args.output)
        print_summary(args, extraction.summary, f"Wrote {args.output}.")
        return 0
    relations = extraction.to_table(must_find=True)
    shown = relations[:SHOWN_ROWS] if sys.stdout.isatty() else relations
    columns = [*SHOWN_COLUMNS[:-1], *extraction.search.patterns.exports, SHOWN_COLUMNS[-1]]
    rows = zip(*(shown[name].to_pylist() for name in columns), strict=True)
    print(grid_text(columns, [[cell.split(" ") for cell in row] for row in rows]))
    if len(shown) < len(relations):
        print(f"... and {len(relations) - len(shown):,} more. Add -o FILE for all of them.")
    print_summary(args, extraction.summary)
    return 0

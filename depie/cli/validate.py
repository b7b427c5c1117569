"""`depie validate sample` and `depie validate score`."""

import argparse
import shlex
import textwrap
from pathlib import Path

from depie.cli import flags
from depie.cli.printing import print_summary
from depie.core.summary import count
from depie.report.terminal import grid_text, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(dest="step", required=True, metavar="sample|score")
    sample, score = (
        steps.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for name, summary in [
            ("sample", "Write a blind sheet of random rows for coders to judge."),
            ("score", "Score the filled sheets, into validation.csv and the report."),
        ]
    )
    for step in (sample, score):
        step.add_argument("folder", type=Path, metavar="DIR", help="the folder of a finished run")
    add = sample.add_argument
    flags.add_output(sample, "SHEET", "an .xlsx or .csv file", required=True)
    add("-n", type=int, default=200, metavar="N", help="how many to draw (200)")
    add("--documents", action="store_true", help="draw documents, to judge for categories")
    add(
        "--category",
        action="append",
        default=[],
        metavar="NAME",
        help="judge documents for this category of the codebook, and not for all (repeatable)",
    )
    add("--seed", type=int, default=0, metavar="N", help="another gives another sample (0)")
    score.add_argument("sheets", type=Path, nargs="+", metavar="SHEET", help="one for each coder")


def run(args: argparse.Namespace) -> int:
    return _sample(args) if args.step == "sample" else _score(args)


def _sample(args: argparse.Namespace) -> int:
    from depie.pipeline.tools.validating import draw_sheet

    sheet, key, instructions = draw_sheet(
        args.folder, args.output, args.n, args.documents, args.category, args.seed
    )
    print_summary(
        args,
        f"Wrote {count(len(sheet), 'item')} to {args.output}, drawn from {key.n_population:,} "
        f"{key.unit}. Give each coder a copy, and not the run folder. Their instructions:",
        *(f"  {line}" for line in instructions),
        f"Then run: depie validate score {shlex.quote(str(args.folder))} SHEET...",
    )
    return 0


def _score(args: argparse.Namespace) -> int:
    from depie.pipeline.tools.validating import score_sheets

    validation = score_sheets(args.folder, args.sheets)
    for title, table in validation.shown():
        print(
            title, grid_text(list(table.columns), table.to_numpy().tolist()), sep="\n", end="\n\n"
        )
    print(textwrap.fill(printable(validation.method), 100))
    print_summary(args, "", *validation.notes, f"Wrote {args.folder / 'validation.csv'}.")
    return 0

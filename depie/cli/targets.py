"""`depie targets`."""

import argparse

from depie.cli import flags
from depie.cli.printing import print_summary
from depie.pipeline.options import Engine, Join, SearchOptions
from depie.stats.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_output(parser, "FILE", "write a targets file, to edit")
    parser.add_argument(
        "--by", metavar="FIELD", help="count the documents of each of this field's values"
    )
    flags.add_options(parser, SearchOptions, only=["target", "pronouns", "targets"])
    flags.add_inputs(parser)
    flags.add_options(parser, Join)
    flags.add_options(parser, Settings, only=["date_order"])
    flags.add_options(parser, Engine, only=["progress"])


def run(args: argparse.Namespace) -> int:
    from depie.pipeline.tools.naming import survey_names
    from depie.report.terminal import grid_text

    options = flags.keywords(args)
    survey = survey_names(flags.inputs(args), options.pop("by", None), args.output, options)
    header, rows = survey.cells()
    shown = [at for at in range(len(header)) if any(row[at] for row in rows)]
    cells = [[_text(row[at]) for at in shown] for row in rows]
    print(grid_text([header[at] for at in shown], cells))
    advice = "Add -o targets.yaml for a file to edit, with the proposed handles as aliases."
    if args.output is not None:
        advice = f"Wrote {args.output}. Check it, and give it to a study as --targets."
    print_summary(args, "", *survey.notes, advice)
    return 0


def _text(cell: str | int) -> str:
    return f"{cell:,}" if isinstance(cell, int) else cell

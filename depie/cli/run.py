"""`depie run`."""

import argparse
from pathlib import Path

import depie
from depie.cli import flags
from depie.cli.printing import print_study
from depie.core.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="the folder for the tables and the report"
    )
    flags.add_targets(parser)
    flags.add_statistics(parser)
    flags.add_inputs(parser)
    flags.add_metadata(parser)
    flags.add_engine(parser)


def run(args: argparse.Namespace) -> int:
    if args.plots and args.output is None:
        raise UsageError("--plots needs a folder to write to. Add -o DIR.")
    study = depie.run(flags.inputs(args), args.output, plots=args.plots, **flags.keywords(args))
    print_study(args, study, args.output)
    return 0

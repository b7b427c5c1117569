"""`depie run`."""

import argparse

from depie.cli import flags
from depie.cli.printing import print_study
from depie.core.errors import UsageError
from depie.pipeline.options import Engine, Join, SearchOptions
from depie.stats.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_output(parser, "DIR", "the folder for the tables and the report")
    flags.add_plots(parser)
    flags.add_options(parser, SearchOptions)
    flags.add_options(parser, Settings)
    flags.add_inputs(parser)
    flags.add_options(parser, Join)
    flags.add_options(parser, Engine)


def run(args: argparse.Namespace) -> int:
    from depie.pipeline.study import running

    if args.plots and args.output is None:
        raise UsageError("--plots needs a folder to write to. Add -o DIR.")
    study = running.run(flags.inputs(args), args.output, args.plots, flags.keywords(args))
    print_study(args, study, args.output)
    return 0

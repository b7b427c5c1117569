"""`depie demo`."""

import argparse
from pathlib import Path

from depie.cli import flags
from depie.cli.printing import print_study
from depie.pipeline.options import Engine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = "the folder for the results and the corpus (default: %(default)s)"
    flags.add_output(parser, "DIR", where, default=Path("depie-demo"))
    flags.add_plots(parser)
    flags.add_options(parser, Engine)


def run(args: argparse.Namespace) -> int:
    from depie.pipeline.study import running

    study = running.demo(args.output, args.plots, flags.keywords(args))
    print("The sample corpus is synthetic: Okafor and all who write about her are invented.\n")
    print_study(args, study, args.output)
    return 0

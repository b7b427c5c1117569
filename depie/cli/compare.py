"""`depie compare`."""

import argparse
from pathlib import Path

from depie.cli import flags
from depie.cli.printing import print_study
from depie.pipeline.options import Engine, Join
from depie.readers.options import ReadOptions
from depie.stats.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The run's own statistics flags hold, but for those that you give or clear."
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="the folder of a finished run")
    flags.add_output(parser, "DIR", "write here, and leave the run as it is")
    add(
        "--clear",
        action="append",
        default=[],
        metavar="FLAG",
        help="forget one of the run's flags, as in --clear cluster, or `all` (repeatable)",
    )
    flags.add_plots(parser)
    flags.add_options(parser, Settings)
    flags.add_options(parser, Join)
    flags.add_options(parser, ReadOptions, only=["author_field"])
    flags.add_options(parser, Engine, only=["progress"])


def run(args: argparse.Namespace) -> int:
    from depie.pipeline.study.comparing import compare_folder

    options = flags.keywords(args)
    options.pop("progress", None)
    study = compare_folder(args.folder, args.output, args.plots, options, args.clear)
    print_study(args, study, args.output or args.folder)
    return 0

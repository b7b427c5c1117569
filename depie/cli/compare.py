"""`depie compare`."""

import argparse
from pathlib import Path

from depie.cli import flags
from depie.cli.printing import print_study


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the folder of a finished run")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="write here, and leave the run as it is"
    )
    flags.add_statistics(parser)
    flags.add_metadata(parser)


def run(args: argparse.Namespace) -> int:
    from depie.pipeline.running import compare_folder

    study = compare_folder(args.folder, args.output, args.plots, **flags.keywords(args))
    print_study(args, study, args.output or args.folder)
    return 0

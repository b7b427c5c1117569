"""`depie parse`."""

import argparse
import sys
from contextlib import closing
from typing import TYPE_CHECKING

from depie.cli import flags
from depie.cli.printing import print_summary
from depie.pipeline.options import Engine

if TYPE_CHECKING:
    from depie.pipeline.views import Parsed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    where = "FILE.conllu, or NAME.depie for a store (default: CoNLL-U on standard output)"
    flags.add_output(either, "PATH", where)
    either.add_argument(
        "--trace", action="store_true", help="print each step's stack, buffer, action and arc"
    )
    flags.add_inputs(parser)
    flags.add_options(parser, Engine)


def run(args: argparse.Namespace) -> int:
    from depie.pipeline import parsing

    inputs, options = flags.inputs(args), flags.keywords(args)
    if args.output is not None:
        summary = parsing.to_path(inputs, args.output, options)
        print_summary(args, summary, f"Wrote {args.output}.")
        return 0
    shards, summary = parsing.by_shard(inputs, options)
    with closing(shards):
        for parsed in shards:
            if args.trace:
                _print_trace(parsed)
            else:
                sys.stdout.buffer.write(parsed.conllu_bytes())
    print_summary(args, summary)
    return 0


def _print_trace(parsed: "Parsed") -> None:
    from depie.parser.trace import trace_table
    from depie.report.terminal import printable

    for at, document in enumerate(parsed):
        print(printable(f"# {document.doc_id}: {document.text}"))
        print(trace_table(parsed.columns, at), end="\n\n")

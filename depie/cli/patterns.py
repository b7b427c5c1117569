"""`depie patterns test`, `explain` and `suggest`."""

import argparse
from typing import TYPE_CHECKING

from depie.cli import flags
from depie.core.errors import UsageError, did_you_mean
from depie.pipeline.options import Engine, SearchOptions, sort_keywords
from depie.readers.options import ReadOptions
from depie.report.terminal import printable

if TYPE_CHECKING:
    from depie.matcher.survey import Uncovered

SHOWN_WORDS = 5
SHOWN_CHARACTERS = 50  # on each side of an example's bracketed word

_TOOLS = ("test", "explain", "suggest")
_USAGE = """
  depie patterns test [FILE...]
  depie patterns explain "SENTENCE" --target NAME [--patterns FILE]
  depie patterns suggest "SENTENCE with one [word] in brackets" --target NAME
  depie patterns suggest INPUT... --target NAME [--patterns FILE] [--top N]"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = _USAGE
    parser.add_argument(
        "tool",
        metavar="TOOL",
        help="test: run each pattern's examples; explain: draw a sentence's tree and say why each "
        "pattern did or did not match; suggest: write a pattern, or list uncovered paths",
    )
    flags.add_inputs(parser)
    parser.add_argument("--top", type=int, default=15, metavar="N", help="paths to list (15)")
    flags.add_options(parser, SearchOptions)
    flags.add_options(parser, Engine)


def run(args: argparse.Namespace) -> int:
    if args.tool not in _TOOLS:
        raise UsageError(f"There is no tool {args.tool!r}. {did_you_mean(args.tool, _TOOLS)}")
    options, query, engine = sort_keywords(flags.keywords(args), ReadOptions, SearchOptions, Engine)
    if args.tool == "test":
        return _test(args, engine)
    if args.tool == "explain":
        return _explain(args, query, engine)
    return _suggest(args, options, query, engine)


def _test(args: argparse.Namespace, engine: Engine) -> int:
    from depie.matcher import LIBRARY, load_patterns
    from depie.pipeline.tools.patterns import run_examples

    patterns = load_patterns([*args.inputs, *(args.patterns or ())] or [LIBRARY])
    outcomes = list(run_examples(patterns, engine))
    failures = [outcome for outcome in outcomes if not outcome.passed]
    for outcome in failures:
        _say(f"FAIL {outcome.example.place}: {outcome.pattern}: {outcome.example.text}")
        details = {"missing": outcome.missing, "extra": outcome.extra}
        for name, facts in details.items():
            if facts:
                _say(f"  {name}: {', '.join(facts)}")
        if outcome.obstacle:
            _say_under("  stopped by: ", outcome.obstacle)
    if untested := [pattern.name for pattern in patterns if not pattern.examples]:
        _say(f"No examples: {', '.join(untested)}")
    _say(f"{len(outcomes) - len(failures)} of {len(outcomes)} examples passed.")
    return int(bool(failures))


def _explain(args: argparse.Namespace, query: SearchOptions, engine: Engine) -> int:
    from depie.pipeline.tools.patterns import explain_text
    from depie.report.trees import tree_text

    if len(texts := [*args.inputs, *(args.text or ())]) != 1:
        raise UsageError('Give one sentence, in quotes: depie patterns explain "Fauci lied" ...')
    parse, verdicts = explain_text(texts[0], query, engine)
    for sentence in range(len(parse.sent_bounds) - 1):
        print(tree_text(parse, sentence), end="\n\n")
    width = max(len(verdict.pattern) for verdict in verdicts)
    for verdict in sorted(verdicts, key=lambda verdict: not verdict.matched):
        status = "matched" if verdict.matched else "stopped"
        _say_under(f"{verdict.pattern:{width}}  {status}: ", verdict.detail)
    return 0


def _suggest(
    args: argparse.Namespace, options: ReadOptions, query: SearchOptions, engine: Engine
) -> int:
    from depie.pipeline.tools.patterns import suggest_pattern, survey_corpus
    from depie.readers.inputs import Texts, classify

    given = [*args.inputs, *(args.text or ())]
    if len(given) == 1 and given != ["-"] and (args.text or isinstance(classify(given), Texts)):
        print(suggest_pattern(given[0], query, engine), end="")
        return 0
    if args.top < 1:
        raise UsageError(f"--top is {args.top}. Give 1 or more.")
    survey = survey_corpus(flags.inputs(args), options, query, engine)
    if not survey.n_mentions:
        raise UsageError("No document mentions the target. Check its spelling.")
    paths = survey.commonest(args.top)
    heading = "the commonest paths that no pattern covers:" if paths else "every path is covered."
    _say(f"Mentions: {survey.n_mentions:,}; {heading}")
    for path in paths:
        _print_path(path)
    return 0


def _print_path(path: "Uncovered") -> None:
    words = ", ".join(f"{word} ({n:,})" for word, n in path.words.most_common(SHOWN_WORDS))
    print()
    _say(f"{path.words.total():>7,}  {path.path}")
    _say(f"{'':9}{words}")
    for before, word, after in path.examples:
        before = "..." * (len(before) > SHOWN_CHARACTERS) + before[-SHOWN_CHARACTERS:]
        after = after[:SHOWN_CHARACTERS] + "..." * (len(after) > SHOWN_CHARACTERS)
        _say(f"{'':9}> {before}[{word}]{after}")


def _say_under(heading: str, lines: str) -> None:
    for number, line in enumerate(lines.split("\n")):
        _say((" " * len(heading) if number else heading) + line)


def _say(line: str) -> None:
    print(printable(line))

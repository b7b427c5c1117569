"""`depie evaluate`: parsers, or other tools' output, against a treebank or an entity file."""

import argparse
import json

from depie.core.errors import UsageError

Figures = dict[str, float]

CONLL_SCORES = ("Tokens", "Sentences", "Words", "UPOS", "Lemmas", "UAS", "LAS", "CLAS")
ROWS = (*CONLL_SCORES, "Entities", "Relations", "Relations, names given", "Words/s")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "gold", nargs="+", metavar="GOLD", help="CoNLL-U trees, or BIO entity tags; may be .gz"
    )
    parser.add_argument(
        "--parser",
        action="append",
        default=[],
        metavar="NAME",
        help="fast (the default), accurate, stanza or a trained model's folder; repeat to compare",
    )
    parser.add_argument(
        "--system",
        action="append",
        default=[],
        metavar="FILE",
        help="score this CoNLL-U or BIO file of the same text; repeatable",
    )
    parser.add_argument(
        "--raw",
        action="store_true",
        help="give the parser each paragraph or tweet as raw text, not each block as gold words",
    )
    parser.add_argument(
        "--change",
        action="append",
        default=[],
        choices=("lower", "upper", "unmasked", "names"),
        help="also score with the input in lower case, in ALL CAPS, with real-looking handles and "
        "links for @USER1 and URL1, or with invented names; repeatable",
    )
    parser.add_argument("--json", action="store_true", help="print JSON, not tables")
    parser.add_argument("--threads", type=int, default=1, help="for accurate and stanza (1)")
    parser.add_argument("--base-model", metavar="DIR", help="accurate's copy of roberta-base")
    parser.add_argument("--stanza-language", default="en", help="Stanza's language (en)")
    parser.add_argument("--stanza-dir", metavar="DIR", help="Stanza's folder of models")


def run(args: argparse.Namespace) -> int:
    from depie.parser import load_parser
    from depie.training.evaluation import evaluate, evaluate_file
    from depie.training.gold import read_gold

    names = args.parser or ([] if args.system else ["fast"])
    if args.change and not names:
        raise UsageError("--change alters a parser's input, not a --system file. Add --parser.")
    if args.threads < 1:
        raise UsageError(f"--threads is {args.threads}. Give 1 or more.")
    golds = {path: read_gold(path, args.raw) for path in args.gold}
    options = {"threads": args.threads, "base_model": args.base_model}
    options |= {"language": args.stanza_language, "model_dir": args.stanza_dir}
    parsers = {name: load_parser(name, **options) for name in names}
    results: dict[str, dict[str, Figures]] = {}
    for path, gold in golds.items():
        columns = results[path] = {file: evaluate_file(gold, file) for file in args.system}
        for change in dict.fromkeys([None, *args.change]):
            for name, parser in parsers.items():
                heading = f"{name}, {change}" if change else name
                columns[heading] = evaluate(gold, parser, args.raw, change)
        if not args.json:
            setting = ("; from raw text" if args.raw else "; from gold words") if parsers else ""
            print(
                f"{path}: {gold.words.n_words:,} words{setting}\n\n{table(columns)}\n", flush=True
            )
    if args.json:
        print(json.dumps(results, indent=2))
    return 0


def table(columns: dict[str, Figures]) -> str:
    """Return a row for each score that any column has."""
    rows = [["", *columns]]
    for name in ROWS:
        style = ",.0f" if name == "Words/s" else ".2f"
        if any(name in scores for scores in columns.values()):
            cells = (format(s[name], style) if name in s else "-" for s in columns.values())
            rows.append([name, *cells])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )

"""What is compared with what. Each group yields its rows, and makes its inputs as it goes."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import CORPORA, MEMBERS, Bench
from benchmarks.measure import Command, depie, measure, task
from benchmarks.paths import UD_PATHS, depie_patterns

CONGRESS = 523_141  # tweets
SENTENCE = "The mayor praised Ada Lindqvist, a careful engineer, on Monday."
NEW_PATTERN = """\
patterns:
  - name: blames
    relation: BLAMES
    path: [target <-nsubj- verb -obj-> culprit]
    where:
      verb: {lemma: [blame, accuse]}
"""
# Each format's records, and the libraries that read or write it.
BOTH, PANDAS = ("pandas", "pyarrow"), ("pandas",)
READ = dict.fromkeys((".csv", ".csv.gz", ".tsv", ".jsonl", ".parquet", ".txt"), (200_000, BOTH))
READ[".xlsx"] = 20_000, PANDAS
WRITTEN = dict.fromkeys((".csv", ".tsv", ".parquet"), (100_000, BOTH))
WRITTEN |= {".jsonl": (100_000, PANDAS), ".xlsx": (5_000, PANDAS)}


class Row(NamedTuple):
    work: str
    ours: Command
    peer: str = ""
    theirs: Command | None = None
    target: float | None = None  # the least speed-up over the peer; with none, the most seconds


def _many(bench: Bench, corpus: str, count: int) -> str:
    return f"{bench.size(count):,} {corpus}"


def parse(bench: Bench) -> Iterator[Row]:
    output = bench.work / "parsed.conllu"
    for corpus, count in (("tweets", 100), ("tweets", 3_000), ("speeches", 80)):
        texts, batch = bench.sample(corpus, count), bench.spacy_batch(corpus)
        yield Row(
            f"Text to CoNLL-U, Python, {_many(bench, corpus, count)}",
            task("with_depie.parse", texts, output),
            f"spaCy, batch {batch}",
            task("with_spacy.parse", texts, output, batch, "warm"),
            10,
        )
    for corpus, count in (("tweets", 100), ("tweets", 8_000), ("speeches", 189)):
        texts, batch = bench.sample(corpus, count), bench.spacy_batch(corpus)
        yield Row(
            f"Text to CoNLL-U, command, {_many(bench, corpus, count)}",
            depie("parse", texts, "--jobs", 1, "-o", output),
            f"spaCy, batch {batch}",
            task("with_spacy.parse", texts, output, batch, whole=True),
            10,
        )


def stanza(bench: Bench) -> Iterator[Row]:
    output = bench.work / "parsed.conllu"
    for corpus, count in (("tweets", 300), ("speeches", 10)):
        texts = bench.sample(corpus, count)
        yield Row(
            f"Text to CoNLL-U, Python, {_many(bench, corpus, count)}",
            task("with_depie.parse", texts, output),
            "Stanza" if bench.stanza_dir else "Stanza, stand-in models",
            task("with_stanza.parse", texts, output, bench.stanza_models()),
            75,
        )


def study(bench: Bench) -> Iterator[Row]:
    whole = bench.scale >= 1
    corpus = (
        bench.source(CORPORA["tweets"]) if whole else bench.sample("tweets", CONGRESS, ".csv.gz")
    )
    members, output, min_authors = bench.source(MEMBERS), bench.work / "study", 5
    batch = bench.spacy_batch("tweets")
    inputs = corpus, members, min_authors
    script = task("spacy_study.study", *inputs, f"{output}-spacy", batch, cores=2, whole=True)
    flags = "--target Biden --pronouns he --on author --by biden_margin --jobs 2"
    arguments = corpus, *flags.split(), "--metadata", members, "--min-authors", min_authors
    doors = {
        "command": depie("run", *arguments, "-o", output, cores=2),
        "Python": task("with_depie.study", *inputs, output, cores=2, whole=True),
    }
    for door, command in doors.items():
        work = f"Biden study, {door}, {_many(bench, 'tweets', CONGRESS)}"
        yield Row(work, command._replace(writes=output), f"spaCy script, batch {batch}", script, 8)


def match(bench: Bench) -> Iterator[Row]:
    paths = bench.file("paths.yaml", depie_patterns(UD_PATHS))
    for corpus, count in (("tweets", 8_000), ("speeches", 189)):
        texts = bench.sample(corpus, count)
        for name, patterns in (("the same paths", paths), ("the whole library", "tweetie")):
            yield Row(
                f"Matching all entities, {name}, {_many(bench, corpus, count)}",
                task("with_depie.match", texts, patterns),
                "DependencyMatcher",
                task("with_spacy.match", texts),
                25 if patterns == paths else None,
            )


def _storing(bench: Bench, count: int, cores: int) -> tuple[Path, Command]:
    path = bench.work / f"tweets-{bench.size(count)}.depie"
    texts = bench.sample("tweets", count)
    return path, depie("parse", texts, "--jobs", cores, "-o", path, cores=cores, writes=path)


def scale(bench: Bench) -> Iterator[Row]:
    tenth = CONGRESS // 10
    _, small = _storing(bench, tenth, cores=2)
    work = f"Text to a store, command, {_many(bench, 'tweets', tenth)}"
    yield Row(work, small, "depie on one core", _storing(bench, tenth, cores=1)[1])
    work = "Text to a store, command, ten times as many"
    yield Row(work, _storing(bench, CONGRESS, cores=2)[1], "depie on a tenth", small)


def store(bench: Bench) -> Iterator[Row]:
    path, storing = _storing(bench, CONGRESS, cores=2)
    if not (path / "_manifest.json").exists():
        measure(storing)
    pattern, output = bench.file("blames.yaml", NEW_PATTERN), bench.work / "found.parquet"
    for name, patterns, target in (("target", "tweetie", ["Fauci"]), ("pattern", pattern, [])):
        flags = ["--patterns", patterns, *(["--target", *target] if target else ["--all-entities"])]
        doors = {
            "Python": task("with_depie.extract", path, patterns, *target, cores=2),
            "command": depie("extract", path, *flags, "-o", output, cores=2),
        }
        for door, command in doors.items():
            work = f"A new {name} on a store of {_many(bench, 'tweets', CONGRESS)}, {door}"
            reading = task("with_pyarrow.read_store", path, cores=2, whole=command.whole)
            yield Row(work, command, "pyarrow, reading its columns", reading, 1 / 3)


def start(bench: Bench) -> Iterator[Row]:
    text = bench.file("sentence.txt", SENTENCE + "\n")
    doors = {
        "command": depie("parse", text, "-o", bench.work / "parsed.conllu"),
        "Python": task("with_depie.one_text", SENTENCE, whole=True),
    }
    for door, command in doors.items():
        spacy = task("with_spacy.one_text", SENTENCE, whole=True)
        yield Row(f"One sentence from a cold start, {door}", command, "spaCy", spacy, 2)
    yield Row("`depie --help`", depie("--help"), target=0.2)


def calls(bench: Bench) -> Iterator[Row]:
    texts = bench.sample("tweets", 500)
    work = f"One text a call, Python, {_many(bench, 'tweets', 500)}"
    ours, theirs = task("with_depie.one_by_one", texts), task("with_spacy.one_by_one", texts)
    yield Row(work, ours, "spaCy", theirs, 3)


def readers(bench: Bench) -> Iterator[Row]:
    for ending, (count, peers) in READ.items():
        path = bench.sample("tweets", count, ending)
        for peer in peers:
            ours, theirs = (task("with_tables.read", side, path) for side in ("depie", peer))
            yield Row(f"Reading {ending}, {_many(bench, 'tweets', count)}", ours, peer, theirs, 0.5)


def writers(bench: Bench) -> Iterator[Row]:
    found, texts = bench.work / "relations.parquet", bench.sample("tweets", 8_000)
    bench.made(found, depie("extract", texts, "--all-entities", "-o", found, cores=2))
    for ending, (count, peers) in WRITTEN.items():
        table = bench.work / f"relations-{bench.size(count)}.parquet"
        bench.made(table, task("with_tables.repeat_rows", found, bench.size(count), table))
        output = bench.work / f"written{ending}"
        for peer in peers:
            ours, theirs = (
                task("with_tables.write", side, table, output) for side in ("depie", peer)
            )
            work = f"Writing {ending}, {_many(bench, 'relations', count)}"
            yield Row(work, ours, peer, theirs, 0.5)


GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    group.__name__: group
    for group in (parse, stanza, study, match, scale, store, start, calls, readers, writers)
}

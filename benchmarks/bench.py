"""The inputs of one run of the suite, made on first use in a scratch folder."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import BenchmarkError, Command, measure, run, task

CORPORA = {
    "tweets": "corpora/congress-tweets.csv.gz",
    "speeches": "corpora/conventions-2012.jsonl.gz",
}
CONGRESS, SPEECHES = 523_141, 189  # their documents
MEMBERS = "corpora/congress-members.csv"
TREEBANK = "treebanks/ewt-dev.conllu.gz"
# How many texts spaCy's batch size is chosen on, and from which sizes.
BATCH_TRIALS = {"tweets": (256, (16, 32, 64, 128, 256)), "speeches": (8, (1, 2, 4, 8))}


@dataclass(frozen=True, slots=True)
class Bench:
    data: Path
    work: Path
    scale: float = 1  # multiplies the size of every input
    stanza_dir: Path | None = None

    def size(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def source(self, name: str) -> Path:
        if not (self.data / name).is_file():
            raise BenchmarkError(f"{self.data / name}: no such file. See docs/benchmarks.md.")
        return self.data / name

    def made(self, path: Path, command: Command) -> Path:
        """Return `path`, which `command` writes, unless it has already done so in this folder."""
        done = path.with_name(f".{path.name}.done")
        if not done.exists():
            run(command)
            done.touch()
        return path

    def sample(self, corpus: str, count: int, ending: str = ".csv") -> Path:
        """Return a file of distinct texts, as many as `count` at this scale."""
        shuffled, path = (
            self.work / f"{corpus}.parquet",
            self.work / f"{corpus}-{self.size(count)}{ending}",
        )
        self.made(shuffled, task("samples.shuffle", self.source(CORPORA[corpus]), shuffled))
        return self.made(path, task("samples.head", shuffled, self.size(count), path))

    def congress(self) -> Path:
        """Return the corpus as it was published, or at a smaller scale a sample in that form."""
        if self.scale >= 1:
            return self.source(CORPORA["tweets"])
        return self.sample("tweets", CONGRESS, ".csv.gz")

    def sentences(self, count: int) -> Path:
        """Return a file of distinct short texts: the first sentences of tweets."""
        tweets = self.sample("tweets", 4 * count)
        path = self.work / f"sentences-{self.size(count)}.csv"
        return self.made(path, task("samples.sentences", tweets, self.size(count), path))

    def book(self, share: float) -> Path:
        """Return a file of one document: this share of all the speeches, end to end."""
        speeches = self.sample("speeches", SPEECHES)
        path = speeches.with_stem(f"{speeches.stem}-book-{share}")
        return self.made(path, task("samples.book", speeches, share, path))

    def file(self, name: str, content: str) -> Path:
        (self.work / name).write_text(content, encoding="utf-8")
        return self.work / name

    def trial(self, corpus: str) -> Path:
        """Return a few texts, to try settings or warm up on."""
        return self.sample(corpus, BATCH_TRIALS[corpus][0])

    def spacy_batch(self, corpus: str) -> int:
        trial = task("with_spacy.best_batch", self.trial(corpus), *BATCH_TRIALS[corpus][1])
        return int(measure(trial, max_runs=1).facts["batch"])

    def stanza_models(self) -> Path:
        if self.stanza_dir:
            return self.stanza_dir
        folder = self.work / "stanza"
        return self.made(folder, task("samples.stanza_models", self.source(TREEBANK), folder))

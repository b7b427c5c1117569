"""From the corpora to a ranker, with its scores on documents that were held out."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np

from depie.core.arrays import Mask, bounds_of
from depie.core.parse import Parse
from depie.core.plain import PlainTexts
from depie.mentions.pronouns.features import pronoun_classes
from depie.mentions.pronouns.profiles import plain_words
from depie.mentions.pronouns.ranker import Ranker
from depie.mentions.pronouns.referents import PRONOUN
from depie.parser import load_parser
from depie.tokenizer import tokenize
from depie.training.ranker import corpora
from depie.training.ranker.corpora import POST_FILES, Annotated
from depie.training.ranker.examples import Labelled, make_examples
from depie.training.ranker.fitting import Lessons, fit
from depie.training.ranker.passages import (
    changes_of_topic,
    passages,
    with_every_name,
    without_handle,
)
from depie.training.ranker.written import N_VERSIONS, read_written

N_WORDS = 400
IMPORTANCE = {
    "gum": 1,
    "litbank": 0.5,
    "gap": 2,
    "about": 0.7,
    "joined": 0.4,
    "written": 0.7,
    **dict.fromkeys(POST_FILES, 2),
}
THRESHOLDS = np.arange(30, 91, 5) / 100


def read_documents(data: Path) -> list[Annotated]:
    rng = Random(0)
    gum = list(corpora.read_gum(data / "treebanks/gum-train.conllu.gz"))
    litbank = list(corpora.read_litbank(data / "coreference/litbank.conll.gz"))
    gap = list(map(with_every_name, corpora.read_gap(data / "coreference/gap-development.tsv.gz")))
    posts = list(corpora.read_posts(corpora.POSTS, data))
    about = [passage for document in gum for passage in passages(document, rng, 1)]
    about += [passage for document in litbank for passage in passages(document, rng, 0.3)]
    joined = [pair for document in gum + litbank for pair in changes_of_topic(document, rng)]
    written = list(read_written(rng))
    about += [reply for post in posts + written[::N_VERSIONS] for reply in without_handle(post)]
    return gum + litbank + gap + posts + written + about + joined


def parse_documents(documents: Sequence[Annotated], parser: str = "fast") -> Parse:
    plain = PlainTexts([document.text for document in documents])
    return plain.restore(load_parser(parser).parse(tokenize(plain.texts)))


def train(documents: Sequence[Annotated], say: Callable[[str], object]) -> Ranker:
    """Fit on four fifths to score the fifth, and then on all."""
    examples = make_examples(documents, parse_documents(documents), Random(0))
    blank, lessons = prepare(examples)
    is_held_out = np.array([crc32(document.family.encode()) % 5 == 0 for document in documents])
    score_held_out(fit(blank, without(lessons, examples, is_held_out)), examples, is_held_out, say)
    return fit(blank, lessons)


def prepare(examples: Labelled) -> tuple[Ranker, Lessons]:
    """Return a ranker with no weights yet, and the pairs whose labels are known."""
    puzzle = examples.puzzle
    words = plain_words(puzzle.text).tolist()
    spread = Counter(word for word, _ in set(zip(words, puzzle.text.doc.tolist(), strict=True)))
    vocabulary = sorted(spread, key=lambda word: (-spread[word], word))[:N_WORDS]
    features = puzzle.features(vocabulary)
    bounds = bounds_of([int(column.max()) + 1 for column in features.values()])
    none = np.zeros(0)
    blank = Ranker(np.array(list(features)), bounds, np.array(vocabulary), none, none, none)
    sizes = np.add.reduceat(examples.is_known.astype(np.int64), puzzle.pairs.bounds[:-1])
    weights = np.array([IMPORTANCE[document.source] for document in examples.documents])
    return blank, Lessons(
        rows=blank.rows(features)[examples.is_known].astype(np.int32),
        is_right=examples.is_right[examples.is_known],
        is_spare=_spare_pronouns(examples)[examples.is_known],
        bounds=bounds_of(sizes),
        classes=pronoun_classes(puzzle.referents, puzzle.pairs),
        weights=weights[_documents_of(examples)] * (sizes > 1),
    )


def _spare_pronouns(examples: Labelled) -> Mask:
    pairs, kind = examples.puzzle.pairs, examples.puzzle.referents.kind
    is_pronoun = (pairs.candidate >= 0) & (kind[pairs.candidate] == PRONOUN)
    has_other = np.logical_or.reduceat(examples.is_right & ~is_pronoun, pairs.bounds[:-1])
    return is_pronoun & has_other[pairs.owner]


def without(lessons: Lessons, examples: Labelled, is_held_out: Mask) -> Lessons:
    return replace(lessons, weights=lessons.weights * ~is_held_out[_documents_of(examples)])


def _documents_of(examples: Labelled) -> np.ndarray:
    puzzle = examples.puzzle
    return puzzle.text.doc[puzzle.referents.word[puzzle.pairs.anaphors]]


def score_held_out(
    ranker: Ranker, examples: Labelled, is_held_out: Mask, say: Callable[[str], object]
) -> None:
    """Report each source's precision and recall at each threshold."""
    puzzle = examples.puzzle
    counts: dict[str, np.ndarray] = {}  # right, wrong and missed at each threshold
    for anaphor, belief in puzzle.solve(ranker).items():
        doc = puzzle.text.doc[puzzle.referents.word[anaphor]]
        source, answers = examples.documents[doc].source, examples.answers.get(anaphor)
        if is_held_out[doc] and answers is not None and source not in ("written", "joined"):
            source = "posts" if source in POST_FILES else source
            count = counts.setdefault(source, np.zeros((3, len(THRESHOLDS))))
            for target in answers | belief.keys():
                is_taken = belief.get(target, 0) >= THRESHOLDS
                count[0 if target in answers else 1] += is_taken
                count[2] += ~is_taken & (target in answers)
    say("Precision/recall, held out, at " + " ".join(f"{value:5.2f}" for value in THRESHOLDS))
    for source, (right, wrong, missed) in counts.items():
        scores = zip(right / (right + wrong).clip(1), right / (right + missed).clip(1), strict=True)
        name = f"{source} ({right[0] + missed[0]:.0f})"
        say(f"{name:31}" + " ".join(f"{100 * p:2.0f}/{100 * r:2.0f}" for p, r in scores))

"""Training batches, respelled at random so that the network meets text as people type it."""

from collections.abc import Callable, Iterator

import numpy as np
from torch.utils.data import Dataset

from depie.core.arrays import Coded, Indices, bounds_of, ranges
from depie.parser.builtin import batches
from depie.parser.network import Network
from depie.parser.scheme import Scheme
from depie.parser.spelling import HANDLE, canonical
from depie.training.examples import UNKNOWN, Examples, targets
from depie.training.recipe import Recipe


def _without_apostrophes(form: str) -> str:
    # "'s" keeps its apostrophe: without one it is not a word of its own.
    return form if form.endswith(("'", "'s")) else form.replace("'", "").lower()


# Ways to write a whole passage, and how often each is used.
STYLES: dict[Callable[[str], str], float] = {
    str: 0.80,
    str.lower: 0.07,
    _without_apostrophes: 0.05,
    str.upper: 0.06,
    str.capitalize: 0.02,
}
NAME_SWAPS = 0.2  # of proper nouns, for another of the same entity type, most often a rare one
HANDLES, HASHTAGS = 0.03, 0.01  # of people's one-word names
# Only the fast network needs these: RoBERTa already knows a name when it sees one.
NAMED_PRONOUNS = 0.2  # of "he", "she" and "him": people are named in casual sentences too
LOWER_NAMES = 0.08  # of people's names, whatever the rest of the passage has
WORD_DROPOUT, NAME_DROPOUT = 0.02, 0.10


class Feed(Dataset[tuple[dict[str, Indices], dict[str, Indices]]]):
    """Step i's inputs and targets. They depend on the seed and i alone, so a run can resume."""

    def __init__(
        self, examples: Examples, weights: Indices, scheme: Scheme, network: Network, recipe: Recipe
    ) -> None:
        self._examples, self._seed = examples, recipe.seed
        self._first = bounds_of(examples.lengths)
        self._batch, self._dropped_columns = network.batch, network.dropped_columns
        forms = [canonical(form) for form in examples.form.values]
        self._person = scheme.ner.index("B-PER") if "B-PER" in scheme.ner else -1
        self._proper = scheme.upos.index("PROPN") if "PROPN" in scheme.upos else UNKNOWN
        self._is_name = (examples.upos == self._proper) & (self._proper != UNKNOWN)
        self._is_name |= examples.ner == self._person
        self._is_name &= examples.form.where(lambda form: form.isalpha() and not form.isupper())
        self._names = {
            tag: np.unique(examples.form.codes[self._is_name & (examples.ner == tag)])
            for tag in np.unique(examples.ner[self._is_name]).tolist()
            if tag != 0  # weekdays, titles and the like are not stand-ins for each other
        }
        if self._person in self._names:
            invented = _spliced([forms[code] for code in self._names[self._person]], recipe.seed)
            codes = len(forms) + np.arange(len(invented))
            self._names[self._person] = np.append(self._names[self._person], codes)
            forms += invented
        spellings = Coded.of(
            [*(style(form) for style in STYLES for form in forms), HANDLE, "#name"]
        )
        self._styled = spellings.codes[:-2].reshape(len(STYLES), -1)
        self._handle, self._hashtag = spellings.codes[-2:]
        self._rows = network.look_up(spellings.values)
        self._more_names = recipe.architecture == "fast" and self._person in self._names
        self._is_pronoun = np.array([form.lower() in ("he", "she", "him") for form in forms])
        plan = _plan(examples.lengths, weights, recipe, network.pads)
        self._plan = [next(plan) for _ in range(recipe.steps)]

    def __len__(self) -> int:
        return len(self._plan)

    def __getitem__(self, step: int) -> tuple[dict[str, Indices], dict[str, Indices]]:
        rng = np.random.default_rng([self._seed, step])
        first, lengths = self._first[self._plan[step]], self._examples.lengths[self._plan[step]]
        words = ranges(first, lengths)
        wanted = targets(self._examples, first, lengths)
        codes, is_name, ner = self._examples.form.codes[words], self._is_name[words], wanted["ner"]

        swapped = is_name & (rng.random(len(words)) < NAME_SWAPS)
        if self._more_names:
            named = self._is_pronoun[codes] & (rng.random(len(words)) < NAMED_PRONOUNS)
            ner[named], wanted["upos"][named] = self._person, self._proper
            wanted["inflection"][named] = UNKNOWN
            wanted["shares"][named, :2] = 0  # of UPOS and the entity tag
            is_name, swapped = is_name | named, swapped | named
        for tag, names in self._names.items():
            these = swapped & (ner == tag)
            codes[these] = rng.choice(names, these.sum())
        style = rng.choice(len(STYLES), len(lengths), p=list(STYLES.values()))
        style = style.repeat(lengths)
        if self._more_names:
            lowered = (ner == self._person) & (rng.random(len(words)) < LOWER_NAMES)
            style[lowered] = list(STYLES).index(str.lower)
        codes = self._styled[style, codes]

        alone = (ner == self._person) & (np.roll(ner, -1) != self._person + 1)
        chance = rng.random(len(words))
        masked = alone & (chance < HANDLES + HASHTAGS)
        codes[masked] = np.where(chance[masked] < HANDLES, self._handle, self._hashtag)
        ner[masked] = UNKNOWN

        rows = self._rows[codes]
        dropped = rng.random(len(words)) < np.where(is_name, NAME_DROPOUT, WORD_DROPOUT)
        rows[dropped, : self._dropped_columns] = 0
        return self._batch(rows, lengths), wanted


def _spliced(names: list[str], seed: int) -> list[str]:
    """Return as many invented names, each the first half of one and the second of another."""
    others = np.random.default_rng(seed).permutation(names).tolist()
    halves = zip(names, others, strict=True)
    return [(a[: len(a) // 2 + 1] + b[len(b) // 2 :]).capitalize() for a, b in halves]


def _plan(lengths: Indices, weights: Indices, recipe: Recipe, pads: bool) -> Iterator[Indices]:
    """Yield batches of passages of like length, each with its longest first, without end."""
    rng = np.random.default_rng(recipe.seed)
    while True:
        passages = rng.permutation(np.arange(len(lengths)).repeat(weights))
        passages = passages[np.argsort(-lengths[passages], kind="stable")]
        groups = np.split(passages, [] if pads else np.flatnonzero(np.diff(lengths[passages])) + 1)
        cut = [
            group[batch]
            for group in groups
            for batch in batches(lengths[group], recipe.batch_words)
            # A rare length's small batch is mostly passed over: it costs as much as a full one.
            if rng.random() < 16 * lengths[group[batch]].sum() / recipe.batch_words
        ]
        yield from (cut[i] for i in rng.permutation(len(cut)))

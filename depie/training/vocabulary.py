"""Count the vocabulary and the first names that `depie.core` reads.

python -m depie.training.vocabulary --texts FILE... --entities FILE... --dictionary FILE
    --first-names MALE FEMALE --surnames FILE
"""

import argparse
import gzip
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from depie.core.english import word_list
from depie.core.first_names import FIRST_NAMES_FILE
from depie.core.vocabulary import VOCABULARY_FILE, Kind, KnownWord
from depie.training.bio import read_bio, read_lines

MIN_COMMON, MIN_PROPER = 5, 15  # uses, for a word that is in no list
MIN_LOWER_SHARE = 0.2
N_SURNAMES = 3000  # the commonest, which the file lists first
MIN_AS_FIRST = 0.1  # of its share as a surname, for a word to be a possible first name
MIN_GENDER_LEAD = 8
_MARKUP = re.compile(r"[#@&]\w+|\bURL\d*|\S+://\S+|['’](?:s|d|ll|re|ve|m)\b")
_WORD = re.compile(r"\b[A-Za-z]+\b")
_AFTER_LOWER_CASE = re.compile(r"(?<=[a-z] )[A-Za-z][a-z]+\b")


def count_vocabulary(
    texts: Iterable[str], dictionary: set[str], first_names: set[str], surnames: set[str]
) -> dict[str, KnownWord]:
    """Return each word's entry. Capitals are counted only in the middle of a sentence."""
    uses: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    for text in texts:
        text = _MARKUP.sub(" ", text).replace("'", "").replace("’", "")
        uses.update(_WORD.findall(text.lower()))
        spellings.update(_AFTER_LOWER_CASE.findall(text))
    total, entries = uses.total(), {}
    for word in {*uses, *dictionary, *first_names, *surnames}:
        lower, capital = spellings[word], spellings[word.title()]
        often_lower = lower >= max(MIN_COMMON, MIN_LOWER_SHARE * uses[word])
        often_lower &= word in dictionary or not _is_run_together(word, uses)
        kind = Kind.COMMON if often_lower else Kind.UNKNOWN
        if word in first_names:
            kind |= Kind.GIVEN
        elif word in dictionary:
            seldom_lower = lower + 3 < MIN_LOWER_SHARE * (lower + capital + 3)
            kind = Kind.COMMON | Kind.PROPER if seldom_lower else Kind.COMMON
        elif lower < MIN_LOWER_SHARE * max(uses[word], 1) and (
            uses[word] >= MIN_PROPER or word in surnames
        ):
            kind = Kind.PROPER
        if kind:
            entries[word] = KnownWord(round(2 * math.log(total / (uses[word] + 1))) / 2, kind)
    return entries


def _is_run_together(word: str, uses: Counter[str]) -> bool:
    """Whether a word is two much commoner ones with no space between, as "thankyou" is."""
    cuts = range(3, len(word) - 2)
    return any(min(uses[word[:at]], uses[word[at:]]) > 20 * uses[word] for at in cuts)


def first_names_of(files: Sequence[Path], surnames: Path, entities: Sequence[Path]) -> set[str]:
    """Return the US Census's first names, less those that are more often a surname or a thing."""
    as_surname = _shares(surnames)
    names = {
        name
        for file in files
        for name, share in _shares(file).items()
        if share > as_surname.get(name, 0)
    }
    personal: Counter[str] = Counter()
    for file in entities:
        for words, tags in read_bio(file):
            for word, tag in zip(words, tags, strict=True):
                if word.istitle():
                    personal[word.lower()] += 2 if "per" in tag.lower() else -1
    names = {name for name in names if personal[name] > -3} - word_list("names", "state")
    return names | word_list("names", "first_name")


def _shares(file: Path) -> dict[str, float]:
    return {name.lower(): float(share) for name, share, *_ in map(str.split, read_lines(file))}


def write_vocabulary(entries: dict[str, KnownWord], path: Path) -> None:
    alike = defaultdict(list)
    for word in sorted(entries):
        alike[entries[word]].append(word)
    lines = [f"{it.cost} {it.kind} {' '.join(alike[it])}\n" for it in sorted(alike)]
    path.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def write_first_names(male: Path, female: Path, surnames: Path, path: Path) -> None:
    """Write the US Census's possible first names, by the gender that nearly all bearers have."""
    men, women, as_surname = _shares(male), _shares(female), _shares(surnames)
    by_gender = defaultdict(list)
    for name in sorted({*men, *women} - word_list("names", "state")):
        his, hers = men.get(name, 0), women.get(name, 0)
        if max(his, hers) >= MIN_AS_FIRST * as_surname.get(name, 0):
            by_gender[(hers > MIN_GENDER_LEAD * his) - (his > MIN_GENDER_LEAD * hers)].append(name)
    lines = [f"{gender} {' '.join(by_gender[gender])}\n" for gender in sorted(by_gender)]
    path.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in ("--texts", "--entities"):
        parser.add_argument(flag, type=Path, nargs="+", required=True)
    parser.add_argument("--first-names", type=Path, nargs=2, required=True)
    for flag in ("--dictionary", "--surnames"):
        parser.add_argument(flag, type=Path, required=True)
    given = parser.parse_args()
    texts = (line for file in given.texts for line in read_lines(file))
    dictionary = {word for word in read_lines(given.dictionary) if re.fullmatch("[a-z]{3,}", word)}
    first_names = first_names_of(given.first_names, given.surnames, given.entities)
    surnames = set(list(_shares(given.surnames))[:N_SURNAMES])
    write_vocabulary(count_vocabulary(texts, dictionary, first_names, surnames), VOCABULARY_FILE)
    male, female = given.first_names
    write_first_names(male, female, given.surnames, FIRST_NAMES_FILE)


if __name__ == "__main__":
    main()

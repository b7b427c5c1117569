"""The uses of one bearer of a surname, and which first names and titles are theirs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from depie.core.vocabulary import Kind, kind_of
from depie.mentions.lexicon import HONORIFICS
from depie.mentions.people import PERSON, gender_of_word
from depie.mentions.personal import bare, may_be_one_name


def ranked(counts: Mapping[str, int]) -> list[str]:
    """Return the keys, commonest first, in an order that the corpus's own does not change."""
    return sorted(counts, key=lambda key: (-counts[key], key))


@dataclass(slots=True, eq=False)
class Bearer:
    first: str  # in lower case; "" for one who has the word as a first name: "Warren Buffett"
    spellings: Counter[str] = field(default_factory=Counter)  # "Joe Biden"
    tags: Counter[str] = field(default_factory=Counter)  # "@JoeBiden", "@DrBiden"
    titled: Counter[str] = field(default_factory=Counter)  # "President Biden"
    titles: Counter[str] = field(default_factory=Counter)  # that come before the first name
    middle: set[str] = field(default_factory=set)
    in_full: int = 0

    @property
    def name(self) -> str:
        own = {tag: count for tag, count in self.tags.items() if self.first in tag.lower()}
        return ranked(self.spellings or own or self.tags)[0]

    @property
    def count(self) -> int:
        return self.spellings.total() + self.tags.total() + self.titled.total()


def is_same(first: str, bearer: Bearer) -> bool:
    """Whether a first name is a form of a bearer's, or their middle name."""
    is_middle = first in bearer.middle and not kind_of(first) & Kind.GIVEN
    is_middle |= first in bearer.middle and first in bearer.name.lower().split()  # "Taylor Greene"
    return is_middle or may_be_one_name(first, bearer.first)


def title_key(title: str) -> str:
    """Return what a title shares with its short form."""
    lower = bare(title)
    return "rep" if lower.startswith("congress") else lower if lower in HONORIFICS else lower[:3]


def owner_of(title: str, n_uses: int, people: list[Bearer]) -> Bearer | None:
    """Return whose a title is. "Mr." is nobody's, and one stray use decides for no minor bearer."""
    holders = sorted((it for it in people if it.titles[title]), key=lambda it: -it.titles[title])
    if not holders or (gender_of_word(title) != PERSON and title in HONORIFICS):
        return None
    best, rivals = holders[0], sum(it.titles[title] for it in holders[1:])
    is_main = best.in_full == max(it.in_full for it in people)
    is_sure = is_main or best.titles[title] >= 0.05 * n_uses
    return best if is_sure and best.titles[title] > 2 * rivals else None

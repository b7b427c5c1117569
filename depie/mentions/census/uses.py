"""Count how names are written in raw texts: with which title and first name, and beside what."""

import re
from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from depie.core.arrays import Indices, Mask
from depie.core.vocabulary import Kind, kind_of
from depie.mentions.addressees import leading
from depie.mentions.lexicon import (
    BEFORE_NAME,
    FIRM_AFTER,
    GENERATIONS,
    INSTITUTIONS,
    PARTICLES,
    PHRASE_AFTER,
    PRODUCT_BEFORE,
    THING_PREPOSITIONS,
    TITLE_OPENERS,
    TITLED_SURNAMES,
)
from depie.mentions.namesakes import is_forename, is_place
from depie.mentions.personal import Name, bare, is_given, is_initials, is_particle, name_before
from depie.mentions.prefilter import Prefilter
from depie.mentions.spelling import SIGILS

if TYPE_CHECKING:
    import pyarrow as pa

BEFORE = 5  # words that are read before a name
NEAR = 6  # other people's names are read this many words from a target's
MAX_CHUNK = 120  # characters

_CHUNK = re.compile(r"([^\w@#]*)([@#]\w+|[^\W_]+(?:[-'’.][^\W\d_]+)*)(.*)")
_POSSESSIVE = re.compile("['’][sS]$")
_TELLING = BEFORE_NAME | INSTITUTIONS | PARTICLES | THING_PREPOSITIONS
_TELLING |= FIRM_AFTER | PRODUCT_BEFORE | PHRASE_AFTER
_END = "."  # stands for the word after a phrase's last


class Use(NamedTuple):
    word: str  # a surname with its particles, or a handle or hashtag, as written
    name: Name = Name()
    doubtful: bool = False  # its one first name is not known to be one: "Chip", "Beijing"
    before: str = ""  # the "Fort" or "in" of a place, or a handle that the name follows
    after: str = ""  # as in "County", "administration", "Jr", or "Buffett" after "Warren"
    of_thing: bool = False  # as a place, firm or product is: "at Ford", "Ford stock", "my Ford"
    no_wish: bool = False  # it follows a "Hope" that has its capital inside a sentence


class _Chunk(NamedTuple):
    """What stands between two spaces."""

    word: str  # "" unless it may be in a name or tell what one means
    opens: bool  # a mark parts it from the word before
    closes: bool
    is_name: bool
    is_lower: bool


def count_name_uses(texts: "pa.Array", names: Prefilter, near: bool = False) -> Counter[Use]:
    """Return the uses of the words that `names` passes, or else of the other names `near` them.

    Python sees only each distinct word near a name, and each distinct run of such words.
    """
    import pyarrow.compute as pc

    from depie.core.arrow import from_numpy, to_numpy

    lists = pc.utf8_split_whitespace(texts)
    coded = pc.dictionary_encode(lists.flatten())
    code, doc = to_numpy(coded.indices), to_numpy(lists.value_parent_indices())
    is_own = names.passes(coded.dictionary)[code]
    is_reply = leading(to_numpy(pc.starts_with(coded.dictionary, "@"))[code], doc)
    chosen = is_own
    if near:
        is_hashtag = to_numpy(pc.starts_with(coded.dictionary, "#"))[code]
        chosen = _within(is_own, doc, NEAR, NEAR) & ~(is_own | is_reply | is_hashtag)
    read = _within(chosen, doc, BEFORE, 1)
    used = np.flatnonzero(np.bincount(code[read], minlength=len(coded.dictionary)))
    chunks = [*map(_read, coded.dictionary.take(from_numpy(used)).to_pylist()), _read("")]
    rank = np.full(len(coded.dictionary), len(used))
    rank[used] = np.arange(len(used))
    at = np.append(rank[code], len(used))  # one more, for the places before and after all
    words = np.array([chunk.word for chunk in chunks], object)
    opens, closes, is_name, is_lower = np.array([chunk[1:] for chunk in chunks], bool).T
    joined = np.zeros(len(at), bool)  # to the word before
    joined[1:-1] = (doc[1:] == doc[:-1]) & ~opens[at[1:-1]] & ~closes[at[:-2]] & ~is_reply[:-1]
    places = np.flatnonzero(chosen & is_name[at[:-1]])
    columns = [np.where(joined[places + 1], words[at[places + 1]], _END), words[at[places]]]
    reached, tells = np.ones(len(places), bool), words != ""
    for step in range(BEFORE):
        here = np.maximum(places - step, 0)
        reached &= joined[here] & tells[at[here - 1]]
        columns.append(np.where(reached, words[at[here - 1]], ""))
    last = np.maximum(places - 1, 0)
    no_wish = (columns[2] == "Hope") & joined[last] & is_lower[at[last - 1]]
    uses: Counter[Use] = Counter()
    runs = zip(*reversed(columns), strict=True)
    for (run, is_inside), count in Counter(zip(runs, no_wish.tolist(), strict=True)).items():
        uses[_use(run)._replace(no_wish=True) if is_inside else _use(run)] += count
    return uses


def _within(places: Mask, doc: Indices, before: int, after: int) -> Mask:
    """Return which chunks are so near to one of these places, in its document."""
    found, centres = np.zeros(len(places), bool), np.flatnonzero(places)
    for step in range(-before, after + 1):
        others = np.clip(centres + step, 0, len(places) - 1)
        found[others[doc[others] == doc[centres]]] = True
    return found


@lru_cache(maxsize=1 << 17)
def _read(chunk: str) -> _Chunk:
    if not (parts := _CHUNK.fullmatch(chunk[:MAX_CHUNK])):
        return _Chunk("", True, True, False, False)
    lead, whole, rest = parts.groups()
    word = _POSSESSIVE.sub("", whole)
    lower, kind = word.lower(), kind_of(word.lower())
    if rest == "." and ((lower in BEFORE_NAME and len(word) < 5) or is_initials(word)):
        word, rest = word + rest, ""
    is_name = (
        word.startswith(SIGILS) or word[0].isupper() or (kind != Kind.COMMON and word.isalpha())
    )
    tells = is_name or lower in _TELLING
    is_title = lower in BEFORE_NAME and not (lower in TITLED_SURNAMES and word[0].isupper())
    if word != whole and not word.endswith("."):
        word, rest = f"{word}'", "'"  # "in Okafor's plan" is no place
    return _Chunk(word * tells, bool(lead), bool(rest), is_name and not is_title, word.islower())


@lru_cache(maxsize=1 << 16)
def _use(run: tuple[str, ...]) -> Use:
    """Return the use that some words make: those before a name, the name, and the one after it."""
    *before, word, after = run
    owns, word, after = word.endswith("'"), word.rstrip("'"), after.rstrip("'")
    before = list(filter(None, before))
    last = before[-1] if before else ""
    if word.startswith(SIGILS):
        return Use(word, before=last * last.startswith("@"))
    if is_place(last, ""):
        return Use(word, before=last)
    while before and is_particle(before[-1]):
        word = f"{before.pop()} {word}"
    name, doubtful = name_before(before), False
    if word.islower():  # a name only among other words with no capital
        name = name if "".join(name.given).islower() else Name(name.title * (not name.given))
    elif name == Name() and before and before[-1].istitle() and before[-1].isalpha():
        name, doubtful = name_before(before, {before[-1].lower()}), True
        name = name._replace(given=name.given[-1:])
    rest = before[: len(before) - len(name.given)]
    while rest and (bare(rest[-1]) in BEFORE_NAME or bare(rest[-1]) in TITLE_OPENERS):
        rest.pop()
    tells = bare(after) in INSTITUTIONS or bare(after) in GENERATIONS or is_place("", after)
    tells = tells or (is_forename(word, after) and not any(map(is_given, name.given)))
    is_product = last.lower() in PRODUCT_BEFORE and (after == _END or after in PHRASE_AFTER)
    is_firm = bare(after) in FIRM_AFTER and name == Name()
    if (last in THING_PREPOSITIONS or is_product or is_firm) and not owns and not tells:
        return Use(word, before=last * (last == "in"), of_thing=True)
    handle = rest[-1] if rest and rest[-1].startswith("@") else ""
    return Use(word, name, doubtful, handle, after * tells)

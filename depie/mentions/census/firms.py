"""The handles of a target that is a firm, which seldom spell its name exactly."""

from collections import Counter
from collections.abc import Mapping, Sequence

from depie.core.english import word_list
from depie.mentions.census.bearers import MIN_USES
from depie.mentions.census.meaning import extended, surname_of
from depie.mentions.census.tally import ranked
from depie.mentions.census.uses import Use
from depie.mentions.definition import Target
from depie.mentions.lexicon import FIRM_ENDINGS
from depie.mentions.names import NameIndex
from depie.mentions.personal import bare, surname_key
from depie.mentions.spelling import SIGILS, squeezed

MAX_HANDLES = 50  # the commonest, among which a firm's own are sought

_DESKS = word_list("names", "firm_desk")


def handle_stem(target: Target) -> str:
    """Return how a firm's handle starts, as "acme" for Acme Airlines, or "" for a common noun."""
    first, *rest = map(squeezed, target.name.split())
    is_name = not target.name.islower() and not target.name.startswith(SIGILS)
    stem = first if len(first) > 3 and first == _brand(target) else first + "".join(rest)[:2]
    return stem if is_name and len(stem) > 3 and not (rest and surname_of(target)) else ""


def _brand(target: Target) -> str:
    """Return the letters of a firm's name, without an ending such as "Airlines" or "Inc."."""
    words = target.name.split()
    while len(words) > 1 and bare(words[-1]) in FIRM_ENDINGS:
        words.pop()
    return squeezed("".join(words))


def _is_own(target: Target, letters: str) -> bool:
    """Whether a handle adds only a firm's word to its name: "@AcmeAir", "@AcmeSupport"."""
    brand = _brand(target)
    return letters.startswith(brand) and letters[len(brand) :] in {"", *FIRM_ENDINGS, *_DESKS}


def firm_handles(targets: Sequence[Target], uses: Mapping[Use, int]) -> dict[str, dict[str, int]]:
    """Return, by target, the uncounted handles that start as its name does and rival it in use."""
    counts, spellings = Counter[str](), Counter[str]()
    for use, count in uses.items():
        counts[squeezed(use.word)] += count
        spellings[use.word] += count * use.word.startswith("@")
    handles = {squeezed(it): it for it in reversed(ranked(+spellings)[:MAX_HANDLES])}
    found: dict[str, dict[str, int]] = {}
    for target in targets:
        stem, whole = handle_stem(target), squeezed(target.name)
        least = max(MIN_USES, counts[whole], counts[surname_key(target.name)])
        for letters, handle in handles.items() if stem and not target.person else ():
            fits = letters.startswith(stem) and (
                letters in whole or whole in letters or _is_own(target, letters)
            )
            if fits and counts[letters] >= least and not NameIndex([target]).spellings_of(handle):
                found.setdefault(target.name, {})[handle] = counts[letters]
    return found


def with_own_handles(target: Target, handles: Mapping[str, int]) -> tuple[Target, list[str]]:
    """Return a target with those of its `firm_handles` that are plainly its own, and notes on them.

    No spelling tells the others from "@OkaforBakery", so they are only proposed.
    """
    own = [handle for handle in ranked(handles) if _is_own(target, squeezed(handle))]
    notes = [f"Counted as {target.name}: {handle} ({handles[handle]:,})." for handle in own]
    return extended(target, own, []), notes


def proposed_handles(target: Target, handles: Mapping[str, int]) -> list[str]:
    """Return a note on each of a target's `firm_handles` that is no alias."""
    return [
        f"{handle} is used {count:,} times, but is not counted. If it is {target.name}'s own, run "
        f'`depie targets INPUT --target "{target.name}" -o targets.yaml` to add it.'
        for handle, count in handles.items()
        if handle not in target.aliases
    ]

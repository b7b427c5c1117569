"""Who bears a surname in a corpus, and whether it mostly names one of them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from depie.core.english import word_list
from depie.core.vocabulary import Kind, kind_of
from depie.mentions.census.tally import Bearer, is_same, owner_of, ranked, title_key
from depie.mentions.census.uses import Use
from depie.mentions.lexicon import GENERATIONS, INSTITUTIONS
from depie.mentions.namesakes import is_place
from depie.mentions.personal import Name, bare
from depie.mentions.spelling import SIGILS
from depie.mentions.tags import names_in_tag

# A surname means its commonest bearer given this much evidence, and these shares of it.
MIN_USES, MIN_IN_FULL = 10, 3
MIN_OF_ALL_USES, MIN_OF_BEARERS, MIN_LEAD = 0.03, 0.6, 3
MAX_STRAY = 0.05  # of a bearer's titles and handles: a title that is rarer may be someone else's
MIN_NO_WISH = 0.05  # of the uses of "Hope Okafor" are inside a sentence, if she is a namesake
MIN_PERSONAL = 0.3  # of the uses have a title or first name, where a surname is surely shared

_LOCAL_TITLES = word_list("names", "local_title")
_NATIONAL_TITLES = set(map(title_key, word_list("names", "national_title")))


class Bearers:
    """The people and places behind the uses of one surname, whose letters are `key`."""

    def __init__(self, key: str, uses: Mapping[Use, int]) -> None:
        self.total = self.personal = self.of_thing = self.of_place = 0
        self.places: Counter[str] = Counter()
        self.longer: Counter[str] = Counter()  # "Manchester United", but also "Thanks United"
        self.phrases: Counter[str] = Counter()  # "Biden administration"
        self._beside: Counter[tuple[str, Name]] = Counter()  # handles that the name follows
        self.plain_tags: Counter[str] = Counter()  # "#Biden", and any with a title of no one's
        self.juniors: Counter[tuple[str, bool]] = Counter()  # first name, and whether it has more
        self._by_first: dict[str, Bearer] = {}
        self._forenamed: dict[str, Bearer] = {}
        self._titled: Counter[tuple[str, str]] = Counter()  # a title, and the spelling with it
        self._trusted = _trusted(uses)
        given = {bare(word) for use in uses if not use.doubtful for word in use.name.given}
        own = {word for word in given | self._trusted if len(word) > 2}
        for use, count in sorted(uses.items()):
            if use.word.startswith(SIGILS):
                self._add_tag(key, use, count, own)
            else:
                self._add(use, count)
        words = Counter[str]()
        for use, count in uses.items():
            words[use.word] += count * (not use.word.startswith(SIGILS))
        self.surname = ranked(words)[0] if words else key  # as it is most often written
        self.written = [word for word in ranked(words) if words[word]]  # "Peña", "Pena"
        self.people = self._merged()
        self._share_out_titles()
        self._titled_tags = {written for _, written in self._titled}
        self.people.sort(key=lambda bearer: (-bearer.count, bearer.name))

    def _add(self, use: Use, count: int) -> None:
        word, name, after = use.word, use.name, use.after
        if use.doubtful and bare(name.given[0]) not in self._trusted:
            self.longer[f"{name.given[0]} {word}"] += count * (not name.title)
            name = Name()
        if is_place(use.before, after):
            parts = (word, after.title()) if after else (use.before, word)
            self.places[" ".join(parts)] += count
            return
        self.total += count
        self.of_thing += count * use.of_thing
        self.of_place += count * (use.before == "in")
        if use.before.startswith("@"):
            self._beside[use.before.lower(), name] += count
        if bare(after) in INSTITUTIONS:
            self.phrases[f"{word} {after.lower()}"] += count
        elif after and bare(after) not in GENERATIONS:
            other = self._forenamed.setdefault(after.lower(), Bearer(""))
            other.spellings[f"{word} {after}"] += count
            other.in_full += count
            self.personal += count
            return
        spelt = name.spelt
        if spelt and bare(after) in GENERATIONS:
            self.juniors[spelt[0].lower(), len(name.given) > 1] += count
        written = " ".join([*spelt, word] if spelt else [name.title, word])
        written = written.title() if written.islower() or written.isupper() else written
        if bearer := self._note(name.title, spelt, written, count):
            bearer.spellings[written] += count

    def _add_tag(self, key: str, use: Use, count: int, own: set[str]) -> None:
        name, junior = next(names_in_tag(use.word, key, own), (None, False))
        if name is None or junior:
            return
        spelt = name.spelt
        if spelt and not (spelt[0].lower() in own or kind_of(spelt[0].lower()) & Kind.GIVEN):
            return
        self.total += count
        if use.before:
            self._beside[use.before.lower(), name] += count
        if bearer := self._note(name.title, spelt, use.word, count):
            bearer.tags[use.word] += count
        elif not name.title and not name.given:
            self.plain_tags[use.word] += count

    def _note(self, title: str, given: list[str], written: str, count: int) -> Bearer | None:
        """Count a use's title and first names, and return the bearer that the latter show."""
        self.personal += count * bool(title or given)
        if not given:
            if title:
                self._titled[title_key(title), written] += count
            return None
        first, *middle = map(str.lower, given)
        bearer = self._by_first.setdefault(first, Bearer(first))
        bearer.in_full += count
        bearer.middle.update(middle)
        if title:
            bearer.titles[title_key(title)] += count
        return bearer

    def _merged(self) -> list[Bearer]:
        """Return one bearer for "Joe" and "Joseph", and for "Amy Coney" and "Coney"."""
        people: list[Bearer] = []
        for bearer in sorted(self._by_first.values(), key=lambda it: (-it.in_full, it.first)):
            same = next((it for it in people[:50] if is_same(bearer.first, it)), None)
            if same is None:
                people.append(bearer)
                continue
            same.in_full += bearer.in_full
            for part in ("spellings", "tags", "titles"):
                getattr(same, part).update(getattr(bearer, part))
        return people + list(self._forenamed.values())

    def _share_out_titles(self) -> None:
        """Give "Dr. Biden" to the bearer whose full name most often has that title."""
        sizes: Counter[str] = Counter()
        for (title, _), count in self._titled.items():
            sizes[title] += count
        self._owners = {title: owner_of(title, size, self.people) for title, size in sizes.items()}
        for (title, written), count in self._titled.items():
            is_tag = written.startswith(SIGILS)
            if owner := self._owners[title]:
                (owner.tags if is_tag else owner.titled)[written] += count
            elif is_tag:
                self.plain_tags[written] += count

    def called(self, given: Iterable[str]) -> Bearer | None:
        """Return the commonest bearer who may have one of these first names."""
        given = list(given)
        fitting = (it for it in self.people if it.first and any(is_same(w, it) for w in given))
        return next(fitting, None)

    def handles_before(self, bearer: Bearer | None) -> Counter[str]:
        """Count the handles, in lower case, that come just before the name of no other bearer."""
        handles: Counter[str] = Counter()
        for (handle, name), count in self._beside.items():
            meant = self._owners.get(title_key(name.title))
            if name.spelt:
                meant = self.called([name.spelt[0].lower()])
            if bearer is None or meant in (None, bearer):
                handles[handle] += count
        return handles

    def stray_titles(self, bearer: Bearer) -> dict[str, int]:
        """Return the rare uses with a local title, where a bearer's usual one is national."""
        usual = next(iter(ranked(bearer.titles)), "")
        if bearer.titles[usual] < MIN_IN_FULL or usual not in _NATIONAL_TITLES:
            return {}
        n_titled = bearer.titles.total() + bearer.titled.total() + bearer.tags.total()
        return {
            written: count
            for (title, written), count in self._titled.items()
            if bare(written.split()[0]) in _LOCAL_TITLES
            and not (bearer.titles[title] or self._owners[title])
            and count < MAX_STRAY * n_titled
        }

    def is_titled(self, tag: str) -> bool:
        """Whether a tag has a title and no first name."""
        return tag in self._titled_tags

    def has_junior(self, bearer: Bearer) -> bool:
        """Whether "Jr." marks someone else, rather than the formal name of this bearer."""
        short, formal = (
            sum(
                n
                for (first, more), n in self.juniors.items()
                if more == it and is_same(first, bearer)
            )
            for it in (False, True)
        )
        return formal < short < 0.2 * bearer.in_full

    @property
    def is_thing(self) -> bool:
        """Whether the word mostly names a place, a firm or its products."""
        return self.of_thing >= MIN_IN_FULL and 3 * self.of_thing > self.personal

    @cached_property
    def dominant(self) -> Bearer | None:
        """The person whom the surname mostly names, if the corpus shows that."""
        if self.total < MIN_USES or self.is_thing or not self.people:
            return None
        main, *others = self.people
        if main.in_full < MIN_IN_FULL or main.count < MIN_OF_ALL_USES * self.total:
            return None
        if _leads(main.count, [it.count for it in others], self.of_thing):
            return main
        # Most uses are of the surname alone, and a relative is seldom called by that with a title.
        by_title = _leads(main.titled.total(), [it.titled.total() for it in others])
        return (
            main if by_title and main.titled.total() >= MIN_USES and not self._often_named else None
        )

    @property
    def _often_named(self) -> bool:
        return sum(bearer.count for bearer in self.people) >= MIN_PERSONAL * self.total

    @property
    def has_rivals(self) -> bool:
        """Whether several people bear the surname, and none clearly leads."""
        if self.dominant or self.total < MIN_USES or self.is_thing or len(self.people) < 2:
            return False
        return self.people[1].count >= MIN_IN_FULL

    @property
    def is_shared(self) -> bool:
        """Whether it has rivals, and is no firm or thing that some people are also called."""
        return self.has_rivals and self._often_named


def _leads(count: int, others: list[int], of_things: int = 0) -> bool:
    shown = count + sum(others) + of_things
    return count >= max(MIN_OF_BEARERS * shown, MIN_LEAD * max(others, default=0))


def _trusted(uses: Mapping[Use, int]) -> set[str]:
    """Return the doubtful first names that often follow a title, as in "Rep. Chip Roy".

    "Hope" is also one if it is often no wish, as in "I met Hope Roy".
    """
    every: Counter[str] = Counter()
    titled: Counter[str] = Counter()
    for use, count in uses.items():
        if use.doubtful:
            every[word := bare(use.name.given[0])] += count
            titled[word] += count * bool(use.name.title) * (1 + bool(kind_of(word) & Kind.GIVEN))
    named = sum(count for use, count in uses.items() if use.name.given and not use.doubtful)
    trusted = {
        word
        for word, count in titled.items()
        if count >= max(2, 0.2 * every[word])
        and (kind_of(word) & Kind.GIVEN or every[word] > named / 2)
    }
    n_no_wish = sum(count for use, count in uses.items() if use.no_wish)
    return trusted | {"hope"} if n_no_wish > MIN_NO_WISH * every["hope"] else trusted

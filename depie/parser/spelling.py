"""How a word looks to a network. The output always keeps the text's own characters."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache

HANDLE, LINK, EMAIL = "@user", "http://link", "name@example.org"
NAME = "Johnson"  # stands for every name; see `StandIns`

_MASKED = re.compile(
    r"(?P<handle>[@＠]\w[\w.-]*$)"
    r"|(?P<link>(?i:https?:/|www\.|url\d+$|[\w.-]+\.[a-z]{2,18}/))"
    r"|(?P<email>[\w.+-]+@[\w-]+\.[\w.-]+$)"
)
_MASKS = {"handle": HANDLE, "link": LINK, "email": EMAIL}
_PLAIN = str.maketrans("’‘`´ʼ“”„–", "'''''\"\"\"-", "\ufe0f\u200b\u200c\ufeff\u00ad\u2060")
_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ENTITY = re.compile("|".join(_ENTITIES), re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_JOINED = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)+")  # O'Neil, Ruiz-Tagle
_DIGITS = str.maketrans("123456789", "0" * 9)
_STRETCHING = re.compile(r"([^0])(?=\1\1)")  # all but the last two of a run
_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "0" * 10
)
_LONGEST = 48  # characters that a network looks at: a word's first and last 24

WORD = "w"  # starts the feature that names a word in lower case
_AFFIXES = {"b": slice(2), "d": slice(4)} | {str(n): slice(-n, None) for n in (1, 2, 3, 4)}
N_FEATURES = 11
N_WHOLE = 2  # the first features name the whole word; the rest also describe an unseen one


def plain(form: str) -> str:
    """Return the word with plain quotes, and `&amp;`, `&lt;` and `&gt;` decoded."""
    if "&" in form:
        form = _ENTITY.sub(lambda match: _ENTITIES[match[0].lower()], form)
    return form.translate(_PLAIN) or form


def canonical(form: str) -> str:
    """Return the word as in training data, where all handles are alike, and so are all links."""
    if len(form) > _LONGEST:
        form = form[: _LONGEST // 2] + form[-_LONGEST // 2 :]
    if form.isascii() and form.isalpha():
        return form
    if not any(map(str.isprintable, form)):
        return '"'  # invisible marks surround names, and no more end a sentence than quotes do
    if masked := _MASKED.match(form):
        return _MASKS[str(masked.lastgroup)]
    return _SURROGATE.sub("\ufffd", plain(form))


class StandIns:
    """Gives NAME for a person's name, and for a capitalised word that a network does not know.

    The syntax sees only that, so a tree cannot depend on whom it is about.
    """

    def __init__(self, known: Container[str], names: Iterable[str] | None) -> None:
        """Keep the network's `known` features, and its `names` as `Scheme` lists them."""
        self._known, self._names = known, None if names is None else dict.fromkeys(names)

    def __call__(self, form: str) -> str | None:
        """Return NAME in this word's letter case, or None for a word that is read as written."""
        if self._names is None or len(form) < 2 or not form[0].isupper():
            return None
        if not (form.isalpha() or _JOINED.fullmatch(form)):
            return None
        word = plain(form)
        if WORD + _folded(word) in self._known and (
            (word if word.isupper() else word.lower()) not in self._names
        ):
            return None
        return NAME.upper() if word.isupper() else NAME


def features(forms: Iterable[str]) -> Iterator[list[str]]:
    """Yield the names of the embeddings whose sum is a word to the fast network: a list per kind.

    Looking up one kind for many words keeps that part of the table in the processor's cache.
    """
    words = list(map(canonical, forms))
    lows = list(map(_folded, words))
    pairs = list(zip(words, lows, strict=True))
    outlines = [_outline(word.translate(_SHAPES), len(low)) for word, low in pairs]
    yield [WORD + low for low in lows]
    yield ["c" + word if word != low else "c" for word, low in pairs]
    yield [shape for shape, _ in outlines]
    yield ["a" + word[:1] for word in words]
    for kind, part in _AFFIXES.items():
        yield [kind + low[part] for low in lows]
    yield [size for _, size in outlines]


def _folded(word: str) -> str:
    low = word.lower()
    if not low.isalpha():
        low = low.translate(_DIGITS).removeprefix("#") or word
    return _STRETCHING.sub("", low)


@lru_cache(1 << 12)
def _outline(kinds: str, length: int) -> tuple[str, str]:
    """Return the features of a word's shape and size, which many words share."""
    shape = _STRETCHING.sub("", kinds)
    short = shape if len(shape) < 7 else shape[:4] + shape[-2:]
    return f"x{short}", f"n{shape[:2]}{min(length, 12)}"

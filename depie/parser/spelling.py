"""How a word looks to a network. The output always keeps the text's own characters."""

import re

HANDLE, LINK, EMAIL = "@user", "http://link", "name@example.org"

_MASKED = re.compile(
    r"(?P<handle>[@＠]\w[\w.-]*$)"
    r"|(?P<link>(?i:https?:/|www\.|url\d+$|[\w.-]+\.[a-z]{2,4}/))"
    r"|(?P<email>[\w.+-]+@[\w-]+\.[\w.-]+$)"
)
_MASKS = {"handle": HANDLE, "link": LINK, "email": EMAIL}
_PLAIN = str.maketrans("’‘`´ʼ“”„–", "'''''\"\"\"-", "\ufe0f\u200b\u200c\ufeff\u00ad\u2060")
_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ENTITY = re.compile("|".join(_ENTITIES), re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_DIGITS = str.maketrans("123456789", "0" * 9)
_STRETCHED = re.compile(r"([^0])\1\1+")
_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "0" * 10
)
_LONGEST = 48  # characters that a network looks at: a word's first and last 24

WORD = "w"  # starts the feature that names a word in lower case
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


def features(form: str) -> tuple[str, ...]:
    """Return the names of the embeddings whose sum is this word to the fast network."""
    word = canonical(form)
    low = _STRETCHED.sub(r"\1\1", word.lower().translate(_DIGITS).removeprefix("#") or word)
    shape = _STRETCHED.sub(r"\1\1", word.translate(_SHAPES))
    return (
        WORD + low,
        "c" + word if word != low else "c",
        "x" + (shape if len(shape) < 7 else shape[:4] + shape[-2:]),
        "a" + word[:1],
        "b" + low[:2],
        "d" + low[:4],
        "1" + low[-1:],
        "2" + low[-2:],
        "3" + low[-3:],
        "4" + low[-4:],
        "n" + shape[:2] + str(min(len(low), 12)),
    )

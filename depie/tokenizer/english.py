"""The lists of English spelling that the rules consult, from `patterns/words/tokens.yaml`."""

from functools import partial

from depie.core.english import word_list

_words = partial(word_list, "tokens")

FUSED = {word.replace("|", ""): word.index("|") for word in _words("fused")}  # where each is cut
FUSED_BEFORE = {
    word.replace("|", ""): (word.index("|"), _words(f"after_{kind}"))
    for kind in ("be", "are", "us", "will", "would")
    for word in _words(f"fused_{kind}")
}
ABBREVIATIONS = _words("abbreviation").union(
    *(word_list("names", name) for name in ("dotted_honorific", "dotted_title", "generation"))
)
EXACT_ABBREVIATIONS, NUMBERING = _words("exact_abbreviation"), _words("numbering")
PREFIXES, UNITS, ELISIONS = _words("prefix"), _words("unit"), _words("elision")
LINK_ENDINGS, NOT_LINK_ENDINGS = _words("ending"), _words("not_ending")

import random
from itertools import product

import pyarrow as pa
import pytest

from depie.mentions import make_targets
from depie.mentions.prefilter import PLAIN_RANGES, STRINGS_PER_PASS
from depie.mentions.spelling import fold
from tests.mentions.marks import untagged

NAMES = [
    "Kiss",
    "O'Neil",
    "AT&T",
    "big city",
    "wife",
    "Peña",
    "COVID-19",
    "@a_b",
    "ICE",
    "😷",
    "ΟΣ",
]
VARIANTS = {
    "k": "K\u212a𝐤",
    "s": ["S", "ſ", "ß", "s\u00ad"],
    "ss": "ßẞ",
    "i": "İıⅰ",
    "'": ["’", "ʼ", "´", "&#39;"],
    "&": ["&amp;", "&AMP;", "＆"],
    " ": ["\n", "\u00a0", "-", "_", "", "\u200d", " #"],
    "y": ["ies"],
    "fe": ["ves"],
    "ñ": ["n\u0303", "Ñ"],
    "-": ["", " ", "‑"],
    "σ": "ςΣ",
}
EDGES = ["", "", " ", "#", "@", "＃", "s", "'s", "x", "1", "™", "…", "é", "\u200b", "😂", "_", "."]


def disguised(rng, name):
    text = name.lower()
    for plain, others in VARIANTS.items():
        if rng.random() < 0.3:
            text = text.replace(plain, rng.choice(others), 1)
    return rng.choice(EDGES) + (text.upper() if rng.random() < 0.3 else text) + rng.choice(EDGES)


@pytest.mark.parametrize("name", NAMES)
def test_no_text_with_a_mention_is_dropped(name):
    rng = random.Random(name)
    texts = [f"so {disguised(rng, name)}" for _ in range(1500)]
    targets, parse = make_targets([name]), untagged(*texts)
    docs = parse.doc_of_word()[targets.find(parse).word]
    passes = targets.may_mention(pa.array(texts))
    assert len(docs) > 100
    assert [texts[doc] for doc in docs if not passes[doc]] == []


@pytest.mark.parametrize("padding", [0, 2 * STRINGS_PER_PASS])
def test_no_text_is_dropped_among_many_targets(padding):
    rng = random.Random(0)
    texts = [f"so {disguised(rng, rng.choice(NAMES))}" for _ in range(1500)]
    others = ["Q" + "".join(letters) for letters in product("bcdfghjk", repeat=4)][:padding]
    targets, parse = make_targets(NAMES + others), untagged(*texts)
    docs = parse.doc_of_word()[targets.find_all(parse).every.word]
    assert len(docs) > 100
    assert targets.may_mention(pa.array(texts))[docs].all()


def test_folding_a_plain_character_leaves_words_alone():
    for first, last in PLAIN_RANGES[1:]:
        for char in map(chr, range(first, last + 1)):
            assert fold(char) == char or (fold(char) and not any(map(str.isalnum, fold(char))))


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string()])
def test_other_texts_are_dropped(kind):
    texts = ["police", None, "", "café", "Abolish ICE!", "#ice é"]
    targets = make_targets(["ICE"])
    expected = [False, False, False, False, True, True]
    assert targets.may_mention(pa.array(texts, kind)).tolist() == expected
    assert targets.may_mention(pa.chunked_array([texts[:5], texts[5:]], kind)).tolist() == expected
    assert targets.may_mention(pa.array([], kind)).tolist() == []


def test_thousands_of_targets():
    names = ["Q" + "".join(letters) for letters in product("bcdfghjk", repeat=4)]
    texts = [f"ask {name} now" for name in names[::100]] + ["ask nobody"]
    targets = make_targets(names)
    assert targets.may_mention(pa.array(texts)).tolist() == [True] * (len(texts) - 1) + [False]
    assert targets.find(untagged(*texts)).target.tolist() == names[::100]

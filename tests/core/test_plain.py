"""Markup, escapes, garbling and wrapping hide no word, and move no offset."""

import html
import random
import re
import textwrap
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from depie.core.markup import HIDES_LETTERS
from depie.core.plain import PlainTexts, plain_text
from depie.tokenizer import tokenize

REPAIRED = {
    "don&#39;t don&#x27;t don&rsquo;t don&amp;#39;t don&#146;t": "don't don't don’t don't don’t",
    "a&nbsp;b &AMP; Q&amp;A; R&amp;Dept; &lt;3": "a\xa0b & Q&A; R&Dept; <3",
    "don<U+2019>t don\\u2019t don<e2><80><99>t don\\xe2\\x80\\x99t": " ".join(["don’t"] * 4),
    "don<U+0092>t don<92>t don\x92t don\ufffdt don???t don\\'t": " ".join(["don’t"] * 6),
    "<U+0001F637> \\ud83d\\ude37 \\U0001f637 <f0><9f><98><b7>": "😷 😷 😷 😷",
    "donâ€™t JosÃ© ðŸ˜· â€œNoâ€\x9d": "don’t José 😷 “No”",
    "donâ\x80\x99t": "don’t",
    "don t donât don''t don%27t don;t": " ".join(["don’t"] * 5),
    "One.\\nTwo.\\r\\nThree._x000D_\nFour.": "One.\nTwo.\nThree.\r\nFour.",
    "Thanks @[1000:2048:Amara Okafor]!": "Thanks Amara Okafor!",
    "don‚Äôt Jos√©": "don’t José",
    "Pen\u0303a, Nguye\u0302\u0303n, e\u0323\u0301": "Pe\xf1a, Nguy\u1ec5n, \u1eb9\u0301",
    "donÃ¢â‚¬â„¢t": "don’t",
    "don&acirc;&euro;&trade;t": "don’t",
    "â€œNoâ€ she said.Â Fine,Â then".replace("Â F", "Â\xa0F"): "“No” she said.\xa0Fine, then",
    "<p>One</p><P>Two<br />three</p>": "\n\nOne\n\n\n\nTwo\nthree\n\n",
    '<a href="https://a.example/?x=1&amp;y" rel=tag>#<span>Okafor</span></a>\'s': "#Okafor's",
    "&lt;b&gt;Okafor&lt;/b&gt; <!-- x --><style>p {}</style>lied": "Okafor lied",
    "[Okafor](https://a.example/a_(b)) and ![her](/r/harbor) lied": "Okafor and her lied",
    "**Okafor** is *not* a _hero_, I *hate* Okafor": "Okafor is not a hero, I hate Okafor",
    "She is a ***liar***.": "She is a liar.",
    "The clerk wrote down that they did not\r\n  blame the mayor, who is very well-\r\nknown.": (
        "The clerk wrote down that they did not blame the mayor, who is very well-known."
    ),
    "Okafor spoke, and then we all saw Oka-\nfor leave.": (
        "Okafor spoke, and then we all saw Okafor leave."
    ),
}
SOUND = [
    "example.org/?a&copy=1 &notit; AT&T; fish & chips",
    "a <b and c> d, <sarcasm> x<y <3 <<a",
    "café…” naïve — “É”, Ça va? São Tomé ’tis 25°C",
    "*sigh* Okafor lied. *rolls eyes* f*** you f***, 2 * 3 * 4",
    "**BREAKING** Okafor lied",
    "she won t-shirts in t minus ten",
    "@_ana_ snake_case_name ^_^ _ _",
    "[sic](she said) C:\\users\\new, why?to",
    "Okafor is a hero and all of us know it\nTaxes are high\nvote now",
    "What the new budget gives to every town:\n- schools and roads for all of them\n- jobs",
    "Read the whole of what Okafor said here\nhttps://example.org/a",
]


@pytest.mark.parametrize(("saved", "meant"), REPAIRED.items(), ids=ascii)
def test_repairs(saved, meant):
    assert plain_text(saved) == meant
    assert PlainTexts(["", saved, saved], kept=[2]).texts == ["", meant, saved]


@pytest.mark.parametrize("text", SOUND, ids=ascii)
def test_what_a_writer_typed_stays(text):
    assert plain_text(text) == text


@pytest.mark.parametrize(
    "unit", ["<a ", "<a b=c ", "[", "[a](http:", " *a", "&amp;", "<!--", "a-\n", "<style>"]
)
def test_a_huge_text_of_openings_is_repaired_whole(unit):
    assert len(plain_text(unit * 20_000)) <= len(unit) * 20_000


def garbled(text, encoding):
    return "".join(bytes([byte]).decode(encoding, "ignore") or chr(byte) for byte in text.encode())


SAMPLE = "Okafor O’Neil José doesn’t can't “trust” the council’s well-known plan, AT&T 😷 but we do"
WORDS = SAMPLE.split()
DAMAGE = [
    html.escape,
    lambda text: html.escape(text).encode("ascii", "xmlcharrefreplace").decode(),
    lambda text: garbled(text, "cp1252"),
    lambda text: garbled(text, "latin-1"),
    lambda text: garbled(text, "mac_roman"),
    lambda text: html.escape(garbled(text, "cp1252")),
    lambda text: "".join(c if c.isascii() else f"<U+{ord(c):04X}>" for c in text),
    lambda text: re.sub(r"(Oka)(for)", r'<a href="x"><b>\1</b>\2</a>', text),
    lambda text: re.sub(r"Okafor|plan", r"[\g<0>](https://a.example)", text),
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: textwrap.fill(text, 50),
]


def damaged_texts(seed):
    rng = random.Random(seed)
    meant = [" ".join(["We’ve", *rng.choices(WORDS, k=rng.choice([3, 90]))]) + "." for _ in DAMAGE]
    return meant, [damage(text) for damage, text in zip(DAMAGE, meant, strict=True)]


@pytest.mark.parametrize("seed", range(20))
def test_words_go_back_to_their_own_stretches_and_forth_again(seed):
    meant, saved = damaged_texts(seed)
    plain = PlainTexts(saved)
    assert plain.texts == meant
    words = tokenize(meant)
    given = plain.restore(words)
    assert given.texts == saved
    docs = given.doc_of_word()
    for word, form in enumerate(given.form.tolist()):
        assert saved[docs[word]][given.start[word] : given.end[word]] == form
        if words.form[word] in ("the", "we", "not"):
            assert form == words.form[word]
    assert ((given.start[1:] >= given.end[:-1]) | (docs[1:] > docs[:-1])).all()
    back = plain.view(given)
    assert back.form.tolist() == words.form.tolist()
    assert np.array_equal([back.start, back.end], [words.start, words.end])


def test_another_tools_words_keep_their_forms():
    text = "<b> I do n&#39;t &amp; </b>"
    tokens = ["<b>", "I", "do", "n&#39;t", "&", "amp", ";", "</b>"]
    view = PlainTexts([text]).view(tokenize([text], [tokens]))
    assert view.form.tolist() == [token.replace("&#39;", "'") for token in tokens]


def test_the_sign_of_hidden_letters_misses_none():
    saved = [*REPAIRED, *damaged_texts(0)[1], "a &amp;eacute; b", "x&amp;y &lt; &gt;"]
    saved = [piece for text in saved for piece in (text, *text.split(" ")) if piece.isascii()]
    signed = pc.match_substring_regex(pa.array(saved), HIDES_LETTERS).to_pylist()
    assert signed == [bool(re.search(HIDES_LETTERS, text)) for text in saved]
    assert not signed[saved.index("x&amp;y &lt; &gt;")]
    for text, is_signed in zip(saved, signed, strict=True):
        letters = [set(re.findall(r"[^\W\d_]+", each)) for each in (plain_text(text), text)]
        assert is_signed or letters[0] <= letters[1], text

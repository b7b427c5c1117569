import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from depie.tokenizer import tokenize
from depie.tokenizer.rules import chunks_of, spaced

BITS = [
    *"aI1.,'’-_@#&;:()/!?*<>$ \n\u00a0\u200b\u200d\u0301\ufe0f😂🇺İß",
    *("http://", "www.", ".com", "&amp;", "n't", "'s", "dont", "Dr", "anti-", "pm", " its a "),
]
TEXTS = st.lists(
    st.text(st.characters(), max_size=30) | st.lists(st.sampled_from(BITS)).map("".join),
    max_size=5,
)


def rows(cut):
    columns = cut.doc_of_word().tolist(), cut.form.tolist(), cut.start.tolist(), cut.end.tolist()
    return list(zip(*columns, strict=True))


def slow_rows(texts):
    for doc, text in enumerate(texts):
        at = 0
        for chunk in chunks_of(text):
            for form in spaced(chunk).split(" "):
                start = text.index(form, at)
                at = start + len(form)
                yield doc, form, start, at


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS)
def test_any_text_is_spelt_by_its_words(texts):
    found = rows(tokenize(texts))
    assert found == list(slow_rows(texts))
    assert all(form and texts[doc][start:end] == form for doc, form, start, end in found)
    assert "".join(form for _, form, _, _ in found) == "".join("".join(texts).split())


def test_every_kind_of_space_parts_words():
    spaces = [chr(point) for point in range(sys.maxunicode + 1) if chr(point).isspace()]
    cut = tokenize(["a".join(["", *spaces, ""])])
    assert cut.start.tolist() == list(range(0, 2 * len(spaces) + 1, 2))


def test_documents_may_be_empty():
    assert tokenize([]).n_words == 0
    assert tokenize(["", "a b", " \n"]).doc_bounds.tolist() == [0, 0, 2, 2]


@pytest.mark.parametrize("unit", ["a", ".", "a.", "a-", "@a.", "(", "http://(", "a'", "1,", "😂"])
def test_a_huge_chunk_is_cut_whole(unit):
    text = unit * (60_000 // len(unit))
    assert "".join(tokenize([text]).form.tolist()) == text


def test_given_tokens_are_kept_beside_documents_that_are_cut():
    cut = tokenize(["I don't  know", "I don't"], [["I", "don't", "", "know"], None])
    assert cut.given.tolist() == [True, False]
    assert rows(cut) == [
        *[(0, "I", 0, 1), (0, "don't", 2, 7), (0, "know", 9, 13)],
        *[(1, "I", 0, 1), (1, "do", 2, 4), (1, "n't", 4, 7)],
    ]


def test_tokens_that_are_not_in_their_text_become_the_text():
    cut = tokenize(["Can't!"], [["can", "not"]])
    assert list(cut.texts) == ["can not"]
    assert rows(cut) == [(0, "can", 0, 3), (0, "not", 4, 7)]


def test_offsets_hold_over_many_texts_with_stretches_of_blank_ones():
    texts = ["  Ada didn't go. ", "", "😀\u2003ok"] * 200 + [" "] * 600 + ["the end"]
    words = tokenize(texts)
    spans = zip(words.doc_of_word(), words.start, words.end, strict=True)
    assert [texts[doc][start:end] for doc, start, end in spans] == words.form.tolist()
    assert words.doc_of_word()[-1] == len(texts) - 1

import numpy as np
import pytest

from depie.core.quotations import quotation_starts
from tests.mentions.marks import untagged


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('Bo said "go home" and left', "go home"),
        ("Bo said ‘it’s late’ and left", "it s late"),
        ("Bo said “go home and", "go home and"),
        ("Bo said “go home\nThen Al left", "go home"),
        ('a 12" pipe and a "loose end', ""),
    ],
)
def test_quoted_words_know_their_opening_mark(text, quoted):
    parse = untagged('An "earlier" text', text)
    words = np.arange(parse.doc_bounds[1], parse.n_words)
    starts = quotation_starts(parse, words)
    inside = [parse.form[word].strip("’") for word in words[starts >= 0]]
    assert " ".join(filter(str.isalpha, inside)) == quoted
    assert set(starts[starts >= 0].tolist()) <= {len("Bo said ")}

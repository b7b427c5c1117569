"""The library with the default parser, from raw text."""

from dataclasses import replace

import pytest

from depie.core.arrays import Coded
from depie.matcher import load_patterns
from depie.parser import load_parser
from depie.tokenizer import tokenize
from tests.matcher.cases import SENTENCES, failures, read_cases
from tests.matcher.helpers import mentions_of

# The parser gives these a wrong tree that no general rule repairs.
KNOWN_FAILURES = {
    "I am sick of lying Thorne.",
}


def test_every_sentence_gives_its_relations_but_for_the_known_failures():
    failed = {text: faults for text, faults, _ in failures(read_cases(SENTENCES))}
    assert {text: failed[text] for text in failed.keys() - KNOWN_FAILURES} == {}


@pytest.mark.parametrize("upos", ["ADJ", "NOUN", "PROPN"])
@pytest.mark.parametrize("text", ["President-elect Kim won.", "Kim is now president-elect."])
def test_a_title_is_one_kind_of_term_whatever_its_tag(text, upos):
    parse = load_parser().parse(tokenize([text]))
    tagged = zip(parse.form.tolist(), parse.upos.tolist(), strict=True)
    parse = replace(parse, upos=Coded.of(upos if form == "elect" else tag for form, tag in tagged))
    rows = load_patterns().match(parse, mentions_of(parse))
    kinds = zip(rows["term"].tolist(), rows["kind"].tolist(), strict=True)
    assert [kind for term, kind in kinds if term == "president-elect"] == ["noun"]

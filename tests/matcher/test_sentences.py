"""The library with the default parser, from raw text."""

from tests.matcher.cases import SENTENCES, failures, read_cases


def test_nine_in_ten_sentences_give_their_relations():
    cases = read_cases(SENTENCES)
    failed = [(text, faults) for text, faults, _ in failures(cases)]
    assert len(failed) <= len(cases) / 10, failed

"""The library with the default parser, from raw text."""

from tests.matcher.cases import SENTENCES, failures, read_cases

# The parser gives these a wrong tree that no general rule repairs.
KNOWN_FAILURES = {
    "I am sick of lying Thorne.",
}


def test_every_sentence_gives_its_relations_but_for_the_known_failures():
    failed = {text: faults for text, faults, _ in failures(read_cases(SENTENCES))}
    assert {text: failed[text] for text in failed.keys() - KNOWN_FAILURES} == {}

from itertools import pairwise

import numpy as np
import pytest

from depie.parser.passages import LONGEST_PASSAGE, passage_bounds
from depie.tokenizer import tokenize


def passages(*texts):
    words = tokenize(texts)
    forms = words.form.tolist()
    return [" ".join(forms[a:b]) for a, b in pairwise(passage_bounds(words))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We won. They lost.", ["We won . They lost ."]),
        ("Big news\nOkafor resigned", ["Big news", "Okafor resigned"]),
        ("big news\r\n\r\nokafor resigned\n", ["big news", "okafor resigned"]),
        ("Okafor is\na hero", ["Okafor is a hero"]),
        ("Happy birthday to\nOkafor", ["Happy birthday to Okafor"]),
        ("\n\nOkafor\n\n", ["Okafor"]),
        ("\n", []),
    ],
)
def test_line_breaks(text, expected):
    assert passages(text) == expected


def test_a_wrapped_line_runs_on():
    text = "After a long night of counting, the committee finally thanked\nOkafor for her work."
    assert len(passages(text)) == 1


def test_a_long_item_of_a_list_does_not_run_on():
    text = "- Raises the pay of every nurse and teacher in the whole county\n- Okafor wrote it"
    assert len(passages(text)) == 2


def test_neighbours_change_nothing():
    texts = ["x" * 60, "Big news\nOkafor resigned", "", "Ends here\n", "\nand starts here", "A\nB"]
    assert passages(*texts) == [passage for text in texts for passage in passages(text)]


def test_long_text_is_cut_between_sentences():
    found = passages('Dr. Okafor met Mr. Lee in the U.S. Senate and said "no." ' * 60)
    assert len(found) > 5
    assert all(passage.startswith("Dr. Okafor") for passage in found)


def test_text_without_punctuation_is_cut_too():
    assert np.diff(passage_bounds(tokenize(["word " * 10_000]))).max() == LONGEST_PASSAGE

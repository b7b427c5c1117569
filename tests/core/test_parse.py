import numpy as np

from depie.core.arrays import Coded, ranges
from depie.core.parse import Parse
from tests.trees import build, columns

DOCS = [
    "Okafor/PROPN/2/nsubj spoke/VERB/0/root/speak | Good/ADJ/0/root",
    "",
    "Thank/VERB/0/root her/PRON/1/obj/she",
]


def test_taking_documents_equals_building_them():
    order = [2, 1, 0, 2]
    taken = build(*DOCS).take(np.array(order))
    assert columns(taken) == columns(build(*(DOCS[i] for i in order)))


def test_joining_parses_equals_building_them_together():
    assert columns(Parse.concat([build(doc) for doc in DOCS])) == columns(build(*DOCS))


def test_distinct_drops_unused_and_repeated_values():
    column = Coded(np.array([3, 0, 2]), ["a", "unused", "b", "a"]).distinct()
    assert (column.tolist(), column.values) == (["a", "a", "b"], ["a", "b"])


def test_ranges_skip_empty_groups():
    assert ranges(np.array([5, 9, 1]), np.array([2, 0, 3])).tolist() == [5, 6, 1, 2, 3]

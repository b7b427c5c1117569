"""Names look alike to the syntax of both networks."""

import random

import numpy as np
import pytest

from depie.parser.layout import OWN, SHARED, STAND_IN, Layout, visible
from depie.parser.pieces import END, PAD, START
from depie.parser.spelling import NAME, StandIns

KNOWN = {"wbill", "wlagos", "wdiaz", "wthe", "wdon't"}


@pytest.mark.parametrize(
    ("form", "seen"),
    [
        *((name, NAME) for name in ("Diaz", "Bill", "Okafor", "O’Neil", "Ruiz-Tagle", "Nguyễn")),
        *((name, NAME.upper()) for name in ("DIAZ", "OKAFOR")),
        *((word, None) for word in ("BILL", "bill", "Lagos", "The", "Don’t", "okafor", "J", "G20")),
    ],
)
def test_people_and_unknown_capitalised_words_have_a_stand_in(form, seen):
    assert StandIns(KNOWN, ["bill", "diaz", "DIAZ"])(form) == seen


def test_a_model_without_a_list_of_names_reads_every_word_as_written():
    assert StandIns(KNOWN, None)("Okafor") is None


def random_word(rng):
    def row(n_pieces):
        return [rng.randrange(5), *rng.sample(range(4, 99), n_pieces), *[PAD] * (4 - n_pieces)]

    is_name = rng.random() < 0.4
    return [row(1), row(rng.randint(1, 4))] if is_name else [row(rng.randint(1, 4)), [PAD] * 5]


@pytest.mark.parametrize("seed", range(20))
def test_the_layout_equals_one_made_word_by_word(seed):
    rng = random.Random(seed)
    passages = [[random_word(rng) for _ in range(rng.randint(1, 5))] for _ in range(3)]
    rows = np.array([word for passage in passages for word in passage])
    layout = Layout.of(rows, np.array(list(map(len, passages))))

    expected, ends = [], []
    for passage in passages:
        seen, own = [(START, 0, SHARED)], []
        for word in passage:
            shown, hidden = ([piece for piece in row[1:] if piece != PAD] for row in word)
            own += [(piece, len(seen), OWN) for piece in hidden]
            kind = STAND_IN if hidden else SHARED
            seen += [(piece, at, kind) for at, piece in enumerate(shown, len(seen))]
            ends.append([[row[0], row[-1]] for row in (shown, hidden or shown)])
        expected += [*seen, (END, len(seen), SHARED), *own]
    assert list(zip(layout.pieces, layout.positions, layout.kinds, strict=True)) == expected
    assert layout.pieces[layout.ends].transpose(2, 0, 1).tolist() == ends


def test_a_passage_sees_the_stand_in_and_the_name_does_not():
    sees = visible(np.array([[SHARED, STAND_IN, OWN]]))[0]
    assert sees.astype(int).tolist() == [[1, 1, 0], [1, 1, 0], [1, 0, 1]]

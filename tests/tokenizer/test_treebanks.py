from pathlib import Path

import pytest

from depie.readers import read_treebank
from depie.tokenizer import tokenize

TREEBANKS = Path(__file__).parents[3] / "shared/data/treebanks"


def spans(words):
    columns = words.doc_of_word().tolist(), words.start.tolist(), words.end.tolist()
    return set(zip(*columns, strict=True))


@pytest.mark.skipif(not TREEBANKS.is_dir(), reason="the treebanks are not beside this checkout")
@pytest.mark.parametrize("name", ["tweebank-dev", "ewt-dev"])
def test_words_agree_with_the_treebank(name):
    treebank = read_treebank(TREEBANKS / f"{name}.conllu.gz", by="block")
    gold, found = spans(treebank), spans(tokenize(treebank.texts))
    assert 2 * len(gold & found) / (len(gold) + len(found)) > 0.99

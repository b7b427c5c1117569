"""CoNLL-U in and out."""

import random
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from depie.cli.main import main
from depie.core.arrays import Coded
from depie.core.conllu import read_conllu
from depie.core.errors import InputError
from depie.readers import read_treebank, treebank_column, treebank_tokens
from depie.writers.conllu import conllu_bytes
from tests.readers.helpers import cells, read, save, texts
from tests.trees import build, columns


def tabbed(lines):
    return "".join(
        line if line.startswith("#") else line.replace(" ", "\t") for line in lines.splitlines(True)
    )


TREEBANK = tabbed("""\
# newdoc id = first
# meta::author = ana
# party = D
# sent_id = 1
# text = José can't go.
1 José José PROPN NNP Number=Sing 4 nsubj 4:nsubj NER=S-PERSON
2-3 can't _ _ _ _ _ _ _ _
2 ca can AUX MD _ 4 aux 4:aux _
3 n't not PART RB _ 4 advmod 4:advmod _
4 go go VERB VB _ 0 root 0:root SpaceAfter=No
5 . . PUNCT . _ 4 punct 4:punct _

# newpar
# a comment of no known kind
# sent_id = 2
# text = #Okafor  too
1 #Okafor #Okafor PROPN _ _ 0 root _ _
1.1 goes go VERB _ _ _ _ 0:root CopyOf=4
2 too too ADV _ _ 1 advmod _ _

# newdoc id = second
# sent_id = 3
1-2 gonna _ _ _ _ _ _ _ _
1 going go VERB _ _ 0 root _ _
2 to to PART _ _ 1 mark _ _

""")
TEXTS = ["José can't go.\n\n#Okafor  too", "gonna"]
ONE_WORD = tabbed("1 Go go VERB _ _ 0 root _ _\n\n")


def test_words_trees_and_offsets():
    found = columns(read_treebank(save("a.conllu", TREEBANK)))
    assert found["texts"] == TEXTS
    assert found["form"] == ["José", "ca", "n't", "go", ".", "#Okafor", "too", "going", "to"]
    assert found["head"] == [3, 3, 3, -1, 3, -1, 5, -1, 7]
    assert found["start"] == [0, 5, 7, 11, 13, 16, 25, 0, 0]
    assert found["end"] == [4, 7, 10, 13, 14, 23, 28, 5, 5]
    assert found["ner"] == ["B-PER", *"OOOOOO__"]
    assert (found["doc_bounds"], found["sent_bounds"]) == ([0, 7, 9], [0, 5, 7, 9])
    assert cells("a.conllu", "doc_id") == [["first"], ["second"]]
    assert read_treebank("a.conllu", "paragraph").doc_bounds.tolist() == [0, 5, 7, 9]
    assert treebank_tokens("a.conllu").tolist() == [0, 1, 3, 4, 5, 6, 7, 9]
    assert treebank_column("a.conllu", "xpos")[:2] == ["NNP", "MD"]


def test_a_documents_comments_are_its_fields():
    assert cells(save("a.conllu", TREEBANK), "doc_id", "author", "party") == [
        ["first", "ana", "D"],
        ["second", None, None],
    ]


def test_comments_multiword_tokens_and_empty_nodes_survive_a_round_trip():
    assert main(["parse", save("a.conllu", TREEBANK), "-o", "b.conllu", "-q"]) == 0
    assert Path("b.conllu").read_bytes() == TREEBANK.encode()


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + TREEBANK.replace("\n", "\r\n"),
        TREEBANK.rstrip(),
        "\n\n" + TREEBANK.replace("\n\n", "\n \n\n"),
        TREEBANK.replace("\n", " \n"),
    ],
    ids=["Windows", "no last line end", "blank lines", "trailing spaces"],
)
def test_an_untidy_file_equals_a_clean_one(content, name, small_blocks):
    assert texts(save(name, content)) == TEXTS
    assert columns(read_treebank(name)) == columns(read_treebank(save("b.conllu", TREEBANK)))


def test_without_newdoc_each_block_is_a_document():
    save("a.conllu", f"# tweet_id = 77\n{ONE_WORD}{ONE_WORD}")
    assert cells("a.conllu", "doc_id", "conllu") == [
        ["77", f"# newdoc id = 77\n# tweet_id = 77\n{ONE_WORD}"],
        ["2", f"# newdoc id = 2\n{ONE_WORD}"],
    ]


@pytest.mark.parametrize(
    ("heads", "bounds", "read_as"),
    [([0, 1, 0], [0, 2, 3], [-1, 0, -1]), ([0, 0, 1], [0, 3], [-1, 0, 0])],
    ids=["one after another", "interleaved"],
)
def test_a_block_with_several_roots(heads, bounds, read_as):
    lines = "".join(f"{n} a a X _ _ {head} dep _ _\n" for n, head in enumerate(heads, 1))
    parse = read_conllu([tabbed(lines)])
    assert (parse.sent_bounds.tolist(), parse.head.tolist()) == (bounds, read_as)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2 b b X _ _ 1 dep _", "9 column"),
        ("two b b X _ _ 1 dep _ _", "'two' is not an ID"),
        ("3 b b X _ _ 1 dep _ _", "word 3 where word 2 should be"),
        ("2 b b X _ _ _ _ _ _", "HEAD is '_'"),
        ("2 b b X _ _ 3 dep _ _", "HEAD is '3'"),
        ("2 b b X _ _ 2 dep _ _", "cycle"),
        ("2-3 b _ _ _ _ _ _ _ _", "range 2-3"),
        ("2  b X _ _ 1 dep _ _", "FORM is empty"),
    ],
)
def test_a_broken_document_is_named_by_line(line, cause):
    broken = ONE_WORD[:-1] + tabbed(line) + "\n\n"
    documents, tally = read(save("a.conllu", ONE_WORD + broken + ONE_WORD))
    assert len(documents) == 2
    assert re.match(rf"a\.conllu:4: .*{cause}", *tally.broken)
    with pytest.raises(InputError, match=rf"a\.conllu:2: .*{cause}.*Most of the file"):
        read(save("a.conllu", broken))


def test_what_is_written():
    parse = build("Okafor/PROPN/2/nsubj/Okafor/B-PER lies/VERB/0/root/lie | No/INTJ/0/root", "")
    assert conllu_bytes(parse, ["a b", "empty"]).decode() == tabbed("""\
# newdoc id = a b
# sent_id = a%20b-1
# text = Okafor lies
1 Okafor Okafor PROPN _ _ 2 nsubj _ NER=B-PER
2 lies lie VERB _ _ 0 root _ NER=O

# sent_id = a%20b-2
# text = No
1 No no INTJ _ _ 0 root _ NER=O

""")


FORMS = ["a", "é", "😷", "#", "_", "|", "\\", "=", "&amp;", "1-2", "\x00", "e\u0301"]
GAPS = ["", "", " ", " ", "  ", "\n", "\r\n", "\t", "\xa0", "\u2028", "\u200b", "\x85", "\n\n"]


def random_parse(rng):
    def sentence():
        heads = [0, *(rng.randint(1, n) for n in range(1, rng.randint(1, 5)))]
        return " ".join(
            f"w/X/{head}/{'dep' if head else 'root'}/l/{rng.choice(['O', 'B-PER'])}"
            for head in heads
        )

    parse = build(*(" | ".join(sentence() for _ in range(rng.randint(1, 3))) for _ in range(6)))
    documents, forms, starts = [], [], []
    for size in np.diff(parse.doc_bounds):
        text = rng.choice(GAPS)
        for form in rng.choices(FORMS, k=size):
            forms.append(form)
            starts.append(len(text))
            text += form + rng.choice(GAPS)
        documents.append(text)
    start = np.array(starts)
    end = start + list(map(len, forms))
    return replace(parse, texts=documents, form=Coded.of(forms), start=start, end=end)


@pytest.mark.parametrize("seed", range(40))
def test_any_parse_is_read_back_as_it_was_written(seed, small_blocks):
    parse = random_parse(random.Random(seed))
    ids = [f"doc {n}/é" for n in range(parse.n_docs)]
    save("a.conllu", conllu_bytes(parse, ids))
    assert columns(read_treebank("a.conllu")) == columns(parse)
    assert cells("a.conllu", "doc_id") == [[name] for name in ids]


DAMAGE = [
    *("", "\t", "\n", "\n\n", "\r", " ", "#", "0", "1", "2", "9" * 30, "-", ".", "_", "²", "\0"),
    *("# newdoc\n", "# newpar\n", "# text = \n", "SpacesAfter=\\ud800", "NER=-", "\u2028"),
]


def words_line_by_line(lines):
    rows = [line.split("\t") for line in lines.split("\n")]
    return [row[1] for row in rows if re.fullmatch("[0-9]+", row[0])]


@pytest.mark.parametrize("seed", range(30))
def test_a_damaged_file_gives_trees_or_a_message(seed, small_blocks):
    rng = random.Random(seed)
    for _ in range(10):
        pieces = re.split(r"([\t\n])", TREEBANK * 2)
        for _ in range(rng.randint(1, 4)):
            pieces[rng.randrange(len(pieces))] = rng.choice(DAMAGE)
        try:
            documents, _ = read(save("a.conllu", "".join(pieces)), id_field="none")
        except InputError as error:
            assert re.match(r"a\.conllu:\d+: ", str(error))
            continue
        for document in documents:
            parse = read_conllu([document["conllu"]])
            assert parse.texts == [document["text"]]
            assert parse.form.tolist() == words_line_by_line(document["conllu"])
            assert 0 <= parse.start.min() <= parse.end.max() <= len(document["text"])
            sentence, has_head = parse.sent_of_word(), parse.head >= 0
            assert sentence[~has_head].tolist() == list(range(len(parse.sent_bounds) - 1))
            assert (sentence[parse.head] == sentence)[has_head].all()

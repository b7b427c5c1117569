"""`depie evaluate`: what a parser is given, what it is scored on, and what is printed."""

import argparse
import json
import re

import pytest

from depie.cli import evaluate as command
from depie.core.errors import InputError, UsageError
from depie.core.parse import Parse
from depie.training.changes import CHANGES, change_gold
from depie.training.evaluation import NAMED, evaluate, evaluate_file, relation_scores
from depie.training.gold import read_gold
from tests.trees import build

PROSE = """\
# newpar
# text = Ada's boat won.
1-2 Ada's _ _ _ _ _ _ _ _
1 Ada Ada PROPN _ _ 3 nmod:poss _ _
2 's 's PART _ _ 1 case _ _
3 boat boat NOUN _ _ 4 nsubj _ _
4 won win VERB _ _ 0 root _ SpaceAfter=No
5 . . PUNCT _ _ 4 punct _ _

# text = Bo left
1 Bo Bo PROPN _ _ 2 nsubj _ _
2 left leave VERB _ _ 0 root _ _

"""
PROSE_TREES = (
    "Ada/PROPN/3/nmod:poss/Ada 's/PART/1/case boat/NOUN/4/nsubj won/VERB/0/root/win "
    "./PUNCT/4/punct",
    "Bo/PROPN/2/nsubj/Bo left/VERB/0/root/leave",
)
TWEET = """\
# text = @USER12 Bo left Boat Club on Monday  boat URL7 and more that was cut
1 @USER12 @USER PROPN _ _ 3 vocative _ _
2 Bo Bo PROPN _ _ 3 nsubj _ _
3 left leave VERB _ _ 0 root _ _
4 Boat Boat PROPN _ _ 3 obj _ _
5 Monday Monday PROPN _ _ 3 obl _ SpaceAfter=No
6 boat boat NOUN _ _ {later} _ _
7 URL7 URL X _ _ 6 list _ SpaceAfter=\\n

"""
TWEET_TREES = (
    "@USER12/PROPN/3/vocative Bo/PROPN/3/nsubj left/VERB/0/root Boat/PROPN/3/obj "
    "Monday/PROPN/3/obl | boat/NOUN/0/root URL7/X/1/list"
)


def save(folder, name, spaced):
    lines = [line if line[:1] == "#" else line.replace(" ", "\t") for line in spaced.split("\n")]
    (folder / name).write_text("\n".join(lines))
    return folder / name


class Replay:
    """Gives the same trees whatever it is asked, and remembers what that was."""

    def __init__(self, *documents):
        self.answer = build(*documents)

    def parse(self, words):
        self.asked = words
        return self.answer


def test_from_gold_words_each_block_is_an_input(tmp_path):
    parser = Replay(*PROSE_TREES)
    scores = evaluate(read_gold(save(tmp_path, "a.conllu", PROSE)), parser)
    assert list(parser.asked.texts) == ["Ada's boat won.", "Bo left"]
    assert parser.asked.given.all()
    assert not isinstance(parser.asked, Parse)  # the answers stay hidden
    assert scores.pop("Words/s") > 0
    assert scores == dict.fromkeys([*command.CONLL_SCORES, "Relations", NAMED], 100)


def test_from_raw_text_each_paragraph_is_an_input(tmp_path):
    parser = Replay(" | ".join(PROSE_TREES))
    scores = evaluate(read_gold(save(tmp_path, "a.conllu", PROSE), raw=True), parser, raw=True)
    assert list(parser.asked.texts) == ["Ada's boat won. Bo left"]
    assert not parser.asked.given.any()
    assert scores["Tokens"] == pytest.approx(200 * 5 / (6 + 7))  # "Ada's" is one gold token
    assert scores["Sentences"] == scores["Words"] == scores["LAS"] == scores["Relations"] == 100


@pytest.mark.parametrize("raw", [False, True])
@pytest.mark.parametrize("later", ["0 root", "3 parataxis"])
def test_a_tweet_scores_alike_with_one_root_and_with_several(tmp_path, later, raw):
    gold = read_gold(save(tmp_path, "a.conllu", TWEET.format(later=later)), raw)
    assert gold.words.texts == ["@USER12 Bo left Boat Mondayboat URL7"]
    scores = evaluate(gold, Replay(TWEET_TREES), raw)
    assert scores["Sentences"] == scores["LAS"] == 100
    assert "Relations" not in scores  # the library needs label subtypes


def test_relations_are_compared_by_place_type_and_negation():
    gold = build("Ada/PROPN/3/nmod:poss 's/PART/1/case boat/NOUN/0/root", PROSE_TREES[1])
    other_lemma = build("Ada/PROPN/3/nmod:poss 's/PART/1/case boat/NOUN/0/root/x", PROSE_TREES[1])
    assert set(relation_scores(gold, other_lemma).values()) == {100}
    wrong = build(
        "Ada/PROPN/3/nmod:poss 's/PART/1/case boat/NOUN/0/root", "Bo/PROPN/2/obj left/VERB/0/root"
    )
    assert relation_scores(gold, wrong) == {"Relations": 50, NAMED: 50}


def test_entities_are_scored_from_a_bio_file(tmp_path):
    gold = read_gold(save(tmp_path, "a.bio", "Ada B-person\nwon O\nOslo B-location\n"))
    parser = Replay("Ada/X/2/dep//B-PER won/X/0/root//B-MISC Oslo/X/2/dep//B-ORG")
    assert evaluate(gold, parser)["Entities"] == 50
    other = save(tmp_path, "b.bio", "Ada S-PER\nwon O\nOslo O\n")
    assert evaluate_file(gold, other) == {"Entities": pytest.approx(200 / 3)}
    with pytest.raises(UsageError, match="no raw text"):
        read_gold(other, raw=True)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("lower", "@USER12 bo left boat mondayboat URL7"),
        ("upper", "@USER12 BO LEFT BOAT MONDAYBOAT URL7"),
        ("unmasked", r"@(?!USER)\w{4,15} Bo left Boat Mondayboat https://t\.co/\w{10}"),
        ("names", "@USER12 [A-Z][a-z]{3,} left Boat Mondayboat URL7"),
    ],
)
def test_a_change_rewrites_only_its_own_words(tmp_path, change, expected):
    gold = read_gold(save(tmp_path, "a.conllu", TWEET.format(later="0 root")))
    changed = change_gold(gold, change).words
    (text,) = changed.texts
    assert re.fullmatch(expected, text)
    spans = zip(changed.start, changed.end, strict=True)
    assert changed.form.tolist() == [text[start:end] for start, end in spans]
    assert changed.head.tolist() == gold.words.head.tolist()
    assert change_gold(gold, change).words.texts == [text]


def test_a_change_keeps_words_that_share_a_span(tmp_path):
    lines = "1 Maß _ X _ _ 0 root _ _\n2-3 zum _ _ _ _ _ _ _ _\n"
    lines += "2 zu _ X _ _ 1 dep _ _\n3 dem _ X _ _ 1 dep _ _\n"
    changed = change_gold(read_gold(save(tmp_path, "a.conllu", lines)), "upper").words
    assert (changed.texts, changed.form.tolist()) == (["MASS ZUM"], ["MASS", "ZU", "DEM"])
    assert (changed.start.tolist(), changed.end.tolist()) == ([0, 5, 5], [4, 8, 8])


def run(*arguments):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    assert command.run(parser.parse_args(list(map(str, arguments)))) == 0


def test_files_are_printed_side_by_side(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, "gold", PROSE)
    save(tmp_path, "other", PROSE.replace("2 nsubj", "2 obj"))
    run("gold", "--system", "gold", "--system", "other")
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert lines[:3] == [["gold:", "7", "words"], [], ["gold", "other"]]
    assert ["LAS", "100.00", "85.71"] in lines
    assert ["Relations", "100.00", "50.00"] in lines


def test_the_default_parser_is_scored_under_every_change(tmp_path, capsys):
    gold = save(tmp_path, "gold.conllu", PROSE)
    run(gold, "--json", "--raw", *(f"--change={change}" for change in CHANGES))
    columns = json.loads(capsys.readouterr().out)[str(gold)]
    assert list(columns) == ["fast", *(f"fast, {change}" for change in CHANGES)]
    assert [scores["Words"] for scores in columns.values()] == [100] * 5
    assert ["Lemmas" in scores for scores in columns.values()] == [True] + [False] * 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "b.conllu: cannot be read"),
        ("# text = nothing\n", "b.conllu: the file has no words"),
        ("1 Ada\n", "b.conllu:1: the line has 2 column"),
        (PROSE.replace("Bo", "Cy"), "b.conllu: the texts differ"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    if content:
        save(tmp_path, "b.conllu", content)
    with pytest.raises(InputError, match=message):
        run(save(tmp_path, "a.conllu", PROSE), "--system", tmp_path / "b.conllu")

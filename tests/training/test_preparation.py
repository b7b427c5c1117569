import pytest

from depie.training.entities import load_entities, with_entities
from depie.training.lexicon import learn_lexicon
from depie.training.treebanks import harmonise
from tests.trees import build, columns


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "Prime/PROPN/2/compound Minister/PROPN/5/nsubj Amara/PROPN/2/flat Okafor/PROPN/2/flat "
            "won/VERB/0/root",
            "Prime/PROPN/2/compound Minister/PROPN/3/nmod:desc Amara/PROPN/5/nsubj "
            "Okafor/PROPN/3/flat won/VERB/0/root",
        ),
        (
            "Minister/PROPN/2/compound Okafor/PROPN/0/root",
            "Minister/PROPN/2/nmod:desc Okafor/PROPN/0/root",
        ),
        (
            "was/AUX/2/aux:pass hit/VERB/0/root by/ADP/4/case it/PRON/2/obl today/NOUN/2/obl:tmod",
            "was/AUX/2/aux:pass hit/VERB/0/root by/ADP/4/case it/PRON/2/obl:agent "
            "today/NOUN/2/obl:unmarked",
        ),
        ("sat/VERB/0/root by/ADP/3/case it/PRON/1/obl",) * 2,
        ("when/SCONJ/2/mark asked/VERB/0/root", "when/ADV/2/advmod asked/VERB/0/root"),
    ],
)
def test_older_conventions_become_the_current_ones(old, new):
    assert columns(harmonise(build(old), {"minister"})) == columns(build(new))


def test_lemmas_that_a_tagger_wrote_are_not_learned():
    tweet = "@USER1/X/0/root/@USER 3/NUM/3/nummod/NUMBER cats/NOUN/1/obj/cats URL1/X/1/list/URL"
    assert harmonise(build(tweet), set()).lemma.tolist() == ["_"] * 4


def test_entity_sets_get_one_scheme(tmp_path):
    lines = ["@ B-PER", "lee B-PER", "@ O", "New B-location", "York I-location", "Tetris B-product"]
    (tmp_path / "a.bio").write_text("\n".join(lines))
    forms, tags, _ = load_entities(tmp_path / "a.bio")
    assert forms.tolist() == ["@lee", "@", "New", "York", "Tetris"]
    assert tags.tolist() == ["O", "O?", "B-LOC", "I-LOC", "B-MISC"]


def test_a_tree_gets_the_entities_of_the_same_sentence_in_an_entity_set(tmp_path):
    (tmp_path / "a.bio").write_text("Lee B-PER\nwon O\n\nRome B-LOC\nfell O\nagain O\n")
    trees = build("Rome/PROPN/2/nsubj fell/VERB/0/root", "Lee/PROPN/2/nsubj won/VERB/0/root")
    tagged = with_entities(trees, [load_entities(tmp_path / "a.bio")])
    assert tagged.ner.tolist() == [*trees.ner.tolist()[:2], "B-PER", "O?"]


def test_unseen_words_get_lemmas_by_the_rules_of_seen_ones():
    seen = dict.fromkeys(["walk", "talk", "jump", "kick"], "ed")
    seen |= dict.fromkeys(["bake", "like", "save", "move"], "d")
    seen |= dict.fromkeys(["smoke", "park"], "")
    words = [f"{lemma}{ending}/VERB/0/root/{lemma}" for lemma, ending in seen.items()]
    words += ["'s/AUX/0/root/be", "'s/AUX/0/root/be", "’s/AUX/0/root/have"]
    lexicon = learn_lexicon([build(*words)], [])
    for form, upos, lemma in [
        ("Smoked", "VERB", "smoke"),
        ("PARKED", "VERB", "park"),
        ("’s", "AUX", "be"),
        ("'s", "AUX", "have"),
        ("okafor", "PROPN", "Okafor"),
        ("McKay", "PROPN", "McKay"),
    ]:
        assert lexicon.lemma(form, upos, lexicon.inflection(form, upos, lemma)) == lemma

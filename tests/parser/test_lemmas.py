import pytest

from depie.core.english import word_list
from depie.parser import model_folder
from depie.parser.lemmas import CASES
from depie.parser.scheme import Scheme
from depie.training.lexicon import learn_lexicon, without_slips
from tests.trees import build

UNINFLECTED, INFLECTED = 0, len(CASES)


@pytest.fixture(scope="module", params=["fast", "accurate"])
def lexicon(request):
    return Scheme.load(model_folder(request.param)).lexicon


@pytest.mark.parametrize("inflection", [UNINFLECTED, INFLECTED])
def test_an_irregular_verb_has_its_lemma_whatever_the_network_says(lexicon, inflection):
    items = map(str.split, word_list("inflections", "verb"))
    wanted = {form: lemma for lemma, *forms in items for form in forms}
    assert {form: lexicon.lemma(form, "VERB", inflection) for form in wanted} == wanted


@pytest.mark.parametrize(
    "case",
    [
        "misled VERB mislead",
        "upheld VERB uphold",
        "overridden VERB override",
        "freed VERB free",
        "leaned VERB lean",
        "preceded VERB precede",
        "panicked VERB panic",
        "mistreated VERB mistreat",
        "sidestepped VERB sidestep",
        "lookin VERB look",
        "vaxxed VERB vaxx",
        "slayed VERB slay",
        "casted VERB cast",
        "weaved VERB weave",
        "quitted VERB quit",
        "singed VERB singe",
        "kudos NOUN kudos",
        "elves NOUN elf",
        "slimmest ADJ slim",
        "oppressed ADJ oppressed",
    ],
)
def test_a_rare_word_gets_a_lemma_that_its_spelling_allows(lexicon, case):
    form, upos, lemma = case.split()
    assert lexicon.lemma(form, upos, INFLECTED) == lemma


def test_a_treebanks_slips_are_dropped_but_not_its_corrections():
    lemmas = [("leaned", "learn")] * 2 + [("leaned", "lean"), ("freed", "fre"), ("loosing", "lose")]
    learned = learn_lexicon([build(*(f"{form}/VERB/0/root/{to}" for form, to in lemmas))], [])
    assert without_slips(learned).readings == {"leaned VERB": ["lean"], "loosing VERB": ["lose"]}

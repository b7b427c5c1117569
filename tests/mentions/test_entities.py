import pytest

from depie.mentions import make_targets
from tests.mentions.marks import marked
from tests.trees import build

EVERY = make_targets(all_entities=True)


@pytest.mark.parametrize(
    ("tree", "expected", "names"),
    [
        (
            "Dr./PROPN/2/nmod:desc Amara/PROPN/4/nsubj//B-PER OKAFOR/PROPN/2/flat//I-PER "
            "left/VERB/0/root Lagos/PROPN/4/obj//B-LOC",
            "[Dr. *Amara OKAFOR] left [Lagos]",
            ["amara okafor", "lagos"],
        ),
        (
            "Senator/PROPN/2/nmod:desc//B-PER Okafor/PROPN/0/root//I-PER 's/PART/2/case//I-PER",
            "Senator [Okafor] 's",
            ["okafor"],
        ),
        (
            "the/DET/3/det//B-ORG General/PROPN/3/compound//I-ORG Bank/PROPN/0/root//I-ORG",
            "the [General *Bank]",
            ["general bank"],
        ),
        (
            "Mayor/PROPN/0/root//_ Amara/PROPN/1/flat//_ Okafor/PROPN/1/flat//_ "
            "Reyes/PROPN/1/conj//_",
            "Mayor [Amara *Okafor] [Reyes]",
            ["amara okafor", "reyes"],
        ),
        (
            "#Okafor/PROPN/0/root//B-PER | Okafor/PROPN/0/root//I-PER | !/PUNCT/0/root//B-ORG",
            "[#Okafor] [Okafor] !",
            ["okafor", "okafor"],
        ),
        ("Mayor/PROPN/2/compound//B-ORG Reyes/PROPN/0/root//B-PER", "Mayor [Reyes]", ["reyes"]),
        ("rain/NOUN/0/root", "rain", []),
        ("", "", []),
    ],
)
def test_every_entity_is_a_target(tree, expected, names):
    assert marked(EVERY, build(tree)) == expected
    assert EVERY.find(build(tree)).target.tolist() == names


def test_a_named_target_keeps_its_mentions_and_entities_take_pronouns():
    parse = build(
        "Mary/PROPN/3/nsubj//B-PER Reyes/PROPN/1/flat//I-PER left/VERB/0/root "
        "Lagos/PROPN/3/obj//B-LOC | She/PRON/2/nsubj met/VERB/0/root Okafor/PROPN/2/obj//B-PER"
    )
    mentions = make_targets(["Okafor"], "she", all_entities=True).find(parse)
    assert mentions.target.tolist() == ["mary reyes", "lagos", "mary reyes", "Okafor"]

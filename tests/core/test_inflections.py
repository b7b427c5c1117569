import pytest

from depie.core.inflections import plurals, singulars


@pytest.mark.parametrize(
    "forms",
    ["monarch monarchs", "church churches", "ally allies", "midwife midwives", "woman women"],
)
def test_a_noun_and_its_plural_give_each_other(forms):
    one, many = forms.split()
    assert many in plurals(one)
    assert one in singulars(many)

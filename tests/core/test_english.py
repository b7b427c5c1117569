import pytest

from depie.core.bundled import bundled
from depie.core.english import word_list
from depie.core.errors import PatternError
from depie.core.yamlfile import load_yaml


@pytest.mark.parametrize(
    "path", sorted((bundled("patterns") / "words").glob("*.yaml")), ids=lambda path: path.stem
)
def test_each_list_is_what_yaml_makes_of_it(path):
    """If this fails, write the set as `name: [word, "word"]`, with no comment inside it."""
    sets = load_yaml(path, PatternError).mapping()["sets"].mapping()

    def words(name):
        for word in sets[name].words():
            yield from words(word[1:]) if word.startswith("$") else [word]

    for name in sets:
        assert word_list(path.stem, name) == set(words(name))

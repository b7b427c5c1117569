import re

import pytest

from depie.core.lazy import lazy_regex


def test_a_lazy_expression_works_as_a_compiled_one():
    words = lazy_regex(r"(?P<word>[a-z]+)", re.IGNORECASE)
    assert words.findall("One, two") == ["One", "two"]
    assert words.match("One")["word"] == "One"


def test_it_is_not_compiled_before_it_is_used():
    broken = lazy_regex("(")
    with pytest.raises(re.error):
        broken.match("")

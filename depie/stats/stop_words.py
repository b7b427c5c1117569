"""The terms that the statistics leave out."""

import re
from collections.abc import Sequence
from pathlib import Path

from depie.core.english import word_list
from depie.core.errors import InputError
from depie.core.values import label_key
from depie.core.yamlfile import load_yaml, read_text


def read_stop_words(source: str | Sequence[str] | None) -> frozenset[str]:
    """Return the built-in list, the words given, or those of a file, folded."""
    if source is None:
        return word_list("stop", "stop")
    if not isinstance(source, str):
        return frozenset(map(label_key, source))
    if label_key(source) == "none":
        return frozenset()
    path = Path(source).expanduser()
    if path.suffix.lower() in (".yaml", ".yml"):
        sets = load_yaml(path, InputError).mapping(required=["sets"])["sets"].mapping()
        words = (word for node in sets.values() for word in node.words())
        return frozenset(label_key(word) for word in words if not word.startswith("$"))
    lines = (line for line in read_text(path, InputError).splitlines() if not line.startswith("# "))
    terms = (term.strip().strip('"') for line in lines for term in re.split("[,;\t]", line))
    return frozenset(filter(None, map(label_key, terms)))

"""The English word lists in `patterns/words/`, which Python and the pattern files share.

They keep to one simple form of YAML, `  name: [word, "word"]`. Reading just that form takes a
fifteenth of the time that a YAML library needs, which matters in a call on one sentence.
"""

import re
from functools import cache

from depie.core.bundled import bundled

_SET = re.compile(r'^  (\w+):\s*\[((?:[^]"]+|"[^"]*")*)]', re.MULTILINE)
_WORD = re.compile(r'"([^"]*)"|([^\s,][^,]*)')


@cache
def word_list(file: str, name: str) -> frozenset[str]:
    """Return the set `name` of `patterns/words/FILE.yaml`. `$other` is another set of that file."""
    words = [quoted or " ".join(bare.split()) for quoted, bare in _WORD.findall(_sets(file)[name])]
    named = (word_list(file, word[1:]) for word in words if word.startswith("$"))
    return frozenset(word for word in words if not word.startswith("$")).union(*named)


@cache
def _sets(file: str) -> dict[str, str]:
    """Return what stands between the brackets of each set."""
    return dict(_SET.findall((bundled("patterns") / "words" / f"{file}.yaml").read_text("utf-8")))

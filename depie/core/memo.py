"""A cache for work on one word, where `functools.lru_cache` would cost as much as it saves."""

from collections.abc import Callable
from typing import Any

CACHED_WORDS = 1 << 17
MAX_LENGTH = 40  # a longer word will hardly come again


class Memo(dict[str, str]):
    """`memo[word]` is `function(word, *arguments)`. When it is full, it starts again."""

    def __init__(self, function: Callable[..., str], *arguments: Any) -> None:
        self._function, self._arguments = function, arguments

    def __missing__(self, word: str) -> str:
        result = self._function(word, *self._arguments)
        if len(word) <= MAX_LENGTH:
            if len(self) >= CACHED_WORDS:
                self.clear()
            self[word] = result
        return result

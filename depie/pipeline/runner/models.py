"""Loading a parser once in each process, and parsing with it."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from depie.core.parse import Parse
from depie.core.plain import PlainTexts
from depie.pipeline.options import Engine

if TYPE_CHECKING:
    from depie.parser import Parser

LARGE = ("accurate", "stanza")

# Parsers keep caches, and Dask workers and web servers call from several threads.
_ONE_AT_A_TIME = threading.Lock()

# Once glibc has freed a block of this size, it keeps smaller ones for reuse (mallopt(3), on the
# dynamic threshold). So one shard's arrays serve the next, which then needs no fresh pages.
np.empty(31 << 20, np.uint8)


@dataclass(frozen=True, slots=True)
class Model:
    """What a process needs in order to load the parser."""

    name: str = "fast"
    threads: int = 1
    base_model: str | None = None
    language: str = "en"
    model_dir: str | None = None

    @classmethod
    def of(cls, engine: Engine) -> "Model":
        name = os.fspath(engine.parser or "fast")
        alone = name in LARGE and engine.jobs is None and engine.scheduler is None
        return cls(
            name=name if name in ("fast", *LARGE) else _absolute(name),
            threads=usable_cores() if alone else 1,
            base_model=_absolute(engine.base_model) if engine.base_model else None,
            language=engine.stanza_language,
            model_dir=_absolute(engine.stanza_dir) if engine.stanza_dir else None,
        )

    def load(self) -> "Parser":
        return _load(self, _changed_at(self.name))

    def parse(
        self, texts: Sequence[str], tokens: Sequence[Sequence[str] | None] | None = None
    ) -> Parse:
        from depie.tokenizer import tokenize

        plain = PlainTexts(texts, {doc for doc, own in enumerate(tokens or ()) if own is not None})
        with _ONE_AT_A_TIME:
            return plain.restore(self.load().parse(tokenize(plain.texts, tokens)))


def usable_cores() -> int:
    """Count the cores that this process may use, within a container's or a batch job's share."""
    from loky import cpu_count

    return cpu_count()


def _absolute(name: str | os.PathLike[str]) -> str:
    """Return a path in full.

    Workers may run in another folder. A name that is no path stays as it was typed.
    """
    return os.path.abspath(name) if os.path.exists(name) else os.fspath(name)


def _changed_at(name: str) -> tuple[int, ...]:
    """Return when a model's files last changed.

    A model trained again in the same place must not come from the cache.
    """
    if not os.path.isabs(name) or not os.path.exists(name):
        return ()
    path = Path(name)
    return tuple(file.stat().st_mtime_ns for file in (path.iterdir() if path.is_dir() else [path]))


@lru_cache(maxsize=2)
def _load(model: Model, _changed_at: tuple[int, ...]) -> "Parser":
    from depie.parser import load_parser

    return load_parser(
        model.name,
        threads=model.threads,
        base_model=model.base_model,
        language=model.language,
        model_dir=model.model_dir,
    )

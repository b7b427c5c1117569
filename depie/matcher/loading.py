"""Find pattern files, follow their includes, and compile them."""

import hashlib
import json
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from depie.core.bundled import bundled
from depie.core.errors import PatternError, did_you_mean
from depie.core.yamlfile import Node, load_yaml, parse_yaml
from depie.matcher.lexicon import Lexicon
from depie.matcher.pattern import Pattern, read_pattern
from depie.matcher.patterns import Patterns
from depie.matcher.scope import MAX_NESTING, SECTIONS, Scope
from depie.matcher.wording import Grammar

LIBRARY = "tweetie"
VERSION = "1"  # of the file format, and of any file that states none
_KEYS = ("patterns", "include", *SECTIONS, "labels", "description", "version")


def load_patterns(sources: Sequence[str | Path] | str | Path = (LIBRARY,)) -> Patterns:
    """Compile pattern files. A source is a path, or the name of a bundled file: `tweetie`."""
    given = [sources] if isinstance(sources, str | Path) else list(sources)
    if all(isinstance(source, str) and source in _bundled_files() for source in given):
        return _load_bundled(tuple(given))
    return _load(given)


@cache
def _bundled_files() -> dict[str, Path]:
    folder = bundled("patterns")
    files = [folder / f"{LIBRARY}.yaml", *sorted(folder.glob("examples/*.yaml"))]
    return {file.stem: file for file in files}


def _load(sources: Sequence[str | Path]) -> Patterns:
    loader = _Loader()
    for source in sources:
        loader.file(_locate(source, Path()))
    return loader.finish([str(source) for source in sources])


def patterns_of(text: str, name: str) -> Patterns:
    """Compile the text of a pattern file; `name` stands for it in messages."""
    loader = _Loader()
    loader.compile(parse_yaml(text, name, PatternError), Path())
    return loader.finish([name])


_load_bundled = cache(_load)


def _locate(source: str | Path, folder: Path, user: Node | None = None) -> Path:
    names = _bundled_files()
    if isinstance(source, str) and source in names:
        return names[source]
    path = folder / Path(source).expanduser()
    if not os.path.exists(path):
        bare = not path.suffix and len(Path(source).parts) == 1
        advice = did_you_mean(str(source), names) if bare else "Check its name."
        place = f"{user.place}: " if user else ""
        raise PatternError(f"{place}there is no pattern file {str(path)!r}. {advice}")
    return path


class _Loader:
    def __init__(self) -> None:
        self.lexicon = Lexicon()
        self.patterns: dict[str, Pattern] = {}
        self.contents: list[str] = []
        self.scopes: dict[Path, Scope] = {}
        self.open: list[Path] = []
        self.base: list[Scope] = []  # what every file sees without including it
        scope = self.file(bundled("patterns") / "grammar" / "english.yaml")
        scope.grammar = scope
        self.base.append(scope)
        self.grammar = Grammar.of(scope)

    def file(self, path: Path, user: Node | None = None) -> Scope:
        key = path.resolve()
        if user and key in self.open:
            user.fail(f"{path.name} is included within itself. Remove this include.")
        if user and len(self.open) == MAX_NESTING:
            user.fail(f"includes nest over the limit of {MAX_NESTING} levels. Merge some files.")
        if key not in self.scopes:
            self.open.append(key)
            self.scopes[key] = self.compile(load_yaml(path, PatternError), path.parent)
            self.open.pop()
        return self.scopes[key]

    def compile(self, root: Node, folder: Path) -> Scope:
        stated = root.value.get("version") if isinstance(root.value, dict) else None
        if stated and stated.word() != VERSION:
            stated.fail(
                f"this depie reads pattern files of version {VERSION}, not {stated.word()!r}. "
                "Upgrade depie, or correct the number."
            )
        entries = root.mapping(_KEYS)
        self.contents.append(json.dumps(root.plain()))
        includes = entries["include"].items() if "include" in entries else []
        parents = [self.file(_locate(item.word(), folder, item), item) for item in includes]
        scope = Scope(entries, self.base + parents, self.lexicon)
        scope.check()
        for item in entries["patterns"].items() if "patterns" in entries else ():
            pattern = read_pattern(item, scope)
            if other := self.patterns.get(pattern.name):
                item.fail(f"the name {pattern.name!r} is taken, at {other.place}. Rename one.")
            self.patterns[pattern.name] = pattern
        return scope

    def finish(self, names: list[str]) -> Patterns:
        if not self.patterns:
            raise PatternError(
                f"{', '.join(names)}: there are no patterns. List them under `patterns:`."
            )
        digest = hashlib.sha256("".join(sorted(self.contents)).encode()).hexdigest()
        return Patterns(list(self.patterns.values()), self.grammar, self.lexicon, names, digest)

"""Find pattern files, follow their includes, and compile them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from depie.core.bundled import bundled
from depie.core.errors import PatternError, did_you_mean
from depie.core.yamlfile import Node, load_yaml, parse_yaml
from depie.matcher.grammar import Grammar
from depie.matcher.matching import Patterns
from depie.matcher.pattern import Pattern, read_pattern
from depie.matcher.scope import DEFINITION_KEYS, MAX_NESTING, Compilation, Scope

LIBRARY = "tweetie"
VERSION = "1"  # of the file format, and of any file that states none
_GRAMMAR = "grammar/english.yaml"  # every file sees it without including it
_KEYS = (
    "patterns",
    "include",
    *DEFINITION_KEYS,
    "replace",
    "terms",
    "labels",
    "description",
    "version",
)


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
    files = [loader.file(_locate(source, Path())) for source in sources]
    return loader.compile(files, [str(source) for source in sources])


def patterns_of(text: str, name: str) -> Patterns:
    """Compile the text of a pattern file; `name` stands for it in messages."""
    loader = _Loader()
    return loader.compile([loader.read(parse_yaml(text, name, PatternError), Path())], [name])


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


@dataclass(frozen=True, slots=True, eq=False)
class _File:
    root: Node
    scope: Scope
    included: "frozenset[_File]"  # however indirectly


class _Loader:
    """Reads every file before it compiles any, since a later file may replace a definition."""

    def __init__(self) -> None:
        self.shared = Compilation()
        self.files: list[_File] = []  # each comes after those that it includes
        self.by_path: dict[Path, _File] = {}
        self.open: list[Path] = []
        self.grammar = self.shared.grammar = self.file(bundled("patterns") / _GRAMMAR).scope

    def file(self, path: Path, user: Node | None = None) -> _File:
        key = path.resolve()
        if user and key in self.open:
            user.fail(f"{path.name} is included within itself. Remove this include.")
        if user and len(self.open) == MAX_NESTING:
            user.fail(f"includes nest over the limit of {MAX_NESTING} levels. Merge some files.")
        if key not in self.by_path:
            self.open.append(key)
            self.by_path[key] = self.read(load_yaml(path, PatternError), path.parent)
            self.open.pop()
        return self.by_path[key]

    def read(self, root: Node, folder: Path) -> _File:
        stated = root.value.get("version") if isinstance(root.value, dict) else None
        if stated and stated.word() != VERSION:
            stated.fail(
                f"this depie reads pattern files of version {VERSION}, not {stated.word()!r}. "
                "Upgrade depie, or correct the number."
            )
        entries = root.mapping(_KEYS)
        items = entries["include"].items() if "include" in entries else []
        includes = [self.file(_locate(item.word(), folder, item), item) for item in items]
        parents = [self.shared.grammar, *(file.scope for file in includes)]
        scope = Scope(entries, list(filter(None, parents)), self.shared)
        included = frozenset(includes).union(*(file.included for file in includes))
        self.files.append(_File(root, scope, included))
        return self.files[-1]

    def compile(self, named: list[_File], names: list[str]) -> Patterns:
        patterns: dict[str, Pattern] = {}
        for file in self.files:
            file.scope.check()
            listed = file.root.mapping().get("patterns")
            for item in listed.items() if listed else ():
                pattern = read_pattern(item, file.scope)
                if other := patterns.get(pattern.name):
                    item.fail(f"the name {pattern.name!r} is taken, at {other.place}. Rename one.")
                patterns[pattern.name] = pattern
        if not patterns:
            raise PatternError(
                f"{', '.join(names)}: there are no patterns. List them under `patterns:`, or keep "
                f"the library's with `include: [{LIBRARY}]`."
            )
        reached = set(named).union(*(file.included for file in named))
        return Patterns(
            list(patterns.values()),
            Grammar.of(self.grammar, [file.root for file in self.files]),
            self.shared.lexicon,
            names,
            [file.root for file in self.files],
            [it for file in self.files if file in reached for it in file.scope.examples],
        )

"""Telling a corpus's files from the others that lie with them in a folder or an archive."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from depie.core.errors import InputError
from depie.core.summary import Summary
from depie.readers.archives import Entry, is_archive, members_of, opened_archive
from depie.readers.exports import EXPORTS
from depie.readers.options import ENDINGS, ReadOptions
from depie.readers.outputs import is_own_conllu, output_test
from depie.readers.source import split_name

E = TypeVar("E", bound=Entry)

_CLUTTER = re.compile(r"[.]|~\$|__MACOSX$|_SUCCESS$|.*\.depie$|(readme|licen[sc]e)(\.\w+)?$", re.I)
_TWEETS = re.compile(rb"(\xef\xbb\xbf)?\s*window\.YTD\.tweets?\.")


class FilePicker:
    """Remembers what it passed over, for the summary."""

    def __init__(self, options: ReadOptions) -> None:
        self._is_any_kind = bool(options.format)
        self._is_output = output_test()
        self._other_kinds: list[Entry] = []
        self._outputs: list[Entry] = []

    def data(self, paths: Iterable[E]) -> list[E]:
        """Return the files that are of a kind that depie reads."""
        return _without(list(paths), self._is_other_kind, self._other_kinds)

    def posts(self, paths: list[E]) -> list[E]:
        """Return the files that are neither depie's own nor an export's lists of other things."""
        paths = _without(paths, self._is_output, self._outputs)
        return _without(paths, _companion_test(paths), self._other_kinds)

    def corpus(self, paths: list[E]) -> list[E]:
        """Return `posts`. depie's own CoNLL-U is a corpus only where there is nothing else."""
        paths = self.posts(paths)
        is_parsed = all(map(is_own_conllu, paths))
        return paths if is_parsed else _without(paths, is_own_conllu, self._outputs)

    def nothing_in(self, place: object) -> InputError:
        if self._outputs:
            return InputError(
                f"{place}: found no file to read there, only depie's own outputs, such as "
                f"{self._outputs[0]}. Name the corpus."
            )
        return InputError(
            f"{place}: found no file to read there. Their names should end in .txt, .csv, .xlsx, "
            ".json, .jsonl, .parquet, .docx or the like; or pass --format."
        )

    def note(self, summary: Summary) -> None:
        kinds = {"of other kinds": self._other_kinds, "that depie wrote": self._outputs}
        for kind, paths in kinds.items():
            if paths:
                summary.note(f"Passed over {len(paths):,} file(s) {kind}, such as {paths[0]}.")

    def _is_other_kind(self, path: Entry) -> bool:
        ending = split_name(path)[1]
        if is_archive(path):
            return not (isinstance(path, Path) and self._is_new_archive(path))
        if self._is_any_kind:
            return False
        if path.name.lower().endswith(".js"):  # an X archive has dozens, one of tweets
            with path.open("rb") as file:
                return not _TWEETS.match(file.read(100))
        return bool(ending) and ending not in ENDINGS

    def _is_new_archive(self, path: Path) -> bool:
        """Say whether an archive has something to read that does not lie unpacked beside it."""
        with opened_archive(path, str(path)) as archive:
            names = [each.at for each in members_of(archive) if not is_clutter(each.at)]
        names = [
            name for name in names if split_name(Path(name))[1] in ENDINGS or self._is_any_kind
        ]
        places = (path.parent, path.with_suffix(""))
        return not any(all((place / name).exists() for name in names) for place in places)


def _without(paths: list[E], is_dropped: Callable[[Entry], bool], dropped: list[Entry]) -> list[E]:
    kept: list[E] = []
    for path in paths:
        if is_dropped(path):
            dropped.append(path)
        else:
            kept.append(path)
    return kept


def _companion_test(paths: Sequence[Entry]) -> Callable[[Entry], bool]:
    """Return a test for the files that come with an export's posts, and hold none."""
    roots: dict[str, list[str]] = {}
    for mark, others in EXPORTS:
        search = re.compile(rf"(?<![^/])(?:{mark})$").search
        for found in filter(None, map(search, map(_posix, paths))):
            if others not in roots.setdefault(found.string[: found.start()], []):
                roots[found.string[: found.start()]].append(others)

    def is_companion(path: Entry) -> bool:
        name = _posix(path)
        cuts = [0, *(slash.end() for slash in re.finditer("/", name))] if roots else []
        return any(re.fullmatch(o, name[at:]) for at in cuts for o in roots.get(name[:at], ()))

    return is_companion


def _posix(path: Entry) -> str:
    return str(path).replace(os.sep, "/")


def is_clutter(name: str) -> bool:
    return any(_CLUTTER.match(part) for part in name.split("/") if part != ".")

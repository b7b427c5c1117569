"""Paths, folders, globs and zip archives -> the files to read, in a fixed order."""

import glob
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from depie.core.errors import InputError
from depie.core.options import AnyPath, listed
from depie.core.summary import Summary
from depie.readers.archives import Entry, check_members, is_archive, members_of, opened_archive
from depie.readers.options import ReadOptions
from depie.readers.picking import FilePicker, is_clutter
from depie.readers.source import STDIN


def input_files(
    inputs: AnyPath | Iterable[AnyPath], options: ReadOptions, summary: Summary | None = None
) -> list[Path]:
    """Return the files that `read_records` will read, without standard input."""
    files = expand(inputs, options, Summary() if summary is None else summary)
    return [path for path in files if path != STDIN]


def expand(
    inputs: AnyPath | Iterable[AnyPath], options: ReadOptions, summary: Summary
) -> list[Path]:
    """Return each file once, with `STDIN` for "-". An archive is one file."""
    excluded = {os.path.realpath(path) for path in options.exclude}
    picker = FilePicker(options)
    files: dict[str, Path] = {}
    named: list[Path] = []
    for given in listed(inputs):
        name = os.path.expanduser(given)
        if name == "-" or (os.path.exists(name) and not os.path.isdir(name)):
            found = [Path(name)]
            named += filter(Path.is_file, found)  # a pipe cannot be looked into
        elif not (found := picker.corpus(list(_found(name, excluded, picker)))):
            raise picker.nothing_in(given)
        for path in found:
            files.setdefault(os.path.realpath(path), path)
    if len(files) > 1:  # a shell expands `*.csv` to names, and depie's own may be among them
        dropped = set(named).difference(picker.posts(named))
        if len(dropped) == len(files):  # then they are what is asked for
            return list(files.values())
        files = {real: path for real, path in files.items() if path not in dropped}
    picker.note(summary)
    return list(files.values())


@contextmanager
def entries_of(path: Path, options: ReadOptions, summary: Summary) -> Iterator[Sequence[Entry]]:
    """Open an archive as the files to read in it. Any other file is its own only entry."""
    if not is_archive(path):
        yield [path]
        return
    picker = FilePicker(options)
    with opened_archive(path, str(path)) as archive:
        members = [each for each in members_of(archive) if not is_clutter(each.at)]
        readable = picker.data(each for each in members if not is_archive(each))
        check_members(archive, [each.at for each in readable], str(path))
        if not (found := picker.corpus(readable)):
            raise picker.nothing_in(path)
        picker.note(summary)
        yield found


def _found(name: str, excluded: set[str], picker: FilePicker) -> Iterator[Path]:
    """Yield the files of a folder or a glob."""
    matches = [name] if os.path.isdir(name) else sorted(glob.glob(name, recursive=True))
    if not matches:
        raise InputError(f"{name}: no such file or folder. Check the name and where you are.")
    for match in map(Path, matches):
        if not match.is_dir():
            if not match.name.startswith("~$") and not _is_within(match, excluded):
                yield match
        elif len(matches) == 1 or not _is_within(match, excluded):
            yield from picker.data(_walk(match, excluded))


def _is_within(path: Path, excluded: set[str]) -> bool:
    """Say whether a file is excluded. A folder covers only its own: a corpus may lie deeper."""
    real = os.path.realpath(path)
    return real in excluded or os.path.dirname(real) in excluded


def _walk(folder: Path, excluded: set[str], above: tuple[str, ...] = ()) -> Iterator[Path]:
    above = (*above, os.path.realpath(folder))  # a link may lead back up
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: cannot be listed ({error.strerror}).") from None
    for path in paths:
        real = os.path.realpath(path)
        if is_clutter(path.name) or real in excluded or real in above:
            continue
        yield from _walk(path, excluded, above) if path.is_dir() else [path]

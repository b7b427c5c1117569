"""Zip archives: what they hold, within a limit on what that unpacks to."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from depie.core.errors import InputError
from depie.readers.options import ZIP

Entry = Path | zipfile.Path  # a file on disk, or in an archive

# What is read of an archive may unpack to this, or to so many times the archive's size if that is
# more. Text packs to about a fifth, and JSON to a tenth.
MAX_UNPACKED_BYTES, MAX_RATIO = 256 << 20, 100
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error)
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


def folder_of(path: Entry) -> Entry:
    return cast(Entry, path.parent)


def is_archive(path: Entry) -> bool:
    return path.name.lower().endswith(ZIP)


def damage_error(place: object, error: Exception) -> InputError:
    return InputError(
        f"{place}: the file is damaged or cut short ({error}). Copy or download it again."
    )


@contextmanager
def opened_archive(file: Path | BinaryIO, name: str) -> Iterator[zipfile.ZipFile]:
    try:
        archive = zipfile.ZipFile(file)
    except (*ZIP_DAMAGE, OSError, NotImplementedError, UnicodeError) as error:
        raise damage_error(name, error) from None
    with archive:
        yield archive


def members_of(archive: zipfile.ZipFile) -> list[zipfile.Path]:
    """Return the files in the order of a folder's."""
    names = {each.filename for each in archive.infolist() if not each.is_dir()}
    return [zipfile.Path(archive, name) for name in sorted(names, key=lambda n: n.split("/"))]


def check_members(archive: zipfile.ZipFile, names: Iterable[str], place: str) -> None:
    """Refuse members that cannot be unpacked, or are too large. None can outgrow what it says."""
    members = list(map(archive.getinfo, names))
    if any(each.flag_bits & 1 or each.compress_type not in _METHODS for each in members):
        raise InputError(f"{place}: it has a password or an unusual compression. Unpack it first.")
    # Entries may share their bytes, so the archive's size is not the sum of theirs.
    limit = max(MAX_UNPACKED_BYTES, MAX_RATIO * archive.start_dir)
    if (size := sum(each.file_size for each in members)) > limit:
        raise InputError(
            f"{place}: it unpacks to {size >> 20:,} MB, which is over the limit of "
            f"{MAX_UNPACKED_BYTES >> 20} MB or {MAX_RATIO} times its own size. "
            "If that is as it should be, unpack it first."
        )

"""Writing files so that each appears whole or not at all."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from depie.core.errors import OutputError


@contextmanager
def output_errors(path: str | Path) -> Iterator[None]:
    """Turn the system's refusal to write `path` into a one-line error."""
    try:
        yield
    except BrokenPipeError:  # a reader such as `head` has seen enough, which is no fault
        raise
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else " ".join(str(error).split())
        raise OutputError(f"{path}: cannot write: {reason}. Fix that or write elsewhere.") from None


def check_writable(path: str | Path) -> None:
    """Refuse now, before any long work, a file that could not be written later."""
    path = Path(path)
    with output_errors(path):
        if path.is_dir():
            raise OutputError(f"{path}: this is a folder. Give the name of a file.")
        if not path.parent.is_dir():
            raise OutputError(f"{path}: there is no folder {path.parent}. Create it first.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise OutputError(f"{path}: no permission to write. Fix that or write elsewhere.")


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path, which replaces `path` if the block ends without an error.

    A link is followed, and a file that is replaced hands on its permissions.
    """
    check_writable(path)
    with output_errors(path):
        if Path(path).exists() and not Path(path).is_file():  # a pipe or device must stay one
            yield Path(path)
            return
        final = Path(path).resolve()
        scratch = final.with_name(f".{final.name[:40]}.{os.urandom(4).hex()}.part")
        try:
            scratch.touch(exist_ok=False)
            if final.exists():
                shutil.copymode(final, scratch)
            yield scratch
            os.replace(scratch, final)
        finally:
            with suppress(OSError):
                scratch.unlink()


@contextmanager
def atomic_open(path: str | Path) -> Iterator[BinaryIO]:
    """Yield a binary file, which replaces `path` if the block ends without an error."""
    with atomic_path(path) as scratch, scratch.open("wb") as file:
        yield file


def write_text(path: str | Path, text: str) -> None:
    """Write `text` as UTF-8, with its own line ends."""
    with atomic_open(path) as file:
        file.write(text.encode())


def move_together(moves: Sequence[tuple[Path, Path]]) -> None:
    """Make every move, in order, or else none. Only the last may replace a file.

    Windows refuses to move a file that another program, such as a spreadsheet, has open.
    """
    with ExitStack() as undo:
        for source, destination in moves:
            try:
                destination.parent.mkdir(parents=True, exist_ok=True)
                os.replace(source, destination)
            except PermissionError:
                raise OutputError(
                    f"{destination.name}: cannot replace this file, so nothing was changed. "
                    "If another program has it open, close it there."
                ) from None
            undo.callback(os.rename, destination, source)
        undo.pop_all()


def describe_file(path: Path) -> dict[str, Any]:
    """Return a file's path, size and SHA-256, for the record of a run."""
    if str(path) == "-" or not path.is_file():  # a pipe cannot be read twice
        return {"path": str(path)}
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {"path": str(path), "bytes": path.stat().st_size, "sha256": digest}

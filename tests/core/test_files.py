import errno
import os
import stat

import pytest

from depie.core.errors import OutputError
from depie.core.files import atomic_open, check_writable, write_text

posix = pytest.mark.skipif(os.name != "posix", reason="POSIX permissions and links")


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, error):
    path = tmp_path / "out.txt"
    write_text(path, "old\r\n")
    with pytest.raises(error), atomic_open(path) as file:
        file.write(b"half")
        raise error
    assert path.read_bytes() == b"old\r\n"
    assert list(tmp_path.iterdir()) == [path]


def test_a_full_disk_is_one_line_that_names_the_file(tmp_path):
    message = r"^\S*out.txt: cannot write: No space left[^\n]*$"
    with pytest.raises(OutputError, match=message), atomic_open(tmp_path / "out.txt"):
        raise OSError(errno.ENOSPC, "Error writing bytes\nto file")
    assert not list(tmp_path.iterdir())


def test_a_missing_folder_or_a_folder_in_the_way_is_named(tmp_path):
    with pytest.raises(OutputError, match=r"no folder .*absent"):
        write_text(tmp_path / "absent" / "out.txt", "")
    with pytest.raises(OutputError, match="is a folder"):
        check_writable(tmp_path)


def test_the_longest_name_can_be_written(tmp_path):
    write_text(path := tmp_path / ("n" * 255), "é")
    assert path.read_text("utf-8") == "é"


@posix
def test_a_new_file_has_normal_permissions_and_a_replaced_one_keeps_its_own(tmp_path):
    (plain := tmp_path / "plain").touch()
    write_text(path := tmp_path / "out.txt", "new")
    assert path.stat().st_mode == plain.stat().st_mode
    path.chmod(0o600)
    write_text(path, "newer")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@posix
def test_a_link_stays_a_link(tmp_path):
    (link := tmp_path / "link").symlink_to(real := tmp_path / "real")
    write_text(link, "text")
    assert link.is_symlink()
    assert real.read_text() == "text"


@posix
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_text(pipe, "text")
        assert reader.read() == "text"
    assert pipe.is_fifo()

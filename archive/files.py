"""Replace a file in one step, so that neither a reader nor a kill ever meets half of it."""

import errno
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from archive.errors import ArchiveError, InputError

_START_BYTES = 4096


@contextmanager
def replacing(path: Path, *, follows_link: bool = True) -> Iterator[Path]:
    """Give a draft to write, which then takes the place of `path`, or of the file that it links to."""
    target = real_path(path) if follows_link and path.is_symlink() else path
    draft = target.with_name(f".puzzle-archive-{os.getpid()}-{threading.get_ident()}.draft")
    try:
        yield draft
        draft.replace(target)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError):
            raise ArchiveError(f"Cannot write {path}: {error.strerror}.") from error
        raise


def write_file(path: Path, content: str | bytes, *, follows_link: bool = True) -> None:
    with replacing(path, follows_link=follows_link) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def write_output(
    path: Path, kind: str, is_of_kind: Callable[[bytes], object]
) -> AbstractContextManager[Path]:
    """As `replacing`, for a path that a user typed. `is_of_kind` judges the start of a file that is there."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not path.is_file():
        return nullcontext(path)  # a pipe or a terminal
    if path.exists():
        with path.open("rb") as file:
            start = file.read(_START_BYTES)
        is_side_file = path.name.endswith(("-wal", "-shm", "-journal"))
        if is_side_file or (start and not is_of_kind(start)):
            raise InputError(f"{path} is not {kind}, and was left alone. Remove it, or choose another file.")
    return replacing(path)


def real_path(path: Path) -> Path:
    """With all links followed. The file need not exist."""
    try:
        path.stat()
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise InputError(f"{path} is a loop of symbolic links.") from None
    return path.resolve()


def clear_drafts(folder: Path) -> None:
    """Remove the drafts of processes that were killed, with any side files."""
    import psutil

    for draft in folder.glob(".puzzle-archive-*-*.draft*"):
        with suppress(OSError, ValueError, OverflowError):
            if not psutil.pid_exists(int(draft.name.split("-")[2])):
                for lock in draft.glob("*"):
                    lock.unlink()
                draft.rmdir() if draft.is_dir() else draft.unlink()

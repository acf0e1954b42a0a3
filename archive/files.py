"""Replace a file in one step, so that neither a reader nor a kill ever meets half of it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from archive.errors import ArchiveError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write, which then takes the place of `path`, or of the file that it links to."""
    target = Path(os.path.realpath(path)) if path.is_symlink() else path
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


def write_file(path: Path, content: str | bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def clear_drafts(folder: Path) -> None:
    """Remove the drafts of processes that were killed, with any side files."""
    import psutil

    for draft in folder.glob(".puzzle-archive-*-*.draft*"):
        with suppress(OSError, ValueError, OverflowError):
            if not psutil.pid_exists(int(draft.name.split("-")[2])):
                for lock in draft.glob("*"):
                    lock.unlink()
                draft.rmdir() if draft.is_dir() else draft.unlink()

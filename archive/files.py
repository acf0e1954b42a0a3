"""Replace a file in one step, so that neither a reader nor a kill ever meets half of it."""

import errno
import math
import os
import re
import shutil
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from archive.errors import ArchiveError, InputError

_START_BYTES = 4096
_DRAFT = re.compile(r"\.puzzle-archive(?:-(\d+)-\d+)?\.draft")
"""With the id of the process that writes it, which the first release left out."""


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


def clear_drafts(folder: Path, names: Iterable[str] | None = None) -> None:
    """Remove the drafts of killed processes, with any side files. `names` saves listing the folder."""
    with suppress(FileNotFoundError):
        listed = os.listdir(folder) if names is None else names  # noqa: PTH208 (ten times as fast)
        for draft in [folder / name for name in listed if name[0] == "." and _DRAFT.match(name)]:
            with suppress(OSError, OverflowError):
                if not _is_being_written(draft):
                    shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def _is_being_written(draft: Path) -> bool:
    """A process that started later than the draft only has its writer's id, as is usual in a container."""
    import psutil

    found = _DRAFT.match(draft.name)
    try:
        started = psutil.Process(int(found[1])).create_time() if found and found[1] else math.inf
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)
    return started <= draft.stat().st_mtime + 1  # a start is known only to about a second

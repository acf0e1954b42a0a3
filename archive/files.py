"""Replace a file in one step, so that neither a reader nor a kill ever meets half of it."""

import errno
import getpass
import hashlib
import os
import re
import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from archive.errors import ArchiveError, InputError

_DRAFT = re.compile(r"\.puzzle-archive-(\d+)-\d+\.draft")
"""With the id of the process that writes it."""


@contextmanager
def replacing(path: Path, *, follows_link: bool = True) -> Iterator[Path]:
    """Give a draft to write, which then takes the place of `path`, or of the file that it links to."""
    target = real_path(path) if follows_link and path.is_symlink() else path
    draft = target.with_name(draft_name())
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


def check_output(path: Path, *, overwrites_file: bool) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if path.is_file() and not overwrites_file:
        raise InputError(f"{path} exists, and was left alone. Choose another file, or add --replace.")


def real_path(path: Path) -> Path:
    """With all links followed. The file need not exist."""
    try:
        path.stat()
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise InputError(f"{path} is a loop of symbolic links.") from None
    return path.resolve()


def without_folders(text: str) -> str:
    """A text that ends in a file's path, with only the name of that file."""
    return re.sub(r"(?:[A-Za-z]:)?[/\\].*[/\\]|^/", "", text, flags=re.DOTALL)


def fingerprint_of(*content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def draft_name() -> str:
    return f".puzzle-archive-{os.getpid()}-{threading.get_ident()}.draft"


def clear_drafts(folder: Path, names: Iterable[str] | None = None) -> None:
    """Remove the drafts of killed processes, with any side files. `names` saves listing the folder."""
    with suppress(FileNotFoundError):
        listed = os.listdir(folder) if names is None else names  # noqa: PTH208 (ten times as fast)
        for found in filter(None, [_DRAFT.match(name) for name in listed if name[0] == "."]):
            draft = folder / found.string
            with suppress(OSError, OverflowError):
                if not _is_being_written(draft, int(found[1])):
                    shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def _is_being_written(draft: Path, writer: int) -> bool:
    """A process that started later than the draft only has its writer's id, as is usual in a container."""
    import psutil

    try:
        started = psutil.Process(writer).create_time()
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)
    return started <= draft.stat().st_mtime + 1  # a start is known only to about a second


def lock_file(folder: Path) -> Path:
    """Name the lock of a folder. It lies outside the folder, so that it is not published."""
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    return Path(tempfile.gettempdir(), f"puzzle-archive-{fingerprint_of(user, real_path(folder))}.lock")


def address_of(path: PurePath) -> str:
    """SQLite refuses an address with a host, so the server of a Windows share goes into the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())

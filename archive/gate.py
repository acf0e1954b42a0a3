"""The one gate keeps what is private out of what is public.

A destination stays what it was first written as. Whatever writes a folder or a file of the user's choice
passes through `admit`, and must say for whom it writes.
"""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from enum import Enum, auto
from pathlib import Path

from archive.errors import InputError
from archive.files import address_of, check_output, real_path, replacing
from archive.manifest import ANSWERS, MANIFEST, SHEETS, SITE, read_manifest

_PUBLIC_FOLDERS = {SITE: "a site's folder", ANSWERS: "a folder of answer files"}
_SQLITE_MARK = b"SQLite format 3"


class Audience(Enum):
    PUBLIC = auto()
    """Readers get it: the site, answer files and public backups."""
    PRIVATE = auto()
    """It may hold coming days, the secret, or what is not the owner's to publish."""
    EITHER = auto()
    """It holds nothing private, and does not make its folder public."""


def admit(path: Path, audience: Audience, soon_public: Collection[Path] = ()) -> None:
    """Refuse to write something private into or over something public, and the reverse.

    `soon_public` are the folders that the same command is about to publish.
    """
    if audience is Audience.PRIVATE and (public := next(_public_around(path, soon_public), None)):
        raise InputError(
            f"{public}, where readers would find the coming days. Choose another place for {path.name}."
        )
    if audience is Audience.PUBLIC and (private := next(_private_within(path), None)):
        raise InputError(
            f"{private}. If it were published, readers would find it, and would learn the coming days. "
            "Choose another place for what you publish."
        )


def output_file(path: Path, audience: Audience, *, overwrites_file: bool) -> AbstractContextManager[Path]:
    """Give a draft that then becomes the file that a user named. A pipe or a terminal is given as it is."""
    admit(path, audience)
    check_output(path, overwrites_file=overwrites_file)
    return nullcontext(path) if path.exists() and not path.is_file() else replacing(path)


def _public_around(path: Path, soon_public: Collection[Path]) -> Iterator[str]:
    """A link that leads into a public folder counts, and so does one that lies in it."""
    spelled = Path(os.path.abspath(path))  # noqa: PTH100 (follows no link)
    real = real_path(path)
    for folder in dict.fromkeys([spelled, *spelled.parents, real, *real.parents]):
        for kind in sorted(_kinds_in(folder) & _PUBLIC_FOLDERS.keys(), reverse=True):
            yield f"{folder} is {_PUBLIC_FOLDERS[kind]}"
        if folder in map(real_path, soon_public):
            yield f"{folder} is to be published"
    if _audience_of_archive(path) is Audience.PUBLIC:
        yield f"{path} is a public backup"


def _private_within(path: Path) -> Iterator[str]:
    if _audience_of_archive(path) is Audience.PRIVATE:
        yield f"{path} is a whole archive, and stays private"
    # Nothing private has passed the gate into a public folder, so its many files need no look.
    is_public = bool(_kinds_in(path) & _PUBLIC_FOLDERS.keys())
    for file in [path / MANIFEST] if is_public else path.rglob("*"):
        if file.name == MANIFEST and SHEETS in _kinds_in(file.parent):
            yield f"{file.parent} holds sheets"
        elif file.name == "settings.jsonl" and file.with_name("state.json").exists():
            yield f"{file.parent} holds a state folder's files"
        elif _audience_of_archive(file) is Audience.PRIVATE:
            yield f"{file.parent} holds the archive {file.name}"


def _kinds_in(folder: Path) -> set[str]:
    if not os.path.isfile(folder / MANIFEST):  # noqa: PTH113 (raises nothing where it may not look)
        return set()
    return {name.kind for name in read_manifest(folder).parts}


def _audience_of_archive(file: Path) -> Audience | None:
    """Give None for what is no archive. A public backup says where it is from, and has no secret."""
    if not _is_a_database(file):
        return None
    address = f"{address_of(real_path(file))}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
        connection.execute("SELECT 1 FROM word_lists, job_runs LIMIT 0")
        names = {name for (name,) in connection.execute("SELECT name FROM settings")}
        is_public = "written_from" in names and "secret" not in names
        return Audience.PUBLIC if is_public else Audience.PRIVATE
    return None


def _is_a_database(file: Path) -> bool:
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                return opened.read(len(_SQLITE_MARK)) == _SQLITE_MARK
    return False

"""The files of a state folder.

A table's file has a JSON array on each line. The array ends with a check of that line and the one before it,
so that damage can be traced to its line. A large file is cut into parts, which git hosts accept. The manifest
has each file's length and digest.

A dump first writes all its new files into a folder of their own. One rename makes them count, and they are
then moved into place. Until that is done, a reader looks in that folder first. So a dump is whole or not
there.
"""

import hashlib
import json
import os
import shutil
from binascii import crc_hqx
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from archive.db.opening import REVISIONS
from archive.errors import ArchiveError, InputError
from archive.files import clear_drafts, draft_name
from archive.state.kept import as_json
from archive.text import MEGABYTE, read_bytes

FORMAT = 2
MANIFEST = "state.json"
NOTICE = "This folder holds future days and their answers, so it belongs in a private repository."
LARGEST_PART = 45 * MEGABYTE
_LARGEST_FILE_READ = 500 * MEGABYTE
_READY = ".ready"
_CONFLICT_MARKS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")
_CHECK_LENGTH = len(',"0000"]')

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=as_json).encode

Lines = list[bytes]


class Listed(NamedTuple):
    lines: int
    sha256: str
    parts: int = 1


class Manifest(NamedTuple):
    revision: str
    """The format of the archive that wrote the folder."""
    files: dict[str, Listed]

    def part_names(self) -> set[str]:
        return {part_name(name, part) for name, listed in self.files.items() for part in range(listed.parts)}


def table_lines(rows: Iterable[list[Any]]) -> Lines:
    texts = [_encode(row)[:-1].encode(errors="backslashreplace") for row in rows]
    return [text + _check(before, text) for before, text in pairwise([b"", *texts])]


def parse_table(path: Path, lines: Lines) -> list[list[Any]]:
    texts = [line[:-_CHECK_LENGTH] for line in lines]
    for number, (before, text) in enumerate(pairwise([b"", *texts]), 1):
        if lines[number - 1] != text + _check(before, text):
            refuse(path, number, "it is not the line that was written there")
    return [json.loads(text + b"]") for text in texts]


def has_manifest(folder: Path) -> bool:
    return _newest(folder, MANIFEST).exists()


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        manifest = json.loads(b"\n".join(_read_lines(folder, MANIFEST)).decode(errors="replace"))
        revision = manifest.get("revision", "0012")
        if manifest["format"] > FORMAT or revision not in REVISIONS:
            refuse_as_newer(path)
        if not all(name.removesuffix(".jsonl").isidentifier() for name in manifest["files"]):
            raise ValueError
        return Manifest(revision, {name: Listed(**listed) for name, listed in manifest["files"].items()})
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        refuse(path, getattr(error, "lineno", 1), "it does not read as a state folder's manifest")


def read_table(folder: Path, name: str, listed: Listed) -> list[list[Any]]:
    """The heading, and then the rows."""
    lines = _read_lines(folder, name, listed.parts)
    rows = parse_table(folder / name, lines)
    if listed.sha256 != hashlib.sha256(_joined(lines)).hexdigest():
        number = 1 if len(lines) == listed.lines else min(len(lines), listed.lines) + 1
        refuse(folder / name, number, f"the file is cut off, or is not from the same dump as {MANIFEST}")
    return rows


def write(folder: Path, tables: Mapping[str, Lines]) -> list[str]:
    """Only files that differ are replaced. Returns their names, and those of the files that are gone."""
    folder.mkdir(parents=True, exist_ok=True)
    clear_drafts(folder)
    _move_into_place(folder)
    contents = dict(_contents(tables))
    gone = read_manifest(folder).part_names() - contents.keys() if has_manifest(folder) else set()
    changed = {name: data for name, data in contents.items() if not _holds(folder / name, data)}
    if changed:
        _make_ready(folder, changed | {MANIFEST: contents[MANIFEST]})
        _move_into_place(folder)
    return [*sorted(gone), *changed]


def part_name(name: str, part: int) -> str:
    return name.replace(".", f".{part + 1}.") if part else name


def refuse(path: Path, number: int, fault: str) -> NoReturn:
    raise InputError(
        f"{path}, line {number}: {fault}. Nothing was changed. Take the whole folder from one earlier commit."
    )


def refuse_as_newer(path: Path) -> NoReturn:
    raise InputError(f"{path} was written by a newer release. Install a newer puzzle-archive.")


def _contents(tables: Mapping[str, Lines]) -> Iterator[tuple[str, bytes]]:
    files = {}
    for name, lines in sorted(tables.items()):
        data = _joined(lines)
        parts = list(_parts(data))
        files[name] = Listed(len(lines), hashlib.sha256(data).hexdigest(), len(parts))._asdict()
        yield from ((part_name(name, number), part) for number, part in enumerate(parts))
    # This line changes with any file, so that git never merges two dumps without a conflict.
    dump_id = hashlib.sha256(_encode(files).encode()).hexdigest()[:16]
    manifest = {
        "notice": NOTICE,
        "format": FORMAT,
        "revision": REVISIONS[-1],
        "dump_id": dump_id,
        "files": files,
    }
    yield MANIFEST, json.dumps(manifest, indent=1).encode() + b"\n"


def _parts(data: bytes) -> Iterator[bytes]:
    """Each ends with a line, unless one line is too long for it."""
    start = 0
    while start < len(data):
        end = data.rfind(b"\n", start, start + LARGEST_PART) + 1 or start + LARGEST_PART
        yield data[start:end]
        start = end


def _make_ready(folder: Path, contents: Mapping[str, bytes]) -> None:
    draft = folder / draft_name()
    try:
        draft.mkdir()
        for name, data in contents.items():
            with (draft / name).open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        draft.rename(folder / _READY)
    except OSError as error:
        raise ArchiveError(f"Cannot write {folder}: {error.strerror}. It is as it was.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _move_into_place(folder: Path) -> None:
    """Also finishes the work of a dump that was killed. The manifest goes last."""
    ready = folder / _READY
    if (ready / MANIFEST).exists():
        for path in ready.glob("*.jsonl"):
            path.replace(folder / path.name)
        for name in _names_in_place(folder) - read_manifest(folder).part_names():
            (folder / name).unlink(missing_ok=True)
        (ready / MANIFEST).replace(folder / MANIFEST)
    if ready.exists():
        ready.rmdir()


def _names_in_place(folder: Path) -> set[str]:
    """The files of the dump before the one that is ready."""
    listed = json.loads((folder / MANIFEST).read_bytes())["files"] if (folder / MANIFEST).exists() else {}
    return Manifest("", {name: Listed(**file) for name, file in listed.items()}).part_names()


def _newest(folder: Path, name: str) -> Path:
    return folder / _READY / name if (folder / _READY / name).exists() else folder / name


def _read_lines(folder: Path, name: str, part_count: int = 1) -> Lines:
    paths = [_newest(folder, part_name(name, part)) for part in range(part_count)]
    lines = b"".join(map(_read, paths)).rstrip().splitlines()
    for number, line in enumerate(lines, 1):
        if line.startswith(_CONFLICT_MARKS):
            refuse(folder / name, number, "it is the mark of a merge conflict")
    return lines


def _read(path: Path) -> bytes:
    """Git on Windows, or an editor, may have changed the line ends or added a byte order mark."""
    return read_bytes(path, _LARGEST_FILE_READ).removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")


def _holds(path: Path, data: bytes) -> bool:
    return path.exists() and _read(path).rstrip(b"\n") == data.rstrip(b"\n")


def _joined(lines: Lines) -> bytes:
    return b"\n".join([*lines, b""])


def _check(before: bytes, text: bytes) -> bytes:
    return b',"%04x"]' % crc_hqx(before + text, 0)

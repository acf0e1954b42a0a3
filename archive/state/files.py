"""The files of a state folder.

A table's file has a JSON array on each line. The array ends with a check of that line and the one before it,
so that damage can be traced to its line. The manifest has each file's length and digest, and is written last.
"""

import hashlib
import json
from binascii import crc_hqx
from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

from archive.errors import InputError
from archive.state.kept import as_json
from archive.text import MEGABYTE, read_bytes

FORMAT = 1
MANIFEST = "state.json"
NOTICE = "This folder holds future days and their answers, so it belongs in a private repository."
LARGEST_FILE = 500 * MEGABYTE

_CONFLICT_MARKS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")
_CHECK_LENGTH = len(',"0000"]')
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=as_json).encode


def table_lines(rows: Iterable[list[Any]]) -> list[bytes]:
    texts = [_encode(row)[:-1].encode(errors="backslashreplace") for row in rows]
    return [text + _check(before, text) for before, text in pairwise([b"", *texts])]


def parse_table(path: Path, lines: list[bytes]) -> list[list[Any]]:
    texts = [line[:-_CHECK_LENGTH] for line in lines]
    for number, (before, text) in enumerate(pairwise([b"", *texts]), 1):
        if lines[number - 1] != text + _check(before, text):
            refuse(path, number, "it is not the line that was written there")
    return [json.loads(text + b"]") for text in texts] or refuse(path, 1, "the file is empty")


def manifest_lines(tables: Mapping[str, list[bytes]]) -> list[bytes]:
    files = {name: {"lines": len(lines), "sha256": digest(lines)} for name, lines in sorted(tables.items())}
    # This line changes with any file, so that git never merges two dumps without a conflict.
    dump_id = digest([_encode(files).encode()])[:16]
    manifest = {"notice": NOTICE, "format": FORMAT, "dump_id": dump_id, "files": files}
    return json.dumps(manifest, indent=1).encode().splitlines()


def read_manifest(folder: Path) -> dict[str, tuple[int, str]]:
    """By file name, its number of lines and its digest."""
    path = folder / MANIFEST
    try:
        manifest = json.loads(b"\n".join(read_lines(path)).decode(errors="replace"))
        if manifest["format"] > FORMAT:
            refuse_as_newer(path)
        return {name: (int(file["lines"]), file["sha256"]) for name, file in manifest["files"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        refuse(path, getattr(error, "lineno", 1), "it does not read as a state folder's manifest")


def read_lines(path: Path) -> list[bytes]:
    """Git on Windows, or an editor, may have changed the line ends or added a byte order mark."""
    lines = read_bytes(path, LARGEST_FILE).removeprefix(BOM_UTF8).rstrip().splitlines()
    for number, line in enumerate(lines, 1):
        if line.startswith(_CONFLICT_MARKS):
            refuse(path, number, "it is the mark of a merge conflict")
    return lines


def digest(lines: list[bytes]) -> str:
    return hashlib.sha256(joined(lines)).hexdigest()


def joined(lines: list[bytes]) -> bytes:
    return b"\n".join([*lines, b""])


def refuse(path: Path, number: int, fault: str) -> NoReturn:
    raise InputError(
        f"{path}, line {number}: {fault}. Nothing was changed. Take the whole folder from one earlier commit."
    )


def refuse_as_newer(path: Path) -> NoReturn:
    raise InputError(f"{path} was written by a newer release. Install a newer puzzle-archive.")


def _check(before: bytes, text: bytes) -> bytes:
    return b',"%04x"]' % crc_hqx(before + text, 0)

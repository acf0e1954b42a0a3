"""Text files as people really save them: gzipped or not, in any common encoding, with any line ends."""

import gzip
import io
import os
import re
import sys
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import date
from pathlib import Path
from typing import IO, TypeVar, cast

from archive.errors import InputError, LimitError

Item = TypeVar("Item")

MEGABYTE = 1_000_000
STANDARD_INPUT = Path("-")

_GZIP = b"\x1f\x8b"
_ABOVE_ASCII = bytes(range(128, 256))
_SHORTEST_CUT_SAMPLE = 4096
_INVISIBLE = ("\ufeff", "\u200b", "\x1a")


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's bytes, if there are at most `limit` of them."""
    with _explained(str(path)), _opened(path) as file:
        return _read_at_most(file, limit, str(path))


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path), limit)


def decode(data: bytes, name: str, limit: int, legacy: str = "cp1252") -> str:
    """The text in `data`, composed, with LF line ends. `limit` caps its unzipped size.

    It is in a Unicode encoding, or else in `legacy`.
    """
    with _explained(name):
        if data.startswith(_GZIP) or len(data) > limit:
            data = _read_at_most(_unzipped(io.BufferedReader(io.BytesIO(data))), limit, name)
    text, _ = _decoded(data, name, legacy)
    return _tidy(text.replace("\r\n", "\n").replace("\r", "\n"))


def read_lines(path: Path, longest: int) -> Iterator[str]:
    """Stream the lines of a file of any size. Its first megabyte stands for the rest."""
    with _explained(str(path)), _opened(path) as file:
        unzipped = io.BufferedReader(_unzipped(io.BufferedReader(cast(io.RawIOBase, file))), MEGABYTE)
        sample = unzipped.peek()
        if len(sample) >= _SHORTEST_CUT_SAMPLE:
            sample = sample.rstrip(_ABOVE_ASCII)  # it may end in half a letter
        text = io.TextIOWrapper(unzipped, _decoded(sample, str(path), "cp1252")[1], errors="replace")
        for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
            line = line.removesuffix("\n")
            if len(line) > longest:
                raise LimitError(f"{path}, line {number}: longer than the limit of {longest:,} characters.")
            yield _tidy(line)


def file_named(typed: str) -> Path | None:
    """For an argument that is letters, a file, or `-` for standard input. None for letters."""
    if typed == "-" or os.path.lexists(typed):
        return Path(typed)
    if re.search(r"^(\.*/|~)|\.(txt|csv|tsv|gz|dat|json|html?)$", typed, re.IGNORECASE):
        raise InputError(f"There is no file {typed}.")
    return None


def _opened(path: Path) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb")


def _unzipped(file: io.BufferedReader) -> io.BufferedReader:
    return io.BufferedReader(gzip.GzipFile(fileobj=file)) if file.peek(2).startswith(_GZIP) else file


def _read_at_most(file: IO[bytes], limit: int, name: str) -> bytes:
    data = file.read(limit + 1)
    if len(data) > limit:
        raise LimitError(f"{name} holds more than the limit of {limit / MEGABYTE:g} MB.")
    return data


def _decoded(data: bytes, name: str, legacy: str) -> tuple[str, str]:
    """The text and its encoding."""
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=["utf-8", legacy])
    if found.unicode_markup is None or "\0" in found.unicode_markup:
        raise InputError(f"{name} is not a text file. Save it as UTF-8 text.")
    return found.unicode_markup, found.original_encoding or "utf-8"


def _tidy(text: str) -> str:
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    return unicodedata.normalize("NFC", text)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InputError(f"{name} is a damaged or cut-off gzip file. Get it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from error


def several(given: Iterable[Item]) -> Iterable[Item]:
    """One word, path or day, given for a row of them, is not to be taken letter by letter."""
    return [cast(Item, given)] if isinstance(given, str | Path | date) else given

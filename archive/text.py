"""Text files as people really save them: gzipped or not, in any common encoding, with any line ends."""

import codecs
import gzip
import io
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from archive.errors import InputError, LimitError

MEGABYTE = 1_000_000

_GZIP = b"\x1f\x8b"
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text document",
    b"SQLite format": "a database",
    b"BZh91AY": "packed with bzip2",
    b"\xfd7zXZ": "packed with xz",
}
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WINDOWS_FALLBACK = "puzzle-archive-cp1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS_FALLBACK, _as_windows_1252)


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's bytes, if there are at most `limit` of them."""
    with _explained(str(path)), path.open("rb") as file:
        return _read_at_most(file, limit, str(path))


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path), limit)


def decode(data: bytes, name: str, limit: int) -> str:
    """The text in `data`, composed, with LF line ends. `limit` caps its unzipped size."""
    with _explained(name):
        data = _read_at_most(_unzipped(io.BufferedReader(io.BytesIO(data))), limit, name)
        return _tidy(_as_text(io.BytesIO(data), data[:1024], name).read(), name)


def read_lines(path: Path, longest: int) -> Iterator[str]:
    """Stream the lines of a file of any size, decoded as `decode` does it."""
    with _explained(str(path)), path.open("rb") as file:
        unzipped = _unzipped(file)
        text = _as_text(unzipped, unzipped.peek(1024)[:1024], str(path))
        for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
            line = line.removesuffix("\n")
            if len(line) > longest:
                raise LimitError(f"{path}, line {number}: longer than the limit of {longest:,} characters.")
            yield _tidy(line, str(path))


def _unzipped(file: io.BufferedReader) -> io.BufferedReader:
    return io.BufferedReader(gzip.GzipFile(fileobj=file)) if file.peek(2).startswith(_GZIP) else file


def _read_at_most(file: IO[bytes], limit: int, name: str) -> bytes:
    data = file.read(limit + 1)
    if len(data) > limit:
        raise LimitError(f"{name} holds more than the limit of {limit / MEGABYTE:g} MB.")
    return data


def _as_text(file: IO[bytes], start: bytes, name: str) -> IO[str]:
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise InputError(f"{name} is {kind}. Unpack it, or save it as plain text.")
    encoding = _wide_encoding(start)
    if encoding:
        return io.TextIOWrapper(file, encoding, errors="replace")
    return io.TextIOWrapper(file, "utf-8-sig", errors=_WINDOWS_FALLBACK)


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKED_ENCODINGS.items():
        if start.startswith(mark):
            return encoding
    if start[1::2].count(0) > len(start) // 4:
        return "utf-16-le"
    if start[0::2].count(0) > len(start) // 4:
        return "utf-16-be"
    return None


def _tidy(text: str, name: str) -> str:
    if "\0" in text:
        raise InputError(f"{name} is not a text file. Save it as plain text.")
    text = text.replace("\x1a", "")  # DOS's end-of-file mark
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", ""))


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InputError(f"{name} is a damaged or cut-off gzip file. Get it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from error

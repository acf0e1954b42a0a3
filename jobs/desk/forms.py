"""A form outlives its request, so that a task can read it and a page can show again what was typed."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

from flask import Request
from werkzeug.datastructures import MultiDict

from archive.dates import parse_day
from archive.errors import InputError, WouldReplaceError

Value = TypeVar("Value")

_LONGEST_FILE_NAME = 60


class FieldError(InputError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def about(field_name: str) -> Iterator[None]:
    """Have an error in the input shown beside this field."""
    try:
        yield
    except (FieldError, WouldReplaceError):
        raise
    except InputError as error:
        raise FieldError(field_name, str(error)) from error


@dataclass
class Form:
    values: MultiDict[str, str]
    uploads: Mapping[str, tuple[str, bytes]]
    """By field, these are a file's name and its content."""
    _folder: Path = field(default_factory=Path)

    @classmethod
    def of(cls, request: Request) -> Self:
        uploads = {
            name: (file.filename, file.read()) for name, file in request.files.items() if file.filename
        }
        return cls(request.form.copy(), uploads)

    @property
    def name(self) -> str:
        """It tells which of a page's forms this is."""
        return self.text("form")

    @property
    def back(self) -> str:
        """This is the page that it was on."""
        typed = self.text("back")
        return typed if re.fullmatch(r"/(\w[\w/-]*)?", typed, re.ASCII) else "/"

    def text(self, name: str) -> str:
        return self.values.get(name, "").replace("\r\n", "\n").strip()

    def read(self, name: str, parse: Callable[[str], Value]) -> Value:
        with about(name):
            return parse(self.text(name))

    def day(self, name: str) -> date:
        return self.read(name, parse_day)

    def count(self, name: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", self.text(name)):
            raise FieldError(name, "Give a whole number.")
        return int(self.text(name))

    def upload(self, name: str) -> Path | None:
        return self.file(name, *self.uploads[name]) if name in self.uploads else None

    def file(self, field_name: str, file_name: str, content: bytes) -> Path:
        """Put this on the disk for as long as the task runs, as `Editor` reads files."""
        plain_name = re.sub(r"[^\w .,'!&()-]", "_", PureWindowsPath(file_name).name)
        short_name = plain_name[-_LONGEST_FILE_NAME:].lstrip(".") or "file"
        path = self._folder / f"{field_name}.files" / short_name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        return path

    @contextmanager
    def files_on_disk(self) -> Iterator[None]:
        with TemporaryDirectory(prefix="puzzle-archive-") as folder:
            self._folder = Path(folder)
            yield

    def without_paths(self, message: str) -> str:
        """Call each file by the name that the editor knows."""
        return re.sub(rf"{re.escape(str(self._folder))}.[\w.-]+\.files.", "", message)

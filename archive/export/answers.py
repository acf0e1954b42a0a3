"""A day's answer files, for any game."""

import json
from collections.abc import Callable, Iterable
from functools import partial

from sqlalchemy import Connection

from archive import games
from archive.days.values import Edition
from archive.export.sections import Files, Section
from archive.formatting import to_json

SUFFIXES = {"text": "txt", "json": "json"}


def sections(connection: Connection, editions: Iterable[Edition], file_format: str) -> dict[str, Section]:
    """Give each day's whole file, by its date."""

    def section(edition: Edition) -> Section:
        makers = {f"{edition.when}.{SUFFIXES[file_format]}": partial(_text, connection, edition, file_format)}
        return Section(edition, partial(Files.made_by, makers), edition)

    return {str(edition.when): section(edition) for edition in editions}


def site_files(connection: Connection, edition: Edition) -> dict[str, Callable[[], str]]:
    """Give, by their ending, what makes a day's answer files for the site."""
    abridged = partial(games.daily(edition.calendar.game).abridged, edition)
    return {
        "txt": lambda: _marked_as_utf8(_text(connection, abridged(), "text")),
        "json": lambda: _escaped(_text(connection, abridged(), "json")),
    }


def report(connection: Connection, edition: Edition) -> dict[str, object]:
    day = edition.day
    theme = {"theme": day.theme, "theme_words": day.theme_words} if day.theme else {}
    return {"day": edition.when, **theme, **games.daily(edition.calendar.game).report(connection, edition)}


def as_lines(lines: Iterable[str]) -> str:
    return "\n".join([*lines, ""])


def _text(connection: Connection, edition: Edition, file_format: str) -> str:
    if file_format == "json":
        return as_lines([to_json(report(connection, edition))])
    return as_lines(games.daily(edition.calendar.game).answer_lines(connection, edition))


def _marked_as_utf8(text: str) -> str:
    """Without a byte order mark, a browser garbles the text if its host names no charset."""
    return text if text.isascii() else f"\N{BYTE ORDER MARK}{text}"


def _escaped(json_text: str) -> str:
    """JSON may have no byte order mark, and WebKit does not take it for UTF-8 unless the host says so."""
    return as_lines([json.dumps(json.loads(json_text), separators=(",", ":"))])

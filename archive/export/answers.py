"""A day's answer files, for any game."""

from collections.abc import Collection, Iterable
from functools import partial

from sqlalchemy import Connection

from archive import games
from archive.days.values import Edition
from archive.export.sections import Files, Section
from archive.formatting import to_json

SUFFIXES = {"text": "txt", "json": "json"}


def sections(
    connection: Connection, editions: Iterable[Edition], formats: Collection[str], folder: str = ""
) -> dict[str, Section]:
    """By the name that a day's files have before their suffix."""

    def section(stem: str, edition: Edition) -> Section:
        makers = {f"{stem}.{SUFFIXES[kind]}": partial(_text, connection, edition, kind) for kind in formats}
        return Section(edition, partial(Files.made_by, makers), edition)

    return {f"{folder}{one.when}": section(f"{folder}{one.when}", one) for one in editions}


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

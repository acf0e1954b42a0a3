"""A *sheet* is one stored day for a printer, a newsletter or an app, whether the day has come or not."""

import json
from collections.abc import Iterator

from sqlalchemy import Connection

from archive import games
from archive.config import Config
from archive.days.values import Day, Edition
from archive.export import answers
from archive.export.sections import Files, Section
from archive.formatting import to_json
from archive.translation import Language

FORMATS = ("pdf", "svg", "json", "text")


def section(
    connection: Connection, edition: Edition, file_format: str, config: Config, language: Language
) -> Section:
    day = edition.when
    game = games.daily(edition.calendar.game)
    title = config.names_of(game.name, game.names_in(connection), language).title
    when = language.date(day, "full")
    heading = language.gettext("Answers for {day}", day=language.date(day, "long"))
    suffix = answers.SUFFIXES.get(file_format, file_format)
    is_printed = file_format not in answers.SUFFIXES
    names = [f"{day}.{suffix}", f"{day}-answers.{suffix}"] if is_printed else [f"{day}.{suffix}"]

    def contents() -> Iterator[str | bytes]:
        sheet = game.sheet(connection, edition, language)
        solution = ", ".join(sheet.answers)
        if file_format == "json":
            about = {
                "puzzle": game.name,
                "title": title,
                "language": language.code,
                "instructions": sheet.instructions,
            }
            yield answers.as_lines([to_json(about | answers.report(connection, edition))])
        elif file_format == "text":
            puzzle = puzzle_lines(connection, edition, config, language)
            yield answers.as_lines([*puzzle, "", "-" * 20, "", heading, solution, "", *sheet.answer_notes])
        else:
            from archive.export.sheets import leaves, printing

            notes = [solution, sheet.answer_caption if sheet.answer_picture else "", *sheet.answer_notes]
            front = printing.puzzle_leaf(title, when, "".join(theme_line(edition, language)), sheet, config)
            back = printing.Slip(title, heading, sheet.answer_picture, notes, config).leaf
            for leaf, name in ((front, f"{title}, {when}"), (back, f"{title}, {heading}")):
                if file_format == "pdf":
                    yield leaves.as_pdf([leaf], name, language.code)
                else:
                    yield leaves.as_svg(leaf, name, language.code)

    return Section(
        (edition, config, title), lambda: Files(names, zip(names, contents(), strict=True)), edition
    )


def puzzle_lines(connection: Connection, edition: Edition, config: Config, language: Language) -> list[str]:
    """Give the puzzle as text, with its rules and without its answers."""
    game = games.daily(edition.calendar.game)
    title = config.names_of(game.name, game.names_in(connection), language).title
    sheet = game.sheet(connection, edition, language)
    when = language.date(edition.when, "full")
    return [
        title,
        when,
        *theme_line(edition, language),
        "",
        *sheet.rows,
        "",
        *sheet.instructions,
        *sheet.list_lines(),
    ]


def theme_line(edition: Edition, language: Language) -> list[str]:
    """A day without a theme has none."""
    return [language.gettext("Theme: {title}", title=edition.day.theme)] if edition.day.theme else []


def unprintable_signs(day: Day) -> list[str]:
    """Give the signs of its clues and other texts that the sheets' font lacks."""
    text = json.dumps([day.puzzle, day.theme, day.content], ensure_ascii=False)
    if text.isascii():
        return []
    from archive.export.sheets.ink import unprintable

    return unprintable(text)

"""A *sheet* is one stored day for a printer, a newsletter or an app, whether the day has come or not.

A puzzle that has sheets has a module here, with `today`, `sheets`, `blocked_words` and `TO_PLAN`.
"""

from collections.abc import Iterator

from archive.config import Config
from archive.export.folder import Files, Section
from archive.export.sheets.sheet import Sheet
from archive.formatting import to_json
from archive.translation import Language

FORMATS = ("pdf", "svg", "json", "text")


def section(sheet: Sheet, file_format: str, config: Config, language: Language) -> Section:
    puzzle, day = sheet.day.puzzle, sheet.day.day
    title, publisher = config.game_titles.get(puzzle, sheet.game), config.title or ""
    when, answers = language.date(day, "full"), ", ".join(sheet.answers)
    heading = language.gettext("Answers for {day}", day=language.date(day, "long"))

    def as_json() -> Iterator[tuple[str, str]]:
        """Made only when it is written, as a board's solutions can fill megabytes."""
        about = {"puzzle": puzzle, "day": day, "title": title, "language": language.code}
        yield f"{day}.json", to_json({**about, "instructions": sheet.rules, **sheet.report()}) + "\n"

    def make() -> Files:
        if file_format == "json":
            return Files([f"{day}.json"], as_json())
        if file_format == "text":
            lines = [title, when, "", *sheet.rows, "", *sheet.rules, "", "-" * 20, ""]
            return Files.of(
                {f"{day}.txt": "\n".join([*lines, heading, answers, "", *sheet.answer_notes, ""])}
            )
        from archive.export.sheets.printing import Page

        notes = [answers, sheet.answer_caption if sheet.answer_picture else "", *sheet.answer_notes]
        pages = {
            f"{day}.{file_format}": Page(title, when, sheet.picture, sheet.rules, publisher),
            f"{day}-answers.{file_format}": Page(title, heading, sheet.answer_picture, notes, publisher),
        }
        draw = Page.pdf if file_format == "pdf" else Page.svg
        return Files(pages, ((name, draw(page, language.code)) for name, page in pages.items()))

    return Section((sheet, title, when, heading, publisher, language.code), make, sheet.day)

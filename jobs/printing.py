"""Write a day's puzzle page, and a book of puzzles."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from sqlalchemy import Connection

from archive import config, games
from archive.days import calendars, editions
from archive.days.values import Edition
from archive.db import Archive
from archive.errors import InputError, LimitError, MissingError
from archive.export.credits import credits_for
from archive.export.sheets import theme_line, unprintable_signs
from archive.export.sheets.book import Book, Chapter, Cover, TooSmallError
from archive.export.sheets.boxes import Boxed
from archive.export.sheets.leaves import Leaf, as_pdf
from archive.export.sheets.papers import FOR_A_BOOK, FOR_A_PAGE
from archive.export.sheets.puzzle_page import Foot, Masthead, puzzle_page
from archive.export.sheets.sheet import Sheet
from archive.games import DailyGame
from archive.gate import Audience, output_file
from archive.listings import Names
from archive.translation import Language
from jobs import export
from jobs.runtime import clock
from jobs.sheets import Printed, span

log = logging.getLogger(__name__)

MOST_PUZZLES = 2000
_LONGEST_TITLE = 100


@dataclass(frozen=True)
class Order:
    path: Path
    game_names: Sequence[str]
    """With none, it has the site's games."""
    paper: str
    overwrites_file: bool


class _Press:
    """It reads the days as the site's language and titles have them."""

    def __init__(self, connection: Connection, game_names: Sequence[str]) -> None:
        self.connection = connection
        self.look = config.read(connection)
        self.language = Language(self.look.language, self.look.translation)
        daily = [game.name for game in games.daily_games()]
        usual = [name for name in self.look.sections or daily if name in daily] or daily
        self.games = [games.daily(name) for name in dict.fromkeys(game_names or usual)]
        self.site_title = self.look.title or self.language.gettext("Puzzles")

    def today(self) -> date:
        return calendars.latest_today(self.connection, self.games, clock.now())

    def editions(self, game: DailyGame, first: date, last: date) -> list[Edition]:
        """A puzzle that has a flaw is left out with a warning."""
        found = []
        for edition in editions.for_readers(
            self.connection, calendars.of(self.connection, game), first, last
        ):
            if flaw := edition.mark.get("flaw"):
                log.warning("The %s of %s is left out, as it has a flaw: %s.", game.noun, edition.when, flaw)
            elif signs := unprintable_signs(edition.day):
                raise InputError(
                    f"The {game.noun} of {edition.when} cannot be printed, as the font lacks "
                    f"{' '.join(signs)}. Change that text, or choose other days or games."
                )
            else:
                found.append(edition)
        return found

    def names(self, game: DailyGame) -> Names:
        return self.look.names_of(game.name, game.names_in(self.connection), self.language)

    def sheet(self, edition: Edition) -> Sheet:
        return games.daily(edition.calendar.game).sheet(self.connection, edition, self.language)

    def theme(self, edition: Edition) -> str:
        return "".join(theme_line(edition, self.language))


def page(archive: Archive, order: Order, when: date | None, *, is_weekly: bool) -> Printed:
    _check_paper(order.paper, FOR_A_PAGE)
    with (
        output_file(order.path, Audience.PRIVATE, overwrites_file=order.overwrites_file) as draft,
        archive.reading() as connection,
    ):
        press = _Press(connection, order.game_names)
        when = when or press.today()
        found = {game: edition for game in press.games for edition in press.editions(game, when, when)}
        _tell_of_gaps(press, order, [game for game in press.games if game not in found], f"for {when}")
        export.tell_of_missing_blocklists(connection, editions.lists_of(found.values()))
        sheets = {game: press.sheet(edition) for game, edition in found.items()}
        puzzles = [
            Boxed(press.names(game).title, press.theme(found[game]), sheet, sheet.instructions)
            for game, sheet in sheets.items()
        ]
        masthead = Masthead(press.site_title, press.language.date(when, "full"), press.look.logo)
        foot = _foot(press, when - timedelta(7 if is_weekly else 1))
        leaf = puzzle_page(puzzles, masthead, foot, order.paper)
        if leaf is None:
            larger = (paper for paper in FOR_A_PAGE if puzzle_page(puzzles, masthead, foot, paper))
            remedy = next((f"They fit on {paper}." for paper in larger), "Print fewer games on a page.")
            raise LimitError(f"The puzzles of {when} do not fit on {order.paper}. {remedy}")
        _save(draft, [leaf], f"{masthead.title}, {masthead.date}", press)
    return Printed(str(order.path), 1, len(puzzles))


def book(
    archive: Archive, order: Order, first: date | None, day_count: int | None, title: str | None
) -> Printed:
    _check_paper(order.paper, FOR_A_BOOK)
    with (
        output_file(order.path, Audience.PRIVATE, overwrites_file=order.overwrites_file) as draft,
        archive.reading() as connection,
    ):
        press = _Press(connection, order.game_names)
        dates = span(first or (press.today() if day_count else None), day_count)
        found = {game: some for game in press.games if (some := press.editions(game, *dates))}
        _tell_of_gaps(press, order, [game for game in press.games if game not in found], "for those days")
        every = [edition for some in found.values() for edition in some]
        if len(every) > MOST_PUZZLES:
            raise LimitError(
                f"Those days have {len(every):,} puzzles, and a book holds {MOST_PUZZLES:,}. Take fewer days."
            )
        for game, some in found.items():
            if day_count and len(some) < day_count:
                log.warning("There is a %s for only %s of the %s days.", game.noun, len(some), day_count)
        export.tell_of_missing_blocklists(connection, editions.lists_of(every))
        chapters = [_chapter(press, game, some) for game, some in found.items()]
        cover = _cover(press, title, list(found), editions.lists_of(every))
        leaves = _bound(cover, chapters, order.paper, press.language)
        _save(draft, leaves, cover.title, press)
    return Printed(str(order.path), len(leaves), len(every))


def _foot(press: _Press, when: date) -> Foot | None:
    answers = [
        (press.names(game).title, press.sheet(edition))
        for game in press.games
        for edition in editions.for_readers(
            press.connection, calendars.of(press.connection, game), when, when
        )
        if not edition.mark.get("flaw")
    ]
    heading = press.language.gettext("Answers for {day}", day=press.language.date(when, "long"))
    return Foot(heading, answers) if answers else None


def _chapter(press: _Press, game: DailyGame, some: Sequence[Edition]) -> Chapter:
    names = press.names(game)
    puzzles = [(press.theme(edition), press.sheet(edition)) for edition in some]
    rules = list(dict.fromkeys(rule for _, sheet in puzzles for rule in sheet.rules)) or [names.description]
    captions = dict.fromkeys(sheet.answer_caption for _, sheet in puzzles if sheet.answer_caption)
    notes = [press.language.gettext("In the answers: {caption}", caption=caption) for caption in captions]
    return Chapter(names.title, [*rules, *notes], puzzles)


def _cover(press: _Press, title: str | None, shown: Sequence[DailyGame], word_lists: set[str]) -> Cover:
    credits = [
        f"{press.language.gettext(credit.text) if credit.is_ours else credit.text} {credit.address}".strip()
        for credit in credits_for(press.connection, word_lists)
    ]
    credits += [press.names(game).credit for game in shown]
    own_title = config.checked_text(title, _LONGEST_TITLE) if title else None
    publisher = (press.look.title or "") if own_title else ""
    return Cover(own_title or press.site_title, publisher, press.look.logo, list(filter(None, credits)))


def _bound(cover: Cover, chapters: Sequence[Chapter], paper: str, language: Language) -> list[Leaf]:
    try:
        return Book(paper, language).leaves(cover, chapters)
    except TooSmallError as error:
        for larger in (other for other in FOR_A_BOOK if other != paper):
            with suppress(TooSmallError):
                Book(larger, language).leaves(cover, chapters)
                raise LimitError(f"{error} It fits on {larger}.") from None
        raise LimitError(f"{error} Choose other days or games.") from None


def _check_paper(paper: str, choices: Sequence[str]) -> None:
    if paper not in choices:
        raise InputError(f"The paper is one of {', '.join(choices)}, and not {paper[:20]!r}.")


def _tell_of_gaps(press: _Press, order: Order, lacking: Sequence[DailyGame], when: str) -> None:
    if len(lacking) == len(press.games):
        raise MissingError(f"There is no puzzle {when}. To get some: puzzle-archive {lacking[0].name} plan")
    for game in lacking if order.game_names else ():
        log.warning("There is no %s %s.", game.noun, when)


def _save(draft: Path, leaves: Sequence[Leaf], title: str, press: _Press) -> None:
    content = as_pdf(leaves, title, press.language.code)
    draft.write_bytes(content)

"""The commands that every daily game has."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import islice
from textwrap import wrap
from typing import Any

import click
from sqlalchemy import Connection

from archive.days import calendars, editions
from archive.days.standing import standing_of
from archive.days.values import Edition, Review
from archive.export.answers import report
from archive.export.sheets import theme_line
from archive.formatting import some_of
from archive.games import DailyGame, Wish, shortened
from archive.translation import Language
from jobs.cli import options
from jobs.cli.command import Command, command, editor, reading
from jobs.cli.output import bold, emit, notice, table, wants_json
from jobs.cli.parts import own_options
from jobs.runtime import clock
from jobs.words.resolve import calendar_named

_WIDTH = 79
_MOST_FLAGGED_SHOWN = 8
_words = options.words("the calendar's, or at first the archive's default list")
_theme = options.together(
    [
        click.option("--theme", help="A theme that ships, such as christmas, a file of words, or none."),
        click.option("--theme-title", metavar="TITLE", help="Default: the theme's own, or the file's name."),
    ]
)


def day_commands(game: DailyGame) -> dict[str, Command]:
    made = [maker(game) for maker in (_plan, _days, _daily, _set, _veto, _remove)]
    return {str(one.name): one for one in made}


def review_lines(reviews: Sequence[Review]) -> Iterator[str]:
    has_themes = any(one.theme for one in reviews)
    rows = [
        {
            "day": f"{one.day} {one.day:%a}",
            "puzzle": shortened(one.puzzle) + ("*" if one.is_set_by_hand else ""),
            "level": one.level,
            **({"theme": one.theme or ""} if has_themes else {}),
            **one.cells(),
            "flagged": some_of(one.flagged_words, _MOST_FLAGGED_SHOWN),
        }
        for one in reviews
    ]
    if rows:
        yield from table(list(rows[0]), [list(row.values()) for row in rows])
    if any(one.is_set_by_hand for one in reviews):
        yield "* set by hand"


def _plan(game: DailyGame) -> Command:
    @command(example=f"{game.name} plan --days 30 --dry-run")
    @options.first_day
    @click.option("--days", "day_count", type=options.Count(1), default=7, show_default=True)
    @options.level()
    @_theme
    @options.dry_run
    @click.option("--seed", help="The same seed picks the same. Default: the archive's secret.")
    @_wish_options(game)
    @_words
    @own_options(game.name, "plan")
    @options.replace_list
    def plan(**choices: Any) -> None:
        """Give a puzzle to the days that have none, by default from today."""
        planned = editor(choices["dry_run"]).plan_days(game.name, **choices)
        emit(planned, review_lines(planned))

    return plan


def _days(game: DailyGame) -> Command:
    @command(example=f"{game.name} days --from 2027-01-01 --days 31")
    @options.first_day
    @click.option("--days", "day_count", type=click.IntRange(1, 100_000), help="Default: all.")
    @own_options(game.name, "days")
    def days(
        first: date | None, day_count: int | None, word_list: str | None = None, rules: str | None = None
    ) -> None:
        """List the stored days, each with its level and the words to look at."""
        with reading() as connection:
            found = editions.for_readers(
                connection, calendar_named(connection, game, word_list, rules), first or date.min
            )
            if found and day_count:
                end = (first or found[0].when) + timedelta(day_count)
                found = [edition for edition in found if edition.when < end]
            reviews = editions.reviews(connection, found)
        if not found:
            notice(f"No such day is stored. Plan some: puzzle-archive {game.name} plan")
        emit(reviews, review_lines(reviews))

    return days


def _daily(game: DailyGame) -> Command:
    @command(example=f"{game.name} daily --answers")
    @options.optional_day
    @options.with_answers
    @options.check
    def daily(day: date | None, with_answers: bool, checked: str | None) -> None:
        """Show one day's puzzle. Default: today's."""
        edition = edition_of(game, day)
        if checked is None:
            show(game, [edition], with_answers=with_answers)
        else:
            show_standing(edition, checked)

    return daily


def _set(game: DailyGame) -> Command:
    @command("set", example=f"{game.name} set 2027-02-14 {game.example}")
    @options.day
    @click.argument("puzzle", nargs=-1, required=True)
    @_words
    @own_options(game.name, "set")
    @options.replace_day
    def set_(puzzle: tuple[str, ...], **choices: Any) -> None:
        """Choose a day's puzzle by hand."""
        show(game, [editor().set_day(game.name, puzzle=" ".join(puzzle), **choices)])

    return set_


def _veto(game: DailyGame) -> Command:
    @command(example=f"{game.name} veto 2027-01-05 2027-01-09")
    @click.argument("vetoed", metavar="DATE...", type=options.DAY, nargs=-1, required=True)
    @options.level("the one that the day was picked under")
    @_theme
    @_words
    @own_options(game.name, "veto")
    @options.replace_day
    def veto(**choices: Any) -> None:
        """Pick other puzzles for these days. The old ones are never picked again."""
        show(game, editor().veto_days(game.name, **choices))

    return veto


def _remove(game: DailyGame) -> Command:
    @command(example=f"{game.name} remove 2027-01-05")
    @options.day
    @own_options(game.name, "remove")
    @options.replace_day
    def remove(**choices: Any) -> None:
        """Empty a day. Its puzzle is kept on record."""
        editor().remove_day(game.name, **choices)
        emit({"day": choices["day"]})

    return remove


def edition_of(game: DailyGame, day: date | None) -> Edition:
    with reading() as connection:
        calendar = calendars.of(connection, game)
        when = day or calendars.today(connection, calendar, clock.now())
        for edition in editions.for_readers(connection, calendar, when, when):
            return edition
        raise calendars.missing(connection, game, when)


def show(game: DailyGame, shown: Sequence[Edition], *, with_answers: bool = True) -> None:
    with reading() as connection:
        reports = [report(connection, edition) for edition in shown] if wants_json() else [None]
        lines = (line for edition in shown for line in ("", *_lines(connection, game, edition, with_answers)))
        emit(reports if len(shown) > 1 else reports[0], islice(lines, 1, None))


def show_standing(edition: Edition, word: str) -> None:
    with reading() as connection:
        found = standing_of(connection, edition, word, clock.now())
    emit(found, [str(found)])


def _lines(connection: Connection, game: DailyGame, edition: Edition, with_answers: bool) -> Iterator[str]:
    """A day as its sheet has it."""
    sheet, [review] = game.sheet(connection, edition, Language()), editions.reviews(connection, [edition])
    yield (bold(f"{edition.when} {edition.when:%a}") + f"   {game.label(edition.day.puzzle)}, {review.level}")
    yield from (*theme_line(edition, Language()), "", *sheet.rows)
    if sheet.instructions:
        yield from ("", *(line for text in sheet.instructions for line in wrap(text, _WIDTH)))
    yield from sheet.list_lines()
    if with_answers:
        yield from ("", *wrap(", ".join(sheet.answers), _WIDTH))
        if review.flagged_words:
            yield f"Flagged: {', '.join(review.flagged_words)}"


def _wish_options(game: DailyGame) -> options.Decorator:
    return options.together(map(_wish_option, game.wishes))


def _wish_option(wish: Wish) -> options.Decorator:
    flag = wish.flag or f"--{wish.name.replace('_', '-')}"
    kind = options.Count() if wish.kind is int else click.STRING
    return click.option(flag, wish.name, type=kind, multiple=wish.is_repeated, help=wish.meaning)

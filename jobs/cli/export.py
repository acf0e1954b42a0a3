"""The `export` commands."""

import shlex
from pathlib import Path
from typing import Any

import click

from archive.export.answers import SUFFIXES
from archive.export.sheets import FORMATS
from archive.export.sheets.papers import FOR_A_BOOK, FOR_A_PAGE
from archive.games import daily_games
from jobs.cli import options
from jobs.cli.command import Group, db
from jobs.cli.output import emit, notice
from jobs.cli.parts import games_options
from jobs.common_editor import CommonEditor

_take_over = click.option(
    "--take-over",
    "takes_over",
    is_flag=True,
    help="Replace an export of another archive or Bee list, or one with changes that this archive lacks.",
)
_GAMES = [game.name for game in daily_games()]
_puzzle = click.option("--puzzle", type=click.Choice(_GAMES), default=_GAMES[0], show_default=True)
_span = options.together(
    [
        click.option(
            "--from", "first", type=options.DAY, help="The first day. With --days alone, it is today."
        ),
        click.option(
            "--days", "day_count", type=options.Count(1), help="How many days. Default: all stored."
        ),
    ]
)
_games = click.option(
    "--games",
    "game_names",
    metavar="GAME,…",
    callback=lambda _context, _option, typed: (typed or "").replace(",", " ").split(),
    help="Default: the site's games.",
)


@click.group(cls=Group)
def export() -> None:
    """Write answer files, sheets, a page, a book or a static site.

    Each export names the days in its folder that it changes or removes.
    """


@export.command(example="export answers answers --format json")
@click.argument("folder", metavar="DIR", type=options.PATH)
@_puzzle
@click.option("--format", "file_format", type=click.Choice(list(SUFFIXES)), default="text", show_default=True)
@games_options("export answers")
@_take_over
@options.trust_clock
def answers(**wanted: Any) -> None:
    """Write a file for each Bee puzzle, or for each published day of another game."""
    exported = CommonEditor.existing(db()).export_answers(**wanted)
    emit(exported, [str(exported)])


@export.command(example="export site site")
@click.argument("folder", metavar="DIR", type=options.PATH)
@games_options("export site")
@_take_over
@options.trust_clock
def site(folder: Path, **wanted: Any) -> None:
    """Write a static site of all that the archive holds."""
    exported = CommonEditor.existing(db()).export_site(folder, **wanted)
    emit(exported, [str(exported)])
    notice(f"To look at it, run: python -m http.server --directory {shlex.quote(str(folder))}")


@export.command(example="export days print --from 2027-02-01 --days 7")
@click.argument("folder", metavar="DIR", type=options.PATH)
@_span
@_puzzle
@click.option("--format", "file_format", type=click.Choice(FORMATS), default="pdf", show_default=True)
@games_options("export days")
@_take_over
def days(**wanted: Any) -> None:
    """Write stored days, future ones too, for a printer, a newsletter or an app.

    Each day is DATE.EXT. With pdf and svg, its answers are in DATE-answers.EXT. DIR cannot be in a public
    folder, where readers would find the coming days.
    """
    exported = CommonEditor.existing(db()).export_days(**wanted)
    emit(exported, [str(exported)])


@export.command(example="export page monday.pdf --date 2027-02-01 --paper a3")
@click.argument("file", type=options.PATH)
@click.option("--date", "day", type=options.DAY, help="Default: today.")
@_games
@click.option("--paper", type=click.Choice(FOR_A_PAGE, case_sensitive=False), default="a4", show_default=True)
@click.option(
    "--weekly",
    "is_weekly",
    is_flag=True,
    help="Give the answers of the week before, and not of the day before.",
)
@options.replace_file
def page(**wanted: Any) -> None:
    """Write one PDF page with a day's puzzles, and the last page's answers at its foot."""
    printed = CommonEditor.existing(db()).export_page(**wanted)
    emit(printed, [str(printed)])


@export.command(example="export book book.pdf --days 50 --games crossword --paper a5")
@click.argument("file", type=options.PATH)
@_span
@_games
@click.option("--paper", type=click.Choice(FOR_A_BOOK, case_sensitive=False), default="a4", show_default=True)
@click.option("--title", help="Default: the site's name.")
@options.replace_file
def book(**wanted: Any) -> None:
    """Write a PDF book of numbered puzzles, with the answers at the back."""
    printed = CommonEditor.existing(db()).export_book(**wanted)
    emit(printed, [str(printed)])

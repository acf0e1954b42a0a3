"""The `sanalouhos` commands that fill and change days."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from archive.dates import days_from
from archive.formatting import plural
from archive.sanalouhos import queries as query
from jobs.cli import options
from jobs.cli.command import command, db, reading
from jobs.cli.output import emit, notice
from jobs.sanalouhos.cli import text
from jobs.sanalouhos.cli.host_options import host_options
from jobs.sanalouhos.sources import Host
from jobs.sanalouhos.today import helsinki_today

if TYPE_CHECKING:
    from jobs.sanalouhos.editor import SanalouhosEditor

_words = options.words("kotus")
_replace = options.replace(
    "replaces",
    "Replace a different stored board, which is kept on record, or a list of the same name as --words.",
)


@command(example="sanalouhos add 2024-05-11 saved.html")
@options.day
@click.argument("letters", metavar="LETTERS_OR_FILE", nargs=-1, required=True)
@_words
@_replace
def add(day: date, letters: tuple[str, ...], word_list: str | None, replaces: bool) -> None:
    """Store and solve a board from its letters, or from a saved HTML, JSON or text file."""
    board = _editor().add_sanalouhos(day, " ".join(letters), word_list, replaces=replaces)
    emit(text.board_summary(board), text.board_table([board]))


@command(example="sanalouhos fetch --since 2026-12-01")
@click.option("--date", "day", type=options.DAY, help="One day. Default: today in Helsinki.")
@click.option("--since", type=options.DAY, help="Every day from this one to today.")
@click.option("--source", type=click.Choice(["auto", "api", "browser"]), default="auto", show_default=True)
@host_options
@_words
@_replace
def fetch(
    day: date | None, since: date | None, source: str, host: Host, word_list: str | None, replaces: bool
) -> None:
    """Scrape, store and solve. Check the publisher's terms first."""
    if day and since:
        raise click.UsageError("Give --date or --since, not both.")
    today = helsinki_today()
    days = days_from(since, max(since, today)) if since else [day or today]
    boards = _editor().fetch_sanalouhos(days, host, source, word_list, replaces=replaces)
    emit(list(map(text.board_summary, boards)), text.board_table(boards))


@command(example="sanalouhos dump boards.csv")
@click.argument("file", type=options.PATH, required=False)
def dump(file: Path | None) -> None:
    """Write the boards as a small CSV file that can live in git. Default: standard output."""
    from jobs.sanalouhos import dump as board_file

    with reading() as connection:
        boards = query.boards(connection)
        on_record = query.ever_stored(connection)
    if file:
        board_file.save(boards, on_record, file)
        notice(f"Wrote {plural(len(boards), 'board')} to {file}.")
    emit(list(map(text.board_summary, boards)), [] if file else board_file.dump(boards).splitlines())


@command(example="sanalouhos load boards.csv")
@click.argument("file", type=options.PATH)
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read a date like 5/11/2024.")
@_words
@_replace
def load(file: Path, date_order: str | None, word_list: str | None, replaces: bool) -> None:
    """Store and solve the boards of a dump, also one that a spreadsheet has saved."""
    boards = _editor().load_sanalouhos(file, word_list, date_order, replaces=replaces)
    emit(list(map(text.board_summary, boards)), text.board_table(boards))


@command(example="sanalouhos move 2024-05-11 2024-05-12 --replace")
@options.day
@click.argument("new_day", metavar="NEW_DATE", type=options.DAY)
@options.replace("replaces_board", "Move a published board, or replace the one that NEW_DATE has.")
def move(day: date, new_day: date, replaces_board: bool) -> None:
    """Move a board to its right date. The old entry is kept on record."""
    board = _editor().move_sanalouhos(day, new_day, replaces_board=replaces_board)
    emit(text.board_summary(board), text.board_table([board]))


def _editor() -> "SanalouhosEditor":
    from jobs.sanalouhos.editor import SanalouhosEditor

    return SanalouhosEditor(db())

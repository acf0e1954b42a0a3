"""The `sanalouhos` commands that fill and change days."""

from datetime import date
from pathlib import Path

import click

from archive.dates import days_from
from archive.db import open_archive
from archive.export import sanalouhos as drawing
from archive.formatting import plural
from archive.query import sanalouhos as query
from jobs.cli import options
from jobs.cli import sanalouhos_text as text
from jobs.cli.host_options import host_options
from jobs.cli.output import emit, notice
from jobs.runtime import clock
from jobs.sanalouhos.sources import Host

_words = options.words("kotus")
_replace = click.option(
    "--replace",
    "replaces",
    is_flag=True,
    help="Replace a different stored board, which is kept on record, or a list of the same name as --words.",
)


@click.command(epilog="Example: puzzle-archive sanalouhos add 2024-05-11 saved.html")
@options.day
@click.argument("letters", metavar="LETTERS_OR_FILE", nargs=-1, required=True)
@_words
@_replace
@options.as_json
@click.pass_obj
def add(
    db: str | None, day: date, letters: tuple[str, ...], word_list: str | None, replaces: bool, as_json: bool
) -> None:
    """Store and solve a board from its letters, or from a saved HTML, JSON or text file."""
    board = options.editor(db).add_sanalouhos(day, " ".join(letters), word_list, replaces=replaces)
    emit(text.board_summary(board), text.board_table([board]), as_json)


@click.command(epilog="Example: puzzle-archive sanalouhos fetch --since 2026-12-01")
@click.option("--date", "day", type=options.DAY, help="One day. Default: today in Helsinki.")
@click.option("--since", type=options.DAY, help="Every day from this one to today.")
@click.option("--source", type=click.Choice(["auto", "api", "browser"]), default="auto", show_default=True)
@host_options
@_words
@_replace
@options.as_json
@click.pass_obj
def fetch(
    db: str | None,
    day: date | None,
    since: date | None,
    source: str,
    host: Host,
    word_list: str | None,
    replaces: bool,
    as_json: bool,
) -> None:
    """Scrape, store and solve. Check the publisher's terms first."""
    if day and since:
        raise click.UsageError("Give --date or --since, not both.")
    today = clock.helsinki_today()
    days = days_from(since, max(since, today)) if since else [day or today]
    boards = options.editor(db).fetch_sanalouhos(days, host, source, word_list, replaces=replaces)
    emit(list(map(text.board_summary, boards)), text.board_table(boards), as_json)


@click.command(epilog="Example: puzzle-archive sanalouhos dump boards.csv")
@click.argument("file", type=options.PATH, required=False)
@options.as_json
@click.pass_obj
def dump(db: str | None, file: Path | None, as_json: bool) -> None:
    """Write the boards as a small CSV file that can live in git. Default: standard output."""
    from jobs.sanalouhos import dump as board_file

    with open_archive(db).reading() as connection:
        boards, on_record = query.boards(connection), query.ever_stored(connection)
    if file:
        board_file.save(boards, on_record, file)
        notice(f"Wrote {plural(len(boards), 'board')} to {file}.")
    emit(list(map(text.board_summary, boards)), [] if file else board_file.dump(boards).splitlines(), as_json)


@click.command(epilog="Example: puzzle-archive sanalouhos load boards.csv")
@click.argument("file", type=options.PATH)
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read a date like 5/11/2024.")
@_words
@_replace
@options.as_json
@click.pass_obj
def load(
    db: str | None, file: Path, date_order: str | None, word_list: str | None, replaces: bool, as_json: bool
) -> None:
    """Store and solve the boards of a dump, also one that a spreadsheet has saved."""
    boards = options.editor(db).load_sanalouhos(file, word_list, date_order, replaces=replaces)
    emit(list(map(text.board_summary, boards)), text.board_table(boards), as_json)


@click.command(epilog="Example: puzzle-archive sanalouhos remove 2024-05-11")
@options.day
@options.as_json
@click.pass_obj
def remove(db: str | None, day: date, as_json: bool) -> None:
    """Remove a day's board. It is kept on record."""
    options.editor(db).remove_sanalouhos(day)
    emit({"day": day}, [], as_json)


@click.command(epilog="Example: puzzle-archive sanalouhos move 2024-05-11 2024-05-12")
@options.day
@click.argument("new_day", metavar="NEW_DATE", type=options.DAY)
@click.option("--replace", "replaces_board", is_flag=True, help="Replace the board that NEW_DATE has.")
@options.as_json
@click.pass_obj
def move(db: str | None, day: date, new_day: date, replaces_board: bool, as_json: bool) -> None:
    """Move a board to its right date. The old entry is kept on record."""
    board = options.editor(db).move_sanalouhos(day, new_day, replaces_board=replaces_board)
    emit(text.board_summary(board), text.board_table([board]), as_json)


@click.command(epilog="Example: puzzle-archive sanalouhos veto 2027-01-05")
@options.day
@options.level("the one that the day was made under")
@click.option("--replace", "replaces_board", is_flag=True, help="Change a day that has come.")
@options.as_json
@click.pass_obj
def veto(db: str | None, day: date, level: str | None, replaces_board: bool, as_json: bool) -> None:
    """Make another board for a made day. The old one is kept on record."""
    editor = options.editor(db)
    board = editor.veto_sanalouhos(day, level=level, replaces_board=replaces_board)
    with editor.archive.reading() as connection:
        solutions = query.solutions(connection, day, text.limit_for(None, as_json))
    emit(drawing.stored_report(board, solutions), text.stored_lines(board, solutions), as_json)

"""The `sanalouhos` commands that need an archive."""

from datetime import date
from pathlib import Path

import click

from archive.dates import days_from
from archive.db import open_archive
from archive.errors import MissingError
from archive.export import sanalouhos as drawing
from archive.formatting import plural
from archive.query import sanalouhos as query
from archive.query import sanalouhos_stats
from archive.query.words import letters_of
from archive.sanalouhos.board import board_alphabet
from archive.sanalouhos.hints import hints_for
from jobs.cli import options
from jobs.cli import sanalouhos_text as text
from jobs.cli.output import emit, notice
from jobs.cli.site_options import site_options
from jobs.runtime import clock
from jobs.sanalouhos.sources import Site

_words = options.words("kotus")
_replace = click.option(
    "--replace",
    "replaces",
    is_flag=True,
    help="Replace a different stored board, which is kept on record, or a list of the same name as --words.",
)
_day = click.argument("day", metavar="[DATE]", type=options.DAY, required=False)


@click.command()
@click.argument("day", metavar="DATE", type=options.DAY)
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


@click.command()
@click.option("--date", "day", type=options.DAY, help="One day. Default: today in Helsinki.")
@click.option("--since", type=options.DAY, help="Every day from this one to today.")
@click.option("--source", type=click.Choice(["auto", "api", "browser"]), default="auto", show_default=True)
@site_options
@_words
@_replace
@options.as_json
@click.pass_obj
def fetch(
    db: str | None,
    day: date | None,
    since: date | None,
    source: str,
    site: Site,
    word_list: str | None,
    replaces: bool,
    as_json: bool,
) -> None:
    """Scrape, store and solve. Check the publisher's terms first."""
    if day and since:
        raise click.UsageError("Give --date or --since, not both.")
    today = clock.helsinki_today()
    days = days_from(since, max(since, today)) if since else [day or today]
    boards = options.editor(db).fetch_sanalouhos(days, site, source, word_list, replaces=replaces)
    emit(list(map(text.board_summary, boards)), text.board_table(boards), as_json)


@click.command()
@_day
@text.solution_options
@options.as_json
@click.pass_obj
def show(db: str | None, day: date | None, limit: int | None, svg: Path | None, as_json: bool) -> None:
    """Show a stored board and its solutions. Default: the latest."""
    with open_archive(db).reading() as connection:
        board = query.board(connection, day, clock.helsinki_today())
        solutions = query.solutions(connection, board.day, text.limit_for(limit, as_json))
    text.save_picture(svg, board.letters, solutions)
    lines = [text.title(board), *text.solution_lines(board.letters, board.counts, solutions)]
    if board.counts and board.stored_solution_count != board.counts.solution_count:
        lines.append(f"\nThe archive holds the first {board.stored_solution_count:,} solutions.")
    emit(drawing.stored_report(board, solutions), lines, as_json)


@click.command()
@_day
@click.option(
    "--level",
    type=options.Count(1),
    help="How many hints: 1 the fewest words, 2 a start cell, 3 a length, 4 a word, and so on.",
)
@click.option("--word", help="Is this word in any solution?")
@click.option(
    "--placed", multiple=True, metavar="WORDS", help="With these words placed, how many ways are left?"
)
@options.as_json
@click.pass_obj
def hint(
    db: str | None,
    day: date | None,
    level: int | None,
    word: str | None,
    placed: tuple[str, ...],
    as_json: bool,
) -> None:
    """Reveal as little as you ask for. Default: the first hint for the latest board."""
    with open_archive(db).reading() as connection:
        board = query.board(connection, day, clock.helsinki_today())
        alphabet = board_alphabet(board.letters + letters_of(connection, board.word_list))
        words = [alphabet.parse(typed) for typed in " ".join(placed).replace(",", " ").split()]
        if board.counts is None:
            raise MissingError(
                f"The board of {board.day} is not solved yet. "
                f"Run: puzzle-archive sanalouhos add {board.day} {board.letters}"
            )
        left = query.ways_left(connection, board, words)
        word_counts = query.word_counts(connection, board.day)
    level = level or (0 if word or words else 1)
    hints = hints_for(left.shortest, words)[:level] if left.shortest else []
    result: dict[str, object] = {"day": board.day, "hints": hints}
    lines = [text.title(board), *([] if board.counts.solution_count else [drawing.summary(board.counts)])]
    if word:
        word = alphabet.parse(word)
        result |= {
            "word": word,
            "is_on_board": word in word_counts,
            "solution_count": word_counts.get(word, 0),
        }
        lines.append(text.verdict(word, word_counts.get(word)))
    if words:
        result |= {"placed": words, "ways_left": left.count}
        lines += [text.verdict(absent, None) for absent in words if absent not in word_counts]
        lines.append(f"{plural(left.count, 'way')} left with {', '.join(words)}.")
    emit(result, lines + [step.text for step in hints], as_json)


@click.command()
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


@click.command()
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


@click.command()
@click.argument("day", metavar="DATE", type=options.DAY)
@options.as_json
@click.pass_obj
def remove(db: str | None, day: date, as_json: bool) -> None:
    """Remove a day's board. It is kept on record."""
    options.editor(db).remove_sanalouhos(day)
    emit({"day": day}, [], as_json)


@click.command()
@click.argument("day", metavar="DATE", type=options.DAY)
@click.argument("new_day", metavar="NEW_DATE", type=options.DAY)
@click.option("--replace", "replaces_board", is_flag=True, help="Replace the board that NEW_DATE has.")
@options.as_json
@click.pass_obj
def move(db: str | None, day: date, new_day: date, replaces_board: bool, as_json: bool) -> None:
    """Move a board to its right date. The old entry is kept on record."""
    board = options.editor(db).move_sanalouhos(day, new_day, replaces_board=replaces_board)
    emit(text.board_summary(board), text.board_table([board]), as_json)


@click.command()
@options.as_json
@click.pass_obj
def stats(db: str | None, as_json: bool) -> None:
    """Show totals, the hardest and easiest days, and the commonest words."""
    with open_archive(db).reading() as connection:
        found = sanalouhos_stats.stats(connection)
    emit(found, text.stats_lines(found), as_json)

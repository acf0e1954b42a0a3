"""The `sanalouhos` commands that only read the archive."""

from datetime import date

import click

from archive.errors import MissingError
from archive.formatting import plural
from archive.gate import Audience
from archive.sanalouhos import drawing
from archive.sanalouhos import queries as query
from archive.sanalouhos import stats as sanalouhos_stats
from archive.sanalouhos.board import board_alphabet
from archive.sanalouhos.hints import hints_for
from archive.stored_words import letters_of
from jobs.cli import options
from jobs.cli.command import command, reading
from jobs.cli.output import emit
from jobs.runtime import clock
from jobs.sanalouhos.cli import text


@command(example="sanalouhos show --svg board.svg")
@options.optional_day
@text.solution_options
def show(day: date | None, limit: int | None, picture: text.Picture | None) -> None:
    """Show a stored board and its solutions. Default: the latest."""
    with reading() as connection:
        today = query.today(connection, clock.now())
        board = query.board(connection, day, today)
        solutions = query.solutions(connection, board.day, text.limit_for(limit))
    audience = Audience.PRIVATE if board.day > today else Audience.EITHER
    text.save_picture(picture, audience, board.letters, solutions)
    emit(drawing.stored_report(board, solutions), text.stored_lines(board, solutions))


@command(example="sanalouhos hint --level 2")
@options.optional_day
@click.option(
    "--level",
    type=options.Count(1),
    help="How many hints: 1 the fewest words, 2 a start cell, 3 a length, 4 a word, and so on.",
)
@click.option("--word", help="Is this word in any solution?")
@click.option(
    "--placed", multiple=True, metavar="WORDS", help="With these words placed, how many ways are left?"
)
def hint(day: date | None, level: int | None, word: str | None, placed: tuple[str, ...]) -> None:
    """Reveal as little as you ask for. Default: the first hint for the latest board."""
    with reading() as connection:
        board = query.board(connection, day, query.today(connection, clock.now()))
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
    emit(result, lines + [step.text for step in hints])


@command(example="sanalouhos stats")
def stats() -> None:
    """Show totals, the hardest and easiest days, and the commonest words."""
    with reading() as connection:
        found = sanalouhos_stats.stats(connection)
    emit(found, text.stats_lines(found))

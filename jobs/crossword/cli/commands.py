"""The `crossword` commands."""

from dataclasses import replace
from datetime import date

import click

from archive.crossword.daily import crossword_of, titled
from archive.crossword.game import GAME
from archive.gate import Audience
from jobs.cli import options
from jobs.cli.days import edition_of, show, show_standing
from jobs.cli.game_group import GameGroup
from jobs.cli.output import wants_json
from jobs.grids.cli.files import Output, output_options


@click.group(cls=GameGroup)
def crossword() -> None:
    """Plan and edit the daily crossword."""


@crossword.command(example="crossword daily 2027-01-05 --out tuesday.xd")
@options.optional_day
@options.with_answers
@options.check
@output_options
def daily(day: date | None, with_answers: bool, checked: str | None, output: Output) -> None:
    """Show one day's crossword, or write it as a file with its answers. Default: today's."""
    output.check_room(1)
    output = replace(output, audience=Audience.PRIVATE)
    edition = edition_of(GAME, day)
    if checked is not None:
        show_standing(edition, checked)
        return
    output_is_a_file = not output.is_plain_text
    if output_is_a_file:
        output.write([titled(crossword_of(edition.day), edition.when)], str(edition.when), is_a_folder=False)
    if wants_json() or not output_is_a_file:
        show(GAME, [edition], with_answers=with_answers)

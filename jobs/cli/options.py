"""Options and argument types that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from archive.dates import parse_day
from archive.errors import InputError
from archive.levels import LEVELS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class Parsed(click.ParamType[object]):
    """A type made from one of our parsers, whose complaint becomes a usage error."""

    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name = name
        self._parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except InputError as error:
            self.fail(str(error), param, ctx)


class Count(click.IntRange):
    """A whole number that fits a database's integer."""

    name = "integer"

    def __init__(self, least: int = 0) -> None:
        super().__init__(least, 1_000_000_000)


def replace(name: str, help_text: str) -> Decorator:
    """What `--replace` allows differs by command, and so does the name that it is passed under."""
    return click.option("--replace", name, is_flag=True, help=help_text)


DAY = Parsed("date", parse_day)
PATH = click.Path(path_type=Path, readable=False)

replace_list = replace("replaces_list", "Replace a stored list of the same name from another source.")
replace_day = replace("replaces_day", "Change a day that has come.")
replace_file = replace("overwrites_file", "Replace the file if it exists.")
trust_clock = click.option(
    "--trust-clock", "trusts_clock", is_flag=True, help="Go on although the clock has leapt, or gone back."
)
dry_run = click.option("--dry-run", is_flag=True, help="Say what would happen, and write nothing.")
first_day = click.option("--from", "first", type=DAY, help="The first day.")
day = click.argument("day", metavar="DATE", type=DAY)
optional_day = click.argument("day", metavar="[DATE]", type=DAY, required=False)
check = click.option(
    "--check", "checked", metavar="WORD", help="Instead, say what the day makes of this word."
)
with_answers = click.option("--answers", "with_answers", is_flag=True, help="Show the answers too.")


def words(default: str = "the archive's default list") -> Decorator:
    help_text = f"A stored list, english, scowl, enable1, kotus or a file. Default: {default}."
    return click.option("--words", "word_list", metavar="LIST", help=help_text)


def level(default: str = "the level setting, else weekly") -> Decorator:
    return click.option("--level", type=click.Choice(LEVELS), help=f"How hard. Default: {default}.")


def was_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT


def together(decorators: Iterable[Decorator]) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(list(decorators)):
            function = decorator(function)
        return function

    return decorate

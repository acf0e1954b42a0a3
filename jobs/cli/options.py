"""Options and argument types that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from archive.bee import RULES, SIZES, STANDARD_SIZE
from archive.bee.picking import Filter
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
dry_run = click.option("--dry-run", is_flag=True, help="Say what would happen, and write nothing.")
first_day = click.option("--from", "first", type=DAY, help="The first day.")
day = click.argument("day", metavar="DATE", type=DAY)
optional_day = click.argument("day", metavar="[DATE]", type=DAY, required=False)
with_answers = click.option("--answers", "with_answers", is_flag=True, help="Show the answers too.")
bee_rules = click.option("--rules", type=click.Choice(list(RULES)), default="online", show_default=True)
bee_rule_sets = click.option(
    "--rules",
    type=click.Choice(list(RULES)),
    multiple=True,
    default=["online"],
    show_default=True,
    help="May be repeated.",
)
bee_size = click.option(
    "--size",
    type=click.IntRange(SIZES[0], SIZES[-1]),
    default=STANDARD_SIZE,
    show_default=True,
    help="Letters in a puzzle.",
)


def words(default: str = "the archive's default list") -> Decorator:
    help_text = f"A stored list, scowl, enable1, kotus or a file. Default: {default}."
    return click.option("--words", "word_list", metavar="LIST", help=help_text)


def level(default: str = "the level setting, else weekly") -> Decorator:
    return click.option("--level", type=click.Choice(LEVELS), help=f"How hard. Default: {default}.")


def bee_choice(command: Callable[..., Any]) -> Callable[..., Any]:
    """The three options that choose a set of Bee puzzles."""
    return words()(bee_rules(bee_size(command)))


def bee_series(command: Callable[..., Any]) -> Callable[..., Any]:
    return words()(bee_rules(command))


def bee_filters(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --seed and the four bounds, and pass these to the command as one `bounds`, if any is given."""

    @click.option("--seed", help="The same seed picks the same.")
    @click.option("--min-answers", type=Count())
    @click.option("--max-answers", type=Count())
    @click.option("--min-points", type=Count())
    @click.option("--max-points", type=Count())
    @wraps(command)
    def with_bounds(*arguments: Any, **options: Any) -> Any:
        given = {
            name: options.pop(name) for name in ("min_answers", "max_answers", "min_points", "max_points")
        }
        has_any = any(bound is not None for bound in given.values())
        return command(*arguments, bounds=Filter(**given) if has_any else None, **options)

    return with_bounds


def was_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT

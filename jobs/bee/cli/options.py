"""The Bee's commands share these options."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from archive.bee import RULES, SIZES, STANDARD_SIZE
from archive.bee.picking import Filter
from jobs.cli.options import Count, words

rules = click.option("--rules", type=click.Choice(list(RULES)), default="online", show_default=True)
rule_sets = click.option(
    "--rules",
    type=click.Choice(list(RULES)),
    multiple=True,
    default=["online"],
    show_default=True,
    help="May be repeated.",
)
size = click.option(
    "--size",
    type=click.IntRange(SIZES[0], SIZES[-1]),
    default=STANDARD_SIZE,
    show_default=True,
    help="Letters in a puzzle.",
)


def rules_or(default: str) -> Callable[..., Any]:
    return click.option("--rules", type=click.Choice(list(RULES)), help=f"The Bee's. Default: {default}.")


def build_choice(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the three options that choose a set of stored puzzles."""
    return words()(rules(size(command)))


def filters(command: Callable[..., Any]) -> Callable[..., Any]:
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

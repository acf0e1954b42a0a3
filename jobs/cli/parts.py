"""A game may add options and commands to those that all games share. It does so in its module `cli.parts`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from jobs.cli.options import Decorator, together
from jobs.own_modules import own_module, own_modules


class Built(NamedTuple):
    """`build` prints this of what a game has stored."""

    result: Mapping[str, object]
    lines: Sequence[str]
    to_try: Sequence[str] = ()


class Parts(NamedTuple):
    options: Mapping[str, Sequence[Decorator]] = {}
    """These go by the name of a shared command, such as `export site`, or of one for its own days."""
    commands: Mapping[str, Mapping[str, str]] = {}
    """These go by a shared group and then by their own name, each with its module."""
    build: Callable[[Mapping[str, Any]], Built] | None = None
    """It takes the options of `build`."""


def all_parts() -> list[Parts]:
    return [module.PARTS for module in own_modules("cli.parts")]


def games_options(command: str) -> Decorator:
    return together(option for parts in all_parts() for option in parts.options.get(command, ()))


def own_options(game: str, command: str) -> Decorator:
    module = own_module(game, "cli.parts")
    return together(module.PARTS.options.get(command, ()) if module else ())


def games_commands(group: str) -> dict[str, str]:
    return {name: module for parts in all_parts() for name, module in parts.commands.get(group, {}).items()}

"""What every command has: the archive of `--db`, a `--json` option, and an example in its help."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from jobs.common_editor import CommonEditor

json_option = click.option(
    "--json",
    is_flag=True,
    expose_value=False,
    callback=lambda ctx, _, value: ctx.meta.update(as_json=value),
    help="Print the result as JSON.",
)


class Command(click.Command):
    def __init__(self, name: str, example: str, **settings: Any) -> None:
        super().__init__(name, epilog=f"\b\nExample: puzzle-archive {example}", **settings)
        json_option(self)


class Group(click.Group):
    """`modules` says where its other commands are. Each is imported only to be run."""

    command_class = Command

    def __init__(self, *, modules: Mapping[str, str] | None = None, **settings: Any) -> None:
        super().__init__(**settings)
        self._modules = modules or {}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, *self._modules])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return self.commands.get(cmd_name)
        found = vars(import_module(self._modules[cmd_name])).values()
        return next(one for one in found if isinstance(one, click.Command) and one.name == cmd_name)


def command(name: str | None = None, **settings: Any) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, Command, **settings)


def db() -> str | None:
    typed: str | None = click.get_current_context().obj
    return typed


def reading() -> AbstractContextManager["Connection"]:
    from archive.db import open_archive

    return open_archive(db()).reading()


def editor(dry_run: bool = False) -> "CommonEditor":
    from jobs.common_editor import CommonEditor

    return CommonEditor.unopened(db()) if dry_run else CommonEditor(db())

"""A daily game's group also has the commands for days, unless it has its own of the same name."""

from collections.abc import Mapping

import click

from archive import games
from jobs.cli.command import Group


class GameGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*super().list_commands(ctx), *self._day_commands()})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return super().get_command(ctx, cmd_name) or self._day_commands().get(cmd_name)

    def _day_commands(self) -> Mapping[str, click.Command]:
        from jobs.cli.days import day_commands

        game = games.load(str(self.name))
        return day_commands(game) if isinstance(game, games.DailyGame) else {}

"""The `config` commands."""

import textwrap

import click

from archive import config as stored
from jobs.cli.command import Group, editor, json_option, reading
from jobs.cli.output import emit, notice, table


@click.group(cls=Group, invoke_without_command=True, epilog="Example: puzzle-archive config --json")
@json_option
@click.pass_context
def config(ctx: click.Context) -> None:
    """Show every setting, with its value and meaning.

    Settings are stored in the archive, so the scheduler and every export follow them.
    """
    if not ctx.invoked_subcommand:
        _show()


@config.command(
    "set",
    example="config set site.language fi",
    context_settings={"ignore_unknown_options": True},  # a title may start with a dash
)
@click.argument("key", type=click.Choice(list(stored.SETTINGS)), metavar="KEY")
@click.argument("value")
def set_value(key: str, value: str) -> None:
    """Store a setting. For a FILE, its content is stored: set it again when the file changes."""
    editor().set_config(key, value)
    _show(key)


@config.command(example="config unset site.logo")
@click.argument("key", type=click.Choice(list(stored.SETTINGS)), metavar="KEY")
def unset(key: str) -> None:
    """Give a setting its default again."""
    editor().unset_config(key)
    _show(key)


def _show(only: str | None = None) -> None:
    with reading() as connection:
        values = stored.values(connection)
        in_use = stored.read(connection)
    rows = [
        (key, _brief(key, value), stored.SETTINGS[key].meaning)
        for key, value in values.items()
        if only in (None, key)
    ]
    emit(values, table(["setting", "value", "meaning"], rows))
    if (translation := values["site.translation"]) and not in_use.translation:
        notice(
            f"The translation is not in use, as the site's language is {in_use.language}. To use it, run: "
            f"puzzle-archive config set site.language {stored.language_of(translation)}"
        )


def _brief(key: str, value: str | None) -> str:
    if value and stored.SETTINGS[key].load:
        return "(a stored file)"
    return textwrap.shorten(value, 40, placeholder="…") if value and key == "site.about" else value or "-"

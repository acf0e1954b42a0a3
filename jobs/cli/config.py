"""The `config` commands."""

import textwrap

import click

from archive import config as stored
from archive.db import open_archive
from jobs.cli import options
from jobs.cli.output import emit, notice, table


@click.group(invoke_without_command=True, epilog="Example: puzzle-archive config --json")
@options.as_json
@click.pass_context
def config(ctx: click.Context, as_json: bool) -> None:
    """Show every setting, with its value and meaning.

    Settings are stored in the archive, so the scheduler and every export follow them.
    """
    if not ctx.invoked_subcommand:
        _show(ctx.obj, as_json)


@config.command(
    "set",
    epilog="Example: puzzle-archive config set site.language fi",
    context_settings={"ignore_unknown_options": True},  # a title may start with a dash
)
@click.argument("key", type=click.Choice(list(stored.SETTINGS)), metavar="KEY")
@click.argument("value")
@options.as_json
@click.pass_obj
def set_value(db: str | None, key: str, value: str, as_json: bool) -> None:
    """Store a setting. For a FILE, its content is stored: set it again when the file changes."""
    options.editor(db).set_config(key, value)
    _show(db, as_json, key)


@config.command(epilog="Example: puzzle-archive config unset site.logo")
@click.argument("key", type=click.Choice(list(stored.SETTINGS)), metavar="KEY")
@options.as_json
@click.pass_obj
def unset(db: str | None, key: str, as_json: bool) -> None:
    """Give a setting its default again."""
    options.editor(db).unset_config(key)
    _show(db, as_json, key)


def _show(db: str | None, as_json: bool, only: str | None = None) -> None:
    with open_archive(db).reading() as connection:
        values, in_use = stored.values(connection), stored.read(connection)
    rows = [
        (key, _brief(key, value), stored.SETTINGS[key].meaning)
        for key, value in values.items()
        if only in (None, key)
    ]
    emit(values, table(["setting", "value", "meaning"], rows), as_json)
    if (translation := values["site.translation"]) and not in_use.translation:
        notice(
            f"The translation is not in use, as the site's language is {in_use.language}. To use it, run: "
            f"puzzle-archive config set site.language {stored.language_of(translation)}"
        )


def _brief(key: str, value: str | None) -> str:
    if value and stored.SETTINGS[key].load:
        return "(a stored file)"
    return textwrap.shorten(value, 40, placeholder="…") if value and key == "site.about" else value or "-"

"""The `words` commands that change a stored list, and so may change days."""

from collections.abc import Iterator
from typing import Any

import click

from archive.formatting import plural
from archive.words.edits import Change
from jobs.cli import options
from jobs.cli.command import command, editor
from jobs.cli.output import emit
from jobs.cli.parts import games_options

_MOST_WORDS_SHOWN = 40

include = click.option("--include", type=options.PATH, multiple=True, metavar="FILE", help="Words to add.")
exclude = click.option("--exclude", type=options.PATH, multiple=True, metavar="FILE", help="Words to drop.")
family_safe = click.option(
    "--family-safe", is_flag=True, help="Drop slurs and obscenities, in English or Finnish."
)


@command(example="words edit english --drop gimp --inflections")
@click.argument("name")
@click.option("--add", multiple=True, metavar="WORD")
@click.option("--drop", multiple=True, metavar="WORD")
@include
@exclude
@click.option("--inflections", is_flag=True, help="Also drop the plurals and verb forms of what this drops.")
@family_safe
@click.option("--heading/--no-heading", default=None, help="Whether a file's first row is a heading.")
@click.option(
    "--since", type=options.DAY, help="Also give the added words to the published days from this one."
)
@options.dry_run
def edit(name: str, **choices: Any) -> None:
    """Change a stored list, on top of all earlier edits. Each option may be repeated."""
    if not any(choices[option] for option in ("add", "drop", "include", "exclude", "family_safe")):
        raise click.UsageError("Say what to change: --add, --drop, --include, --exclude or --family-safe.")
    change = editor(choices["dry_run"]).edit_words(name, **choices)
    emit(change, change_lines(change, shows_words=not choices["family_safe"]))


@command(example="words default learned")
@click.argument("name")
@games_options("words default")
def default(name: str, **choices: Any) -> None:
    """Choose the list that a new calendar begins with, and that the Bee goes on with."""
    editor().set_default_words(name, **choices)
    emit({"name": name})


@command(example="words remove old")
@click.argument("name")
def remove(name: str) -> None:
    """Remove a list that no calendar needs, with its stored puzzles. All days stay."""
    editor().remove_words(name)
    emit({"name": name})


def change_lines(change: Change, *, shows_words: bool = True) -> Iterator[str]:
    for verb, changed in (("Added", change.added), ("Dropped", change.dropped)):
        is_shown = shows_words and len(changed) <= _MOST_WORDS_SHOWN
        if changed:
            yield f"{verb} {plural(len(changed), 'word')}" + (f": {', '.join(changed)}." if is_shown else ".")
    has_changed = change.added or change.dropped
    yield f"{change.name} {'now' if has_changed else 'still'} has {plural(change.word_count, 'word')}."

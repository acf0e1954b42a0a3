"""The `words` commands."""

from collections.abc import Iterator
from datetime import date
from typing import Any

import click

from archive.db import open_archive
from archive.formatting import plural
from archive.query import words as query
from archive.words import Alphabet
from archive.words.edits import Change
from jobs.cli import options
from jobs.cli.output import emit, notice, table

_MOST_WORDS_SHOWN = 40

_include = click.option("--include", type=options.PATH, multiple=True, metavar="FILE", help="Words to add.")
_exclude = click.option("--exclude", type=options.PATH, multiple=True, metavar="FILE", help="Words to drop.")
_family_safe = click.option("--family-safe", is_flag=True, help="Drop English slurs and obscenities.")


@click.group()
def words() -> None:
    """Add, edit, learn and remove word lists."""


@words.command()
@click.argument("source")
@click.option("--name", help="What to call it. Default: the file's stem.")
@click.option(
    "--alphabet",
    type=options.Parsed("alphabet", Alphabet.named),
    metavar="LANGUAGE|LETTERS",
    help="Entries with other letters are skipped. Default: en, but fi for kotus.",
)
@click.option("--fold-accents", is_flag=True, help="Read café as cafe instead of skipping it.")
@click.option(
    "--column", default="", metavar="NAME", help="The heading or number of a table's column of words."
)
@_include
@_exclude
@_family_safe
@click.option("--credit", metavar="TEXT", help="What the site's credits page shows.")
@options.replace_list
@options.as_json
@click.pass_obj
def add(db: str | None, /, source: str, as_json: bool, **choices: Any) -> None:
    """Store a word list: scowl, enable1, kotus or a file."""
    word_list = options.editor(db).add_words(source, **choices)
    result = {"name": word_list.name, "word_count": len(word_list.words), "skipped": word_list.skipped}
    emit(result, [f"{word_list.name} has {plural(len(word_list.words), 'word')}."], as_json)


@words.command()
@click.argument("name")
@click.option("--add", multiple=True, metavar="WORD")
@click.option("--drop", multiple=True, metavar="WORD")
@_include
@_exclude
@click.option("--inflections", is_flag=True, help="Also drop the plurals and verb forms of what this drops.")
@_family_safe
@options.as_json
@click.pass_obj
def edit(db: str | None, /, name: str, as_json: bool, **choices: Any) -> None:
    """Change a stored list, on top of all earlier edits. Each option may be repeated."""
    if not any(value for option, value in choices.items() if option != "inflections"):
        raise click.UsageError("Say what to change: --add, --drop, --include, --exclude or --family-safe.")
    change = options.editor(db).edit_words(name, **choices)
    emit(change, _change_lines(change, shows_words=not choices["family_safe"]), as_json)


@words.command()
@click.argument("name")
@click.option(
    "--from", "base", metavar="LIST", help="The list to correct. Default: as last time, else scowl."
)
@click.option("--until", type=options.DAY, help="The last day to learn from.")
@options.replace_list
@options.as_json
@click.pass_obj
def learn(
    db: str | None, name: str, base: str | None, until: date | None, replaces_list: bool, as_json: bool
) -> None:
    """Store a list that the imported real Bee days have corrected."""
    change = options.editor(db).learn_words(name, base, until, replaces_list=replaces_list)
    emit(change, _change_lines(change), as_json)


@words.command()
@click.argument("name")
@options.as_json
@click.pass_obj
def show(db: str | None, name: str, as_json: bool) -> None:
    """Print a stored list's words."""
    with open_archive(db).reading() as connection:
        found = query.load(connection, query.require(connection, name)).words
    emit(found, found, as_json)


@words.command("list")
@options.as_json
@click.pass_obj
def list_(db: str | None, as_json: bool) -> None:
    """Show the stored lists."""
    with open_archive(db).reading() as connection:
        found, default_name = query.stored_lists(connection), query.default_name(connection)
    if not found:
        notice("The archive has no word lists. Add one: puzzle-archive words add scowl")
    result = [
        {
            "name": stored.name,
            "word_count": stored.word_count,
            "alphabet": stored.recipe.alphabet.letters,
            "is_default": stored.name == default_name,
            "source": stored.source,
            "source_digest": stored.source_digest,
            "skipped": stored.skipped,
            "is_family_safe": stored.recipe.is_family_safe,
            "credit": stored.recipe.credit,
        }
        for stored in found
    ]
    rows = [
        (s.name, s.word_count, s.recipe.alphabet, "yes" if s.name == default_name else "", s.source)
        for s in found
    ]
    emit(result, table(["name", "words", "alphabet", "default", "source"], rows), as_json)


@words.command()
@click.argument("name")
@click.option("--keep-days", is_flag=True, help="Carry on the old default list's series of days.")
@click.option("--replace", "replaces_day", is_flag=True, help="Let those replace its own published days.")
@options.as_json
@click.pass_obj
def default(db: str | None, name: str, keep_days: bool, replaces_day: bool, as_json: bool) -> None:
    """Choose the list that the Bee uses without --words."""
    options.editor(db).set_default_words(name, keeps_days=keep_days, replaces_day=replaces_day)
    emit({"name": name}, [], as_json)


@words.command()
@click.argument("name")
@options.as_json
@click.pass_obj
def remove(db: str | None, name: str, as_json: bool) -> None:
    """Remove a list, with its Bee puzzles and Boggle boards. Sanalouhos boards stay."""
    options.editor(db).remove_words(name)
    emit({"name": name}, [], as_json)


def _change_lines(change: Change, *, shows_words: bool = True) -> Iterator[str]:
    yield f"{change.name} has {plural(change.word_count, 'word')}."
    for verb, changed in (("Added", change.added), ("Dropped", change.dropped)):
        is_shown = shows_words and 0 < len(changed) <= _MOST_WORDS_SHOWN
        yield f"{verb} {plural(len(changed), 'word')}" + (f": {', '.join(changed)}" if is_shown else ".")

"""The `words` commands."""

from pathlib import Path

import click

from archive.db import open_archive, open_for_writing
from archive.formatting import plural
from archive.query import words as query
from archive.words import Alphabet
from jobs import lists
from jobs.cli import options
from jobs.cli.output import emit, notice, table


@click.group()
def words() -> None:
    """Add, list and remove word lists."""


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
@click.option("--include", type=options.PATH, multiple=True, metavar="FILE", help="Words to add.")
@click.option("--exclude", type=options.PATH, multiple=True, metavar="FILE", help="Words to drop.")
@options.replace_list
@options.as_json
@click.pass_obj
def add(
    db: str | None,
    source: str,
    name: str | None,
    alphabet: Alphabet | None,
    fold_accents: bool,
    column: str,
    include: tuple[Path, ...],
    exclude: tuple[Path, ...],
    replaces_list: bool,
    as_json: bool,
) -> None:
    """Store a word list: scowl, enable1, kotus or a file."""
    with lists.following(open_for_writing(db)) as archive:
        word_list = lists.add(
            archive,
            source,
            name=name,
            alphabet=alphabet,
            fold_accents=fold_accents,
            column=column,
            include=include,
            exclude=exclude,
            replaces_list=replaces_list,
        )
    result = {"name": word_list.name, "word_count": len(word_list.words), "skipped": word_list.skipped}
    emit(result, [f"{word_list.name} has {plural(len(word_list.words), 'word')}."], as_json)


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
@options.as_json
@click.pass_obj
def default(db: str | None, name: str, as_json: bool) -> None:
    """Choose the list that the Bee uses without --words."""
    lists.set_default(open_for_writing(db), name)
    emit({"name": name}, [], as_json)


@words.command()
@click.argument("name")
@options.as_json
@click.pass_obj
def remove(db: str | None, name: str, as_json: bool) -> None:
    """Remove a list, with its Bee puzzles and Boggle boards. Sanalouhos boards stay."""
    lists.remove(open_for_writing(db), name)
    emit({"name": name}, [], as_json)

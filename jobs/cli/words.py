"""The `words` commands."""

from typing import Any

import click

from archive import stored_words
from archive.formatting import plural
from archive.words import Alphabet
from jobs.cli import options, word_changes
from jobs.cli.command import Group, editor, reading
from jobs.cli.output import emit, notice, table
from jobs.cli.parts import games_commands

_CHANGES = dict.fromkeys(("default", "edit", "remove"), word_changes.__name__)


@click.group(cls=Group, modules=_CHANGES | games_commands("words"))
def words() -> None:
    """Add, edit, learn and remove word lists."""


@words.command(example="words add paraules.txt --alphabet ca --fold game")
@click.argument("source")
@click.option("--name", help="What to call it. Default: the file's stem.")
@click.option(
    "--alphabet",
    type=options.Parsed("alphabet", Alphabet.named),
    metavar="LANGUAGE|LETTERS",
    help="Entries with other letters are skipped. Default: en, but fi for kotus.",
)
@click.option("--fold-accents", is_flag=True, help="Read café as cafe. The alphabet's own letters stay.")
@click.option(
    "--fold",
    multiple=True,
    metavar="game|FROM=TO",
    help="Spell words as the language's word games do, or make a replacement such as ß=ss.",
)
@click.option(
    "--min-score", type=int, metavar="N", help="Keep the entries of a WORD;SCORE list that score N or more."
)
@click.option(
    "--heading/--no-heading", default=None, help="Whether the first row is a heading. Default: a guess."
)
@click.option(
    "--column", default="", metavar="NAME", help="The heading or number of a table's column of words."
)
@word_changes.include
@word_changes.exclude
@word_changes.family_safe
@click.option("--credit", metavar="TEXT", help="What the site's credits page shows.")
@options.replace_list
def add(source: str, **choices: Any) -> None:
    """Store a word list: english, scowl, enable1, kotus or a file."""
    word_list = editor().add_words(source, **choices)
    result = {"name": word_list.name, "word_count": len(word_list.words), "skipped": word_list.skipped}
    emit(result, [f"{word_list.name} has {plural(len(word_list.words), 'word')}."])


@words.command(example="words show english > words.txt")
@click.argument("name")
def show(name: str) -> None:
    """Print a stored list's words."""
    with reading() as connection:
        found = stored_words.load(connection, stored_words.require(connection, name)).words
    emit(found, found)


@words.command("list", example="words list --json")
def list_() -> None:
    """Show the stored lists."""
    with reading() as connection:
        found = stored_words.stored_lists(connection)
        default_name = stored_words.default_name(connection)
    if not found:
        notice("The archive has no word lists. Add one: puzzle-archive words add english")
    result = [
        {
            "name": stored.name,
            "word_count": stored.word_count,
            "alphabet": stored.recipe.alphabet.letters,
            "language": stored.recipe.language or None,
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
    emit(result, table(["name", "words", "alphabet", "default", "source"], rows))

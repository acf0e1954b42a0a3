"""The one place where a word list changes, and from which the change reaches every puzzle.

Its Bee puzzles change in the same transaction. Boggle and Sanalouhos boards are solved again afterwards, by
`following`, which finds them by their list's digest and so also mends what a killed run left.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from archive.db import Archive, models, settings
from archive.errors import ArchiveError
from archive.query import bee as bee_query
from archive.query import words as query
from archive.words import Alphabet, Recipe, WordList
from jobs import boggle
from jobs.bee import build
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.sanalouhos import solve
from jobs.words import store
from jobs.words.resolve import Choice, Source, resolve, usual_alphabet

JOB = "words"


@contextmanager
def following(archive: Archive) -> Iterator[Archive]:
    """Around work that may change a list. Afterwards the boards follow it, even if the work failed."""
    try:
        yield archive
    except Exception:
        with suppress(ArchiveError):  # the first error is the one to tell
            follow(archive)
        raise
    follow(archive)


def supply(archive: Archive, choice: Choice) -> store.Supply:
    def stored_name(run: Run) -> str:
        with archive.reading() as connection:
            found = resolve(connection, choice)
        if isinstance(found, Source):
            _save(archive, run, found.read(), replaces_list=choice.replaces_list)
        return found.name

    return stored_name


def add(
    archive: Archive,
    typed: str,
    *,
    name: str | None = None,
    alphabet: Alphabet | None = None,
    fold_accents: bool = False,
    include: Iterable[Path] = (),
    exclude: Iterable[Path] = (),
    column: str = "",
    replaces_list: bool = False,
) -> WordList:
    """Store a stock list or a file, cleaned as the options say."""
    with recorded(archive, JOB) as run:
        source = Source.named(typed)
        name = source.name if name is None else name
        recipe = Recipe(alphabet or usual_alphabet(name, source.recipe.alphabet), fold_accents, column=column)
        recipe = replace(
            recipe, include=store.named_in(include, recipe, run), exclude=store.named_in(exclude, recipe, run)
        )
        word_list = Source(source.origin, name, recipe).read()
        with exclusive(archive, store.LOCK):
            _save(archive, run, word_list, replaces_list=replaces_list)
        return word_list


def set_default(archive: Archive, name: str) -> None:
    with recorded(archive, JOB) as run, exclusive(archive, store.LOCK), archive.writing() as connection:
        settings.put(connection, settings.DEFAULT_WORD_LIST, query.require(connection, name).name)
        run.note(f"The Bee now uses {name} by default.")


def remove(archive: Archive, name: str) -> None:
    """Remove a list and what was made from it. Sanalouhos boards and daily Bee picks stay."""
    with recorded(archive, JOB) as run, exclusive(archive, store.LOCK), archive.writing() as connection:
        stored = query.require(connection, name)
        models.bee.remove_builds(connection, stored.id)
        models.boggle.remove_boards(connection, stored.id)
        models.words.remove(connection, stored.id)
        if settings.get(connection, settings.DEFAULT_WORD_LIST) == name:
            first = min(bee_query.builds(connection), key=lambda build: build.id, default=None)
            settings.put(connection, settings.DEFAULT_WORD_LIST, first.word_list if first else None)
        run.note(f"Removed {name} and its puzzles.")


def _save(archive: Archive, run: Run, word_list: WordList, *, replaces_list: bool) -> None:
    """The caller holds the lists' lock."""
    with archive.reading() as connection:
        stored = query.find(connection, word_list.name)
        variants = build.stored_variants(connection, word_list.name)
    store.check_name(word_list, stored, replaces_list=replaces_list)
    if stored and store.is_stored_as(word_list, stored):
        return
    builds = build.generate(word_list, variants) if stored and stored.digest != word_list.digest else []
    with archive.writing() as connection:
        list_id = store.write(connection, word_list, stored)
        if builds:
            models.bee.remove_builds(connection, list_id)
            build.write(connection, list_id, builds)
    store.report(run, word_list, stored)
    build.finish(archive, run, word_list.name, builds)


def follow(archive: Archive) -> None:
    try:
        boggle.refresh(archive)
    finally:
        solve.refresh(archive)

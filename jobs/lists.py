"""The one place where a word list changes, and from which the change reaches every puzzle.

Its Bee puzzles and days change in the same transaction. Boggle and Sanalouhos boards are solved again
afterwards, by `follow`, which finds them by their list's digest and so also mends what a killed run left.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from typing import Any, Unpack

from archive.db import Archive, models, settings
from archive.errors import ArchiveError
from archive.formatting import plural
from archive.query import bee as bee_query
from archive.query import bee_days
from archive.query import words as query
from archive.words import WordList, edits
from archive.words.edits import Change
from jobs.bee import build, calendar
from jobs.boggle import store as boggle
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.sanalouhos import solve
from jobs.words import drafts, store
from jobs.words.resolve import Choice, Source, resolve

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


@contextmanager
def using(archive: Archive, choice: Choice) -> Iterator[Choice]:
    """Around a job that takes a list. If that was stored from a file, it first catches up with the file."""
    with following(archive):
        with archive.reading() as connection:
            found = resolve(connection, choice)
            is_stored = query.find(connection, found.name)
        if isinstance(found, Source) and is_stored:
            with _changing(archive) as run:
                with archive.reading() as connection:
                    found = resolve(connection, choice)  # again, as an edit may have held the lock
                if isinstance(found, Source):
                    _save(archive, run, found.read(), replaces_list=choice.replaces_list)
        yield choice


def add(archive: Archive, typed: str, *, replaces_list: bool = False, **options: Any) -> WordList:
    with _changing(archive) as run:
        word_list = drafts.added(archive, run, typed, **options)
        _save(archive, run, word_list, replaces_list=replaces_list)
        return word_list


def edit(archive: Archive, name: str, **options: Unpack[drafts.EditOptions]) -> Change:
    with _changing(archive) as run:
        old, new = drafts.edited(archive, run, name, **options)
        _save(archive, run, new)
        return Change.between(name, old.words, new.words)


def learn(
    archive: Archive, name: str, base: str | None, until: date | None, *, replaces_list: bool = False
) -> Change:
    with _changing(archive) as run:
        old, new = drafts.learned(archive, name, base, until, replaces_list=replaces_list)
        _save(archive, run, new, replaces_list=True)
        return Change.between(name, old.words, new.words)


def set_default(archive: Archive, name: str, *, keeps_days: bool = False, replaces_day: bool = False) -> None:
    with _changing(archive) as run:
        with archive.reading() as connection:
            new, old = query.require(connection, name), query.default_name(connection)
            if old == name:
                old = settings.get(connection, settings.FORMER_WORD_LIST) or name
            kept = bee_days.series_of(connection, old) if old != name else []
            stored = query.find(connection, old)
            ruled_out = edits.struck(stored.recipe) if stored else set()
            missed = ruled_out.intersection(query.load(connection, new).words) if ruled_out else set()
        if keeps_days:
            build.ensure_built(archive, run, name, [series.rules for series in kept])
        with archive.writing() as connection:
            settings.put(connection, settings.DEFAULT_WORD_LIST, name)
            settings.put(connection, settings.FORMER_WORD_LIST, old if kept and not keeps_days else None)
            if keeps_days:
                for series in kept:
                    calendar.carry_on(connection, run, series, name, replaces_day=replaces_day)
                calendar.follow(connection, run, name)
        run.note(f"The Bee now uses {name} by default.")
        if missed:
            run.tell(f"WARNING: it has {plural(len(missed), 'word')} that you ruled out of {old}.")
        if kept and not keeps_days:
            run.tell(
                f"It has its own series of days. To carry on those of {old}, repeat this with --keep-days."
            )


def remove(archive: Archive, name: str) -> None:
    """Remove a list and what was made from it. Sanalouhos boards and daily Bee picks stay."""
    with _changing(archive) as run, archive.writing() as connection:
        stored, old = query.require(connection, name), query.default_name(connection)
        models.bee.remove_builds(connection, stored.id)
        models.boggle.remove_boards(connection, stored.id)
        models.words.remove(connection, stored.id)
        settings.put(connection, settings.CREDIT_OF + name, stored.recipe.credit or None)
        run.note(f"Removed {name} and its puzzles.")
        if old == name:
            first = min(bee_query.builds(connection), key=lambda build: build.id, default=None)
            settings.put(connection, settings.DEFAULT_WORD_LIST, first.word_list if first else None)
            calendar.hand_over(connection, run, stored, query.default_name(connection))


@contextmanager
def _changing(archive: Archive) -> Iterator[Run]:
    with recorded(archive, JOB) as run, exclusive(archive, store.LOCK):
        yield run


def _save(archive: Archive, run: Run, word_list: WordList, *, replaces_list: bool = False) -> None:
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
        calendar.follow(connection, run, word_list.name)
    store.report(run, word_list, stored)
    build.finish(archive, run, word_list.name, builds)


def follow(archive: Archive) -> None:
    try:
        boggle.refresh(archive)
    finally:
        solve.refresh(archive)

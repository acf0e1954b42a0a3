"""The one place where a word list changes, and from which the change reaches every puzzle.

The list, its Bee puzzles and its calendars change in one transaction. Other boards are solved again
afterwards, by `follow`. That finds them by their list's digest, so it also mends what a killed run left.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Unpack

from sqlalchemy import Connection

from archive.calendar.decisions import Amendment
from archive.db import Archive, calendars, words
from archive.db.calendars import DayChange, Key
from archive.errors import ArchiveError, DatabaseError, InputError
from archive.puzzles import offered
from archive.query import calendars as calendar_query
from archive.query import words as query
from archive.words import WordList, edits
from archive.words.edits import Change
from jobs.bee import default_list
from jobs.calendar.keeper import Keeper
from jobs.runtime import clock
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.words import drafts, store
from jobs.words.resolve import Choice, Source, resolve

JOB = "words"
DUTIES = "jobs.{}.duties"


@dataclass(frozen=True)
class Edit(Change):
    days: list[DayChange]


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


def edit(archive: Archive, name: str, since: date | None, **options: Unpack[drafts.EditOptions]) -> Edit:
    """With `since`, the published days from then on get the added words too."""
    with _changing(archive) as run:
        old, new, named = drafts.edited(archive, run, name, **options)
        if since and not named:
            raise InputError("--since gives words to published days. Name them with --add or --include.")
        amendment = Amendment(given=named, since=since) if since else None
        change = Change.between(name, old.words, new.words)
        if change.added or change.dropped:
            run.notes.append(f"{name} gained {len(change.added):,} and lost {len(change.dropped):,} words.")
        _save(archive, run, new, amendment, is_quiet=True)
        return Edit(**vars(change), days=run.changed_days)


def learn(
    archive: Archive, name: str, base: str | None, until: date | None, *, replaces_list: bool = False
) -> Change:
    with _changing(archive) as run:
        old, new = drafts.learned(archive, name, base, until, replaces_list=replaces_list)
        _save(archive, run, new, replaces_list=True)
        return Change.between(name, old.words, new.words)


def set_default(archive: Archive, name: str, *, keeps_days: bool = False, replaces_day: bool = False) -> None:
    with _changing(archive) as run:
        default_list.choose(archive, run, name, keeps_days=keeps_days, replaces_day=replaces_day)


def remove(archive: Archive, name: str) -> None:
    """Remove a list and what can be made again from it. Its days stay."""
    with _changing(archive) as run, run.undone_on_error(), archive.writing() as connection:
        stored = query.require(connection, name)
        run.note(f"Removed {name} and its puzzles.")
        for forget in duties("forget"):
            forget(connection, run, stored)
        words.remove(connection, stored.id)


def follow(archive: Archive) -> None:
    """Bring everything up to date with its list, and note the day. If all is so, this writes nothing."""
    with archive.reading() as connection:
        todays, is_behind = calendar_query.behind(connection, clock.now()), any(_outdated(connection))
    if todays:
        with suppress(DatabaseError), archive.writing() as connection:  # a reader may export too
            for puzzle, today in todays.items():
                calendars.advance(connection, puzzle, today)
    if is_behind:
        with _changing(archive) as run, run.undone_on_error(), archive.writing() as connection:
            for kind, key in list(_outdated(connection)):
                kind(connection, run, key).follow()
    for solve_again in duties("solve_again"):
        solve_again(archive)


@contextmanager
def _changing(archive: Archive) -> Iterator[Run]:
    with recorded(archive, JOB) as run, exclusive(archive, store.LOCK):
        yield run


def _save(
    archive: Archive,
    run: Run,
    word_list: WordList,
    amendment: Amendment | None = None,
    *,
    replaces_list: bool = False,
    is_quiet: bool = False,
) -> None:
    """The caller holds the lists' lock."""
    with archive.reading() as connection:
        stored = query.find(connection, word_list.name)
        struck_before = (
            edits.struck(stored.recipe) - query.blocked_in(connection, stored) if stored else set()
        )
    store.check_name(word_list, stored, replaces_list=replaces_list)
    if stored and store.is_stored_as(word_list, stored) and not amendment:
        return
    amendment = replace(amendment or Amendment(), struck=edits.struck(word_list.recipe) - struck_before)
    has_changed = stored and stored.digest != word_list.digest
    with run.undone_on_error(), archive.writing() as connection:
        list_id = store.write(connection, word_list, stored)
        if not is_quiet:
            store.report(run, word_list, stored)
        for rebuild in duties("rebuild") if has_changed else ():
            rebuild(connection, list_id, word_list)
        for kind, key in list(_calendars(connection)):
            if key.word_list == word_list.name:
                kind(connection, run, key).follow(amendment)
    for settle in duties("settle") if has_changed else ():
        settle(archive)


def _calendars(connection: Connection) -> Iterator[tuple[type[Keeper], Key]]:
    return ((kind, key) for kind in duties("CALENDAR") for key in kind.keys(connection))


def _outdated(connection: Connection) -> Iterator[tuple[type[Keeper], Key]]:
    """The calendars that have not yet seen their list as it is."""
    followed = calendar_query.followed_digests(connection)
    digests = {stored.name: stored.digest for stored in query.stored_lists(connection)}
    for kind, key in _calendars(connection):
        if key not in followed or followed[key] != digests.get(key.word_list, followed[key]):
            yield kind, key


def duties(name: str) -> Iterable[Any]:
    return offered(DUTIES, name).values()

"""The one place where a word list changes, and from which the change reaches every puzzle.

The list, its builds and its calendars change in one transaction. Stored boards are solved again
afterwards, by `follow`. That finds them by their list's digest, so it also mends what a killed run left.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import Connection

from archive import config, games, stored_words
from archive.days import calendars, queries
from archive.days.decisions import Amendment
from archive.days.values import Calendar, DayChange
from archive.days.vocabulary import Vocabulary
from archive.db import Archive, journal, words
from archive.errors import ArchiveError, InputError
from archive.formatting import plural
from archive.words import WordList, edits
from archive.words.edits import Change
from jobs.days.writer import CalendarWriter
from jobs.games import NewDefault, every_job
from jobs.runtime import clock
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.words import drafts, store
from jobs.words.resolve import Choice, Source, resolve

JOB = "words"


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
            is_stored = stored_words.find(connection, found.name)
        if isinstance(found, Source) and is_stored:
            with _changing(archive) as run:
                with archive.reading() as connection:
                    found = resolve(connection, choice)  # again, as an edit may have held the lock
                if isinstance(found, Source):
                    _save(archive, run, found.read(), replaces_list=choice.replaces_list)
        yield choice


def add(archive: Archive, typed: str, cleaning: drafts.Cleaning, *, replaces_list: bool) -> WordList:
    with _changing(archive) as run:
        word_list = drafts.added(archive, run, typed, cleaning)
        _save(archive, run, word_list, replaces_list=replaces_list)
        return word_list


def edit(archive: Archive, name: str, since: date | None, edit: drafts.WordEdit) -> Edit:
    """With `since`, the published days from then on get the added words too."""
    with _changing(archive) as run:
        old, new, named = drafts.edited(archive, run, name, edit)
        if since and not named:
            raise InputError("--since gives words to published days. Name them with --add or --include.")
        amendment = Amendment(given=named, since=since) if since else None
        change = Change.between(name, old.words, new.words)
        if change.added or change.dropped:
            run.notes.append(f"{name} gained {len(change.added):,} and lost {len(change.dropped):,} words.")
        _save(archive, run, new, amendment, is_quiet=True)
        return Edit(**vars(change), days=run.changed_days)


def replace_with(archive: Archive, draft: Callable[[], tuple[WordList, WordList]]) -> Change:
    """Store a list that a game makes. `draft` gives the list as it was, and as it is to be."""
    with _changing(archive) as run:
        old, new = draft()
        _save(archive, run, new, replaces_list=True)
        return Change.between(new.name, old.words, new.words)


def set_default(archive: Archive, new: NewDefault) -> None:
    with _changing(archive) as run:
        with archive.reading() as connection:
            stored = stored_words.require(connection, new.name)
            old = stored_words.default_name(connection)
            ruled_out = edits.struck(stored_words.recipe_of(connection, old))
            let_in = ruled_out.intersection(stored_words.load(connection, stored).words) if ruled_out else ()
        for job in every_job():
            job.take_up_default(archive, run, new)
        with archive.writing() as connection:
            store.set_default(connection, new.name)
        run.note(f"The default list is now {new.name}.")
        if let_in:
            run.tell(f"It has {plural(len(let_in), 'word')} that you ruled out of {old}.")


def remove(archive: Archive, name: str) -> None:
    """Remove a list and what can be made again from it. Its days stay."""
    with _changing(archive) as run, run.undone_on_error(), archive.writing() as connection:
        stored = stored_words.require(connection, name)
        _check_that_no_calendar_needs(connection, name)
        run.note(f"Removed {name} and its puzzles.")
        journal.add(connection, clock.now(), f"Removed the list {name}.")
        if stored_words.default_name(connection) == name:
            store.set_default(connection, None)
        for job in every_job():
            job.forget(connection, stored)
        words.remove(connection, stored.id)


def follow(archive: Archive) -> None:
    """Bring everything up to date with its list. If all is so, this writes nothing."""
    follow_calendars(archive)
    for job in every_job():
        job.solve_again(archive)


def follow_calendars(archive: Archive) -> None:
    with archive.reading() as connection:
        is_behind = any(_outdated(connection))
    if is_behind:
        with _changing(archive) as run, run.undone_on_error(), archive.writing() as connection:
            journal.hold(connection)
            for calendar in _outdated(connection):
                writer = CalendarWriter(connection, run, calendar)
                writer.give_levels()
                if not calendar.is_retired:
                    writer.follow()


@contextmanager
def _changing(archive: Archive) -> Iterator[Run]:
    with recorded(archive, JOB) as run, exclusive(archive, store.LOCK):
        yield run


def _check_that_no_calendar_needs(connection: Connection, name: str) -> None:
    if config.values(connection)["bonus-words"] == name:
        raise InputError(
            f"{name} was left alone, as the bonus words come from it. "
            "First run: puzzle-archive config unset bonus-words"
        )
    if needy := [calendar.game for calendar in calendars.picked(connection) if calendar.word_list == name]:
        commands = "".join(f"\n  puzzle-archive {game} plan --words OTHER" for game in needy)
        raise InputError(
            f"{name} was left alone, as these games get their new puzzles from it: {', '.join(needy)}. "
            f"First give each another list:{commands}"
        )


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
        stored = stored_words.find(connection, word_list.name)
        struck_before = (
            edits.struck(stored.recipe) - stored_words.blocked_in(connection, stored) if stored else set()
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
        if has_changed:
            for job in every_job():
                job.rebuild(connection, list_id, word_list)
        for calendar in calendars.in_use(connection):
            CalendarWriter(connection, run, calendar).renew(word_list.name, amendment, {word_list.name})
    if has_changed:
        archive.settle(*(table for game in games.every_game() for table in game.computed))


def _outdated(connection: Connection) -> list[Calendar]:
    """Give the calendars that have not seen their list as it is, or that a migration has left unfinished."""
    digests = {stored.name: stored.digest for stored in stored_words.stored_lists(connection)}
    unfinished = queries.lacking_levels(connection)
    followers = [calendar for calendar in calendars.picked(connection) if calendar.word_list in digests]

    def is_behind_its_list(calendar: Calendar) -> bool:
        if calendar not in followers:
            return False
        today = calendars.today(connection, calendar, clock.now())
        hidden = Vocabulary(connection, calendar.word_list).hidden
        return not (
            calendar.has_followed(digests[calendar.word_list], today) and calendar.has_checked(hidden)
        )

    return [
        calendar
        for calendar in queries.all_calendars(connection)
        if calendar.id in unfinished or not calendar.time_zone or is_behind_its_list(calendar)
    ]

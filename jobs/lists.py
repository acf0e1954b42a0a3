"""The one place where a word list changes, and from which the change reaches every puzzle.

Its Bee puzzles and days change in the same transaction. Boggle and Sanalouhos boards are solved again
afterwards, by `follow`, which finds them by their list's digest and so also mends what a killed run left.
"""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TypedDict

from archive.db import Archive, models, settings
from archive.errors import ArchiveError, InputError
from archive.formatting import plural
from archive.query import bee as bee_query
from archive.query import bee_days
from archive.query import words as query
from archive.words import ENGLISH, Alphabet, Recipe, WordList, edits
from archive.words.edits import Change
from archive.words.stock import STOCK_LISTS
from jobs.bee import build, calendar
from jobs.boggle import store as boggle
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.sanalouhos import solve
from jobs.words import store
from jobs.words.resolve import Choice, Source, load, resolve, usual_alphabet

JOB = "words"
_LEARNED = "learned from "


Files = Iterable[str | Path]


class AddOptions(TypedDict, total=False):
    name: str | None
    alphabet: Alphabet | str | None
    fold_accents: bool
    include: Files
    exclude: Files
    column: str
    family_safe: bool
    credit: str | None
    replaces_list: bool


class EditOptions(TypedDict, total=False):
    add: Iterable[str]
    drop: Iterable[str]
    include: Files
    exclude: Files
    inflections: bool
    family_safe: bool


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
    alphabet: Alphabet | str | None = None,
    fold_accents: bool = False,
    include: Files = (),
    exclude: Files = (),
    column: str = "",
    family_safe: bool = False,
    credit: str | None = None,
    replaces_list: bool = False,
) -> WordList:
    """Store a stock list or a file, cleaned as the options say. Earlier edits of the list stay."""
    with _changing(archive) as run:
        source = Source.named(typed)
        name = source.name if name is None else name
        alphabet = Alphabet.named(alphabet) if isinstance(alphabet, str) else alphabet
        alphabet = alphabet or usual_alphabet(name, source.recipe.alphabet)
        recipe = Recipe(alphabet, fold_accents, column=column, is_family_safe=family_safe)
        recipe = replace(
            recipe, include=store.named_in(include, recipe, run), exclude=store.named_in(exclude, recipe, run)
        )
        with archive.reading() as connection:
            stored = query.find(connection, name)
        if stored:
            recipe = edits.carried_over(stored.recipe, recipe)
        if credit is None:
            credit = stored.recipe.credit if stored and stored.source == source.origin else ""
        word_list = Source(source.origin, name, replace(recipe, credit=store.checked_credit(credit))).read()
        store.tell_if_not_english(run, word_list, family_safe=family_safe)
        _save(archive, run, word_list, replaces_list=replaces_list)
        return word_list


def edit(
    archive: Archive,
    name: str,
    *,
    add: Iterable[str] = (),
    drop: Iterable[str] = (),
    include: Files = (),
    exclude: Files = (),
    inflections: bool = False,
    family_safe: bool = False,
) -> Change:
    """Change a stored list, on top of all earlier edits."""
    with _changing(archive) as run:
        with archive.reading() as connection:
            old = query.load(connection, query.require(connection, name))
        added = {*store.typed_words(add, old.alphabet), *store.named_in(include, old.recipe, run)}
        dropped = {*store.typed_words(drop, old.alphabet), *store.named_in(exclude, old.recipe, run)}
        store.tell_if_not_english(run, old, family_safe=family_safe, inflections=inflections)
        if inflections and old.alphabet == ENGLISH:
            dropped |= set(filter(ENGLISH.spells, edits.inflections(dropped, set(old.words)))) - added
        recipe = edits.edited(old.recipe, added, dropped, family_safe=family_safe)
        new = replace(old, words=edits.apply(recipe, old.words), recipe=recipe)
        _save(archive, run, new)
        return Change.between(name, old.words, new.words)


def learn(
    archive: Archive,
    name: str,
    base: str | None = None,
    until: date | None = None,
    *,
    replaces_list: bool = False,
) -> Change:
    """Store a list as the real days correct it. The base's edits hold, and over them the list's own."""
    with _changing(archive) as run:
        with archive.reading() as connection:
            stored = query.find(connection, name)
            old = query.load(connection, stored) if stored else None
            is_learned = bool(stored and stored.source.startswith(_LEARNED))
            if (stored or name in STOCK_LISTS) and not (is_learned or replaces_list or base == name):
                raise InputError(
                    f"{name} is another list. To learn from it: puzzle-archive words learn NEW_NAME "
                    f"--from {shlex.quote(name)}\nTo put the learned list in its place, add --replace."
                )
            earlier = stored.source.removeprefix(_LEARNED) if stored and is_learned else "scowl"
            start = load(connection, Choice(base or earlier))
            is_stored = query.find(connection, base or earlier)
            days = bee_days.real_days(connection, last=until)
        if not start.alphabet.spells(ENGLISH.letters):
            raise InputError(
                f"The real days are in English, and {start.name} has the alphabet {start.alphabet}."
            )
        new = store.learned(name, start, days, old.recipe if old else None)
        new = replace(new, source=_LEARNED + (start.name if is_stored else start.source))
        _save(archive, run, new, replaces_list=True)
        return Change.between(name, (old or start).words, new.words)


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

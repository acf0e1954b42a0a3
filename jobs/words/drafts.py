"""What a list is to become, when it is added, edited or learned. `jobs.lists` stores the result."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from archive.db import Archive
from archive.errors import InputError
from archive.query import bee_days
from archive.query import words as query
from archive.words import ENGLISH, Alphabet, Recipe, WordList, edits
from archive.words.folding import with_folds
from archive.words.stock import STOCK_LISTS
from jobs.runtime.runs import Run
from jobs.words import store
from jobs.words.resolve import Choice, Source, load, usual_alphabet

Files = Iterable[str | Path]


@dataclass(frozen=True)
class Cleaning:
    """The options of `words add`."""

    name: str | None = None
    alphabet: Alphabet | str | None = None
    fold_accents: bool = False
    include: Files = ()
    exclude: Files = ()
    column: str = ""
    fold: Iterable[str] = ()
    heading: bool | None = None
    min_score: int | None = None
    family_safe: bool = False
    credit: str | None = None


@dataclass(frozen=True)
class WordEdit:
    """The options of `words edit`."""

    add: Iterable[str] = ()
    drop: Iterable[str] = ()
    include: Files = ()
    exclude: Files = ()
    heading: bool | None = None
    inflections: bool = False
    family_safe: bool = False


def added(archive: Archive, run: Run, typed: str, how: Cleaning) -> WordList:
    """A stock list or a file, cleaned as the options say. Earlier edits of the list stay."""
    source = Source.named(typed)
    name, heading, credit = source.name if how.name is None else how.name, how.heading, how.credit
    alphabet = Alphabet.named(how.alphabet) if isinstance(how.alphabet, str) else how.alphabet
    recipe = Recipe(
        alphabet or usual_alphabet(name, source.recipe.alphabet),
        how.fold_accents,
        column=how.column,
        is_family_safe=how.family_safe,
        min_score=how.min_score,
    )
    recipe = with_folds(recipe, store.several(how.fold))
    store.check_choices(name, recipe, family_safe=how.family_safe)
    if recipe.fold_accents and (kept := recipe.alphabet.accented):
        run.tell(f"Accents are folded, but not those of {' '.join(kept)}, which are letters of the alphabet.")
    # --heading describes the source, if that is a file. It must not cost another file its first word.
    is_stock = source.origin in STOCK_LISTS
    of_named = replace(recipe, has_heading=heading if is_stock or not heading else None)
    recipe = replace(
        recipe,
        include=store.named_in(how.include, of_named, run),
        exclude=store.named_in(how.exclude, of_named, run),
        has_heading=None if is_stock else heading,
    )
    with archive.reading() as connection:
        stored = query.find(connection, name)
    if stored:
        recipe = edits.carried_over(stored.recipe, recipe)
    if credit is None:
        credit = stored.recipe.credit if stored and stored.is_from(source.origin) else ""
    return Source(source.origin, name, replace(recipe, credit=store.checked_credit(credit))).read()


def edited(archive: Archive, run: Run, name: str, edit: WordEdit) -> tuple[WordList, WordList, set[str]]:
    """A stored list before and after an edit, and the words that the edit asks to add."""
    with archive.reading() as connection:
        old = query.load(connection, query.require(connection, name))
    store.check_choices(name, old.recipe, family_safe=edit.family_safe)
    reading = replace(old.recipe, has_heading=edit.heading)
    named = store.typed_words(edit.add, reading)
    added = named.union(store.named_in(edit.include, reading, run))
    dropped = {*store.typed_words(edit.drop, reading), *store.named_in(edit.exclude, reading, run)}
    if edit.inflections and old.language != "en":
        run.tell(f"--inflections knows only English, and {name} is not. Only the named words go.")
    elif edit.inflections:
        dropped |= set(filter(ENGLISH.spells, edits.inflections(dropped, set(old.words)))) - added
    recipe = edits.edited(old.recipe, added, dropped, named, family_safe=edit.family_safe)
    new = replace(old, words=edits.apply(recipe, old.words), recipe=recipe)
    return old, new, added


def learned(
    archive: Archive,
    name: str,
    base: str | None = None,
    until: date | None = None,
    *,
    replaces_list: bool = False,
) -> tuple[WordList, WordList]:
    """A list before and after the real days correct it. Its own edits win over those of its base."""
    with archive.reading() as connection:
        stored = query.find(connection, name)
        old = query.load(connection, stored) if stored else None
        is_learned = bool(stored and stored.learned_from)
        if (stored or name in STOCK_LISTS) and not (is_learned or replaces_list or base == name):
            raise InputError(
                f"{name} is another list. To learn from it: puzzle-archive words learn NEW_NAME "
                f"--from {shlex.quote(name)}\nTo put the learned list in its place, add --replace."
            )
        earlier = stored.learned_from if stored and is_learned else "scowl"
        start = load(connection, Choice(base or earlier))
        is_stored = query.find(connection, base or earlier)
        days = bee_days.real_days(connection, last=until)
    if not start.alphabet.spells(ENGLISH.letters):
        raise InputError(f"The real days are in English, and {start.name} has the alphabet {start.alphabet}.")
    new = store.learned(name, start, days, old.recipe if old else None)
    origin = start.name if is_stored else start.source
    new = replace(new, source=f"learned from {origin}", learned_from=origin)
    return old or start, new

"""Work out what a list is to become, when it is added or edited. `jobs.lists` stores the result."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from archive import stored_words
from archive.db import Archive
from archive.text import several
from archive.words import ENGLISH, Alphabet, Recipe, WordList, edits
from archive.words.folding import with_folds
from archive.words.naming import named_in, typed_words
from archive.words.stock import STOCK_LISTS
from archive.words.telling import check_language
from jobs.runtime.runs import Run
from jobs.words import store
from jobs.words.resolve import Source, usual_alphabet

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
    name = source.name if how.name is None else how.name
    heading = how.heading
    credit = how.credit
    alphabet = Alphabet.named(how.alphabet) if isinstance(how.alphabet, str) else how.alphabet
    recipe = Recipe(
        alphabet or usual_alphabet(name, source.recipe.alphabet),
        how.fold_accents,
        column=how.column,
        is_family_safe=how.family_safe,
        min_score=how.min_score,
    )
    recipe = with_folds(recipe, several(how.fold))
    store.check_choices(name, recipe, family_safe=how.family_safe)
    if recipe.fold_accents and (kept := recipe.alphabet.accented):
        run.tell(f"Accents are folded, but not those of {' '.join(kept)}, which are letters of the alphabet.")
    # --heading describes the source, if that is a file. It must not cost another file its first word.
    is_stock = source.origin in STOCK_LISTS
    of_named = replace(recipe, has_heading=heading if is_stock or not heading else None)
    recipe = replace(
        recipe,
        include=named_in(how.include, of_named, run.note),
        exclude=named_in(how.exclude, of_named, run.note),
        has_heading=None if is_stock else heading,
    )
    with archive.reading() as connection:
        stored = stored_words.find(connection, name)
    if stored:
        recipe = edits.carried_over(stored.recipe, recipe)
    if credit is None:
        credit = stored.recipe.credit if stored and stored.is_from(source.origin) else ""
    word_list = Source(source.origin, name, replace(recipe, credit=store.checked_credit(credit))).read(
        advise=str
    )
    if how.alphabet is None:
        check_language(word_list)
    return word_list


def edited(archive: Archive, run: Run, name: str, edit: WordEdit) -> tuple[WordList, WordList, set[str]]:
    """A stored list before and after an edit, and the words that the edit asks to add."""
    with archive.reading() as connection:
        old = stored_words.load(connection, stored_words.require(connection, name))
    store.check_choices(name, old.recipe, family_safe=edit.family_safe)
    reading = replace(old.recipe, has_heading=edit.heading)
    named = typed_words(edit.add, reading)
    added = named.union(named_in(edit.include, reading, run.note))
    dropped = {*typed_words(edit.drop, reading), *named_in(edit.exclude, reading, run.note)}
    if edit.inflections and old.language != "en":
        run.tell(f"--inflections knows only English, and {name} is not. Only the named words go.")
    elif edit.inflections:
        dropped |= set(filter(ENGLISH.spells, edits.inflections(dropped, set(old.words)))) - added
    recipe = edits.edited(old.recipe, added, dropped, named, family_safe=edit.family_safe)
    new = replace(old, words=edits.apply(recipe, old.words), recipe=recipe)
    return old, new, added

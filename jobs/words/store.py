"""The rows of a word list, and the rules for its name. `jobs.lists` carries a change on to the puzzles."""

import shlex
from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import Connection

from archive import stored_words
from archive.db import Archive, journal, settings, words
from archive.errors import InputError
from archive.formatting import plural
from archive.stored_words import StoredList, find
from archive.words import Recipe, WordList
from archive.words.blocklist import LANGUAGES, has_blocklist
from archive.words.frequencies import frequencies_of
from archive.words.telling import check_language
from jobs.runtime import clock
from jobs.runtime.runs import Run
from jobs.words.resolve import Choice, Source, resolve

LONGEST_NAME = 100
LONGEST_CREDIT = 2000
HIGHEST_SCORE = 999_999_999
LOCK = "word-lists"
"""Held from reading a list to writing it, or puzzles made from it. No other lock is ever taken under it."""


def ensure(archive: Archive, run: Run, choice: Choice) -> str:
    """The name of the chosen list, which is stored first if it is new. The caller holds LOCK.

    A list that is stored already is left as it is, since only `jobs.lists` may change one.
    """
    with archive.reading() as connection:
        found = resolve(connection, choice)
        is_new = find(connection, found.name) is None
    if isinstance(found, Source) and is_new:
        word_list = found.read()
        check_language(word_list)
        check_name(word_list, None, replaces_list=False)
        with archive.writing() as connection:
            write(connection, word_list, None)
        report(run, word_list, None)
    return found.name


def write(
    connection: Connection,
    word_list: WordList,
    stored: StoredList | None,
    frequencies: Mapping[str, float] | None = None,
) -> int:
    """Returns the list's id. `frequencies` are looked up unless they are given."""
    from archive.words.arrays import word_masks

    if frequencies is None:
        frequencies = _frequencies(connection, word_list, stored)
    recipe = word_list.recipe
    journal.add(connection, clock.now(), _note(word_list, stored), word_list.digest, recipe, recipe.language)
    list_id = words.save_description(connection, word_list)
    masks = word_masks(word_list.words, word_list.alphabet)
    words.replace_words(connection, list_id, word_list, masks, frequencies)
    return list_id


def _note(word_list: WordList, stored: StoredList | None) -> str:
    if stored is None:
        return f"Stored the list {word_list.name}."
    new, old = word_list.recipe, stored.recipe
    edited = {"added": {*new.added} - {*old.added}, "dropped": {*new.dropped} - {*old.dropped}}
    named = "".join(f"; {verb} {', '.join(sorted(some))}" for verb, some in edited.items() if some)
    return f"Changed the list {word_list.name}{named}."


def _frequencies(connection: Connection, word_list: WordList, stored: StoredList | None) -> dict[str, float]:
    """The words that stay keep theirs, so that a later wordfreq changes no level."""
    if stored is None or _spelling(stored.recipe) != _spelling(word_list.recipe):
        return frequencies_of(word_list)
    kept = stored_words.frequencies(connection, stored)
    new = tuple(word for word in word_list.words if word not in kept)
    return kept | frequencies_of(replace(word_list, words=new)) if new else kept


def _spelling(recipe: Recipe) -> tuple[object, ...]:
    return recipe.language, recipe.fold_accents, recipe.folds


def set_default(connection: Connection, name: str | None) -> None:
    if name != settings.get(connection, settings.DEFAULT_WORD_LIST):
        journal.add(connection, clock.now(), f"The default list became {name or 'unset'}.")
        settings.put(connection, settings.DEFAULT_WORD_LIST, name)


def is_stored_as(word_list: WordList, stored: StoredList) -> bool:
    ours = (word_list.digest, word_list.source, word_list.source_digest, word_list.recipe, word_list.language)
    return ours == (stored.digest, stored.source, stored.source_digest, stored.recipe, stored.recipe.language)


def check_name(word_list: WordList, stored: StoredList | None, *, replaces_list: bool) -> None:
    name = word_list.name
    if not name.strip() or not name.isprintable() or len(name) > LONGEST_NAME:
        raise InputError(
            f"A list's name is 1 to {LONGEST_NAME} printable characters. Give another, as in: "
            "puzzle-archive words add FILE --name NAME"
        )
    if not word_list.words:
        raise InputError(f"That would leave {name} without any word.")
    if stored is None or replaces_list:
        return
    if not stored.is_from(word_list.source) and stored.digest != word_list.digest:
        raise InputError(
            f"The name {name} belongs to a list from {stored.source}. Add --replace to replace that one, "
            f"or run: puzzle-archive words add {shlex.quote(word_list.source)} --name NEW_NAME"
        )


def report(run: Run, word_list: WordList, stored: StoredList | None) -> None:
    if stored and stored.digest == word_list.digest:
        return
    if stored:
        run.note(f"{word_list.name} has changed, so it and its puzzles were replaced.")
    if stored and (
        returned := (set(stored.recipe.exclude) - set(word_list.recipe.added)) & set(word_list.words)
    ):
        run.note(
            f"Excluded before, and back now: {plural(len(returned), 'word')}. "
            "Repeat --exclude, or drop them for good with words edit."
        )
    skipped = ", ".join(f"{count:,} {why.replace('_', ' ')}" for why, count in word_list.skipped.items())
    remark = f" (skipped: {skipped})" if skipped else ""
    run.note(f"Stored {word_list.name}: {plural(len(word_list.words), 'word')}{remark}.")


def checked_credit(credit: str) -> str:
    credit = " ".join(credit.split())
    if len(credit) > LONGEST_CREDIT or not credit.isprintable():
        raise InputError(f"A credit is up to {LONGEST_CREDIT:,} printable characters.")
    return credit


def check_choices(name: str, recipe: Recipe, *, family_safe: bool) -> None:
    if family_safe and not has_blocklist(recipe.language):
        language = f"the language {recipe.language}" if recipe.language else "an alphabet given as letters"
        raise InputError(
            f"--family-safe has no blocklist for {language}, only for {' and '.join(LANGUAGES)}. "
            f"Leave it out, and give the words that {name} must not have with --exclude FILE."
        )
    if abs(recipe.min_score or 0) > HIGHEST_SCORE:
        raise InputError(f"A score has up to {len(str(HIGHEST_SCORE))} digits.")

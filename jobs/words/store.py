"""The rows of a word list, and the rules for its name. `jobs.lists` carries a change on to the puzzles."""

import shlex
from collections.abc import Callable, Iterable
from pathlib import Path

from sqlalchemy import Connection

from archive.db import words
from archive.errors import InputError
from archive.formatting import plural
from archive.query.words import StoredList
from archive.words import Recipe, WordList
from archive.words.reader import read_named_words
from jobs.runtime.runs import Run

LONGEST_NAME = 100
LOCK = "word-lists"
"""Held from reading a list to writing it, or puzzles made from it. No other lock is ever taken under it."""

Supply = Callable[[Run], str]
"""How a puzzle's job gets its list, under LOCK: this stores the chosen one if need be, and returns its
name."""


def write(connection: Connection, word_list: WordList, stored: StoredList | None) -> int:
    """Returns the list's id."""
    from archive.words.arrays import word_masks

    list_id = words.save_description(connection, word_list)
    if stored is None or stored.digest != word_list.digest:
        words.replace_words(connection, list_id, word_list, word_masks(word_list.words, word_list.alphabet))
    return list_id


def is_stored_as(word_list: WordList, stored: StoredList) -> bool:
    ours = (word_list.digest, word_list.source, word_list.source_digest, word_list.recipe)
    return ours == (stored.digest, stored.source, stored.source_digest, stored.recipe)


def check_name(word_list: WordList, stored: StoredList | None, *, replaces_list: bool) -> None:
    name = word_list.name
    if not name.strip() or not name.isprintable() or len(name) > LONGEST_NAME:
        raise InputError(
            f"A list's name is 1 to {LONGEST_NAME} printable characters. Give another with --name."
        )
    if stored is None or replaces_list:
        return
    if stored.source != word_list.source and stored.digest != word_list.digest:
        raise InputError(
            f"The name {name} belongs to a list from {stored.source}. Add --replace to replace that one, "
            f"or run: puzzle-archive words add {shlex.quote(word_list.source)} --name NEW_NAME"
        )


def report(run: Run, word_list: WordList, stored: StoredList | None) -> None:
    if stored and stored.digest == word_list.digest:
        return
    if stored:
        run.note(f"{word_list.name} has changed, so it and its puzzles were replaced.")
    if stored and (returned := set(stored.recipe.exclude).intersection(word_list.words)):
        run.note(
            f"Excluded before, and back now: {plural(len(returned), 'word')}. Repeat --exclude to drop them."
        )
    skipped = ", ".join(f"{count:,} {why.replace('_', ' ')}" for why, count in word_list.skipped.items())
    remark = f" (skipped: {skipped})" if skipped else ""
    run.note(f"Stored {word_list.name}: {plural(len(word_list.words), 'word')}{remark}.")


def named_in(paths: Iterable[Path], recipe: Recipe, run: Run) -> tuple[str, ...]:
    """The words of `--include` or `--exclude` files."""
    named: set[str] = set()
    for path in paths:
        found, skipped = read_named_words(path, recipe)
        named.update(found)
        if skipped:
            run.note(f"{path}: skipped {skipped:,} entries outside the alphabet.")
    return tuple(sorted(named))

"""Store word lists, each with the Bee puzzles that are made from it."""

import shlex
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from archive.bee import RULES
from archive.bee.generate import Apiary
from archive.db import Archive, models, settings
from archive.db.bee import NewBuild
from archive.errors import InputError
from archive.export.plain import plural
from archive.query import bee as bee_query
from archive.query import words as query
from archive.query.words import StoredList
from archive.words import ENGLISH, Alphabet, Recipe, WordList
from archive.words.arrays import word_masks
from archive.words.reader import read_named_words
from archive.words.stock import STOCK_LISTS
from jobs import word_sources
from jobs.progress import progress
from jobs.runs import Run, exclusive, recorded

LONGEST_NAME = 100
LOCK = "word-lists"
"""Held while lists, or puzzles made from them, are written. No other lock is ever taken under it."""

Variant = tuple[int, str]
"""A size and a rule set of the Bee."""


def add(
    archive: Archive,
    source: str,
    *,
    name: str | None = None,
    alphabet: Alphabet | None = None,
    fold_accents: bool = False,
    include: Iterable[Path] = (),
    exclude: Iterable[Path] = (),
    may_replace: bool = False,
) -> WordList:
    """Store a stock list or a file, cleaned as the options say."""
    with recorded(archive, "words") as run:
        usual_name, _ = word_sources.identify(source)
        name = usual_name if name is None else name
        alphabet = alphabet or word_sources.usual_alphabet(name, word_sources.usual_alphabet(usual_name))
        recipe = Recipe(alphabet, fold_accents)
        recipe = replace(recipe, include=_named(include, recipe, run), exclude=_named(exclude, recipe, run))
        word_list = word_sources.read(source, recipe, name)
        store(archive, run, word_list, may_replace=may_replace)
        return word_list


def obtain(archive: Archive, spec: str, alphabet: Alphabet = ENGLISH) -> WordList:
    """The list that `--words` means to a writing command. A file that was stored is read by the same recipe,
    so that words which were excluded stay out."""
    with archive.reading() as connection:
        if stored := query.find(connection, spec):
            return query.load(connection, stored)
        name, source = word_sources.identify(spec)
        stored = query.find(connection, name)
    recipe = (
        stored.recipe if stored and stored.source == source else Recipe(word_sources.usual_alphabet(name))
    )
    if alphabet not in (ENGLISH, recipe.alphabet) and spec not in STOCK_LISTS:
        recipe = replace(recipe, alphabet=alphabet)
        if stored and stored.source == source:
            name += "-fi"  # the same file read as Finnish is another list, and must not change the first
    return word_sources.read(spec, recipe, name)


def store(
    archive: Archive,
    run: Run,
    word_list: WordList,
    wanted: Iterable[Variant] = (),
    *,
    may_replace: bool = False,
) -> None:
    """Make the archive hold this list and the wanted Bee puzzles. If the list has changed, the puzzles that
    it had are made again, and all is replaced in one transaction."""
    with exclusive(archive, LOCK):
        with archive.reading() as connection:
            stored = query.find(connection, word_list.name)
            built = {(b.size, b.rules) for b in bee_query.builds(connection) if b.word_list == word_list.name}
        _check_name(word_list, stored, may_replace)
        is_changed = stored is None or stored.digest != word_list.digest
        missing = built | set(wanted) if is_changed else set(wanted) - built
        if missing or is_changed or (stored and not _is_described_by(word_list, stored)):
            _write(archive, word_list, _generate(word_list, missing), is_changed)
    if stored and is_changed:
        run.note(f"{word_list.name} has changed, so it and its puzzles were replaced.")
    if stored and (returned := set(stored.recipe.exclude).intersection(word_list.words)):
        run.note(
            f"Excluded before, and back now: {plural(len(returned), 'word')}. Repeat --exclude to drop them."
        )
    if is_changed:
        run.note(f"Stored {word_list.name}: {_describe(word_list)}.")
    for size, rules in sorted(missing):
        run.note(f"Built the {rules} puzzles of size {size} from {word_list.name}.")


def set_default(archive: Archive, name: str) -> None:
    _require(archive, name)
    with recorded(archive, "words") as run, exclusive(archive, LOCK), archive.writing() as connection:
        settings.put(connection, settings.DEFAULT_WORD_LIST, query.require(connection, name).name)
        run.note(f"The Bee now uses {name} by default.")


def remove(archive: Archive, name: str) -> None:
    """Remove a list and what was made from it. Sanalouhos boards and daily Bee picks stay."""
    _require(archive, name)
    with recorded(archive, "words") as run, exclusive(archive, LOCK), archive.writing() as connection:
        stored = query.require(connection, name)
        models.bee.remove_builds(connection, stored.id)
        models.boggle.remove_boards(connection, stored.id)
        models.words.remove(connection, stored.id)
        if settings.get(connection, settings.DEFAULT_WORD_LIST) == name:
            first = min(bee_query.builds(connection), key=lambda build: build.id, default=None)
            settings.put(connection, settings.DEFAULT_WORD_LIST, first.word_list if first else None)
        run.note(f"Removed {name} and its puzzles.")


def _describe(word_list: WordList) -> str:
    skipped = ", ".join(
        f"{count:,} {reason.replace('_', ' ')}" for reason, count in word_list.skipped.items()
    )
    return plural(len(word_list.words), "word") + (f" (skipped: {skipped})" if skipped else "")


def _require(archive: Archive, name: str) -> None:
    """A mistyped name is no failed job, which `status` would go on reporting."""
    with archive.reading() as connection:
        query.require(connection, name)


def _named(paths: Iterable[Path], recipe: Recipe, run: Run) -> tuple[str, ...]:
    named: set[str] = set()
    for path in paths:
        found, skipped = read_named_words(path, recipe)
        named.update(found)
        if skipped:
            run.note(f"{path}: skipped {skipped:,} entries outside the alphabet.")
    return tuple(sorted(named))


def _check_name(word_list: WordList, stored: StoredList | None, may_replace: bool) -> None:
    name = word_list.name
    if not name.strip() or not name.isprintable() or len(name) > LONGEST_NAME:
        raise InputError(
            f"A list's name is 1 to {LONGEST_NAME} printable characters. Give another with --name."
        )
    if stored is None or may_replace:
        return
    if stored.source != word_list.source and stored.digest != word_list.digest:
        raise InputError(
            f"The name {name} belongs to a list from {stored.source}. Add --replace to replace that one, "
            f"or run: puzzle-archive words add {shlex.quote(word_list.source)} --name NEW_NAME"
        )


def _is_described_by(word_list: WordList, stored: StoredList) -> bool:
    ours = (word_list.source, word_list.source_digest, word_list.recipe)
    return ours == (stored.source, stored.source_digest, stored.recipe)


def _generate(word_list: WordList, variants: Iterable[Variant]) -> list[NewBuild]:
    builds = []
    with progress(f"Finding the puzzles of {word_list.name}") as advance:
        for size, group in groupby(sorted(variants), lambda variant: variant[0]):
            apiary = Apiary(word_list, size)
            for _, rules in group:
                builds.append(
                    NewBuild(rules, apiary, apiary.puzzles(RULES[rules]), apiary.words(RULES[rules]))
                )
                advance()
    return builds


def _write(archive: Archive, word_list: WordList, builds: list[NewBuild], is_changed: bool) -> None:
    with (
        progress(f"Storing {word_list.name}", len(builds) or None) as advance,
        archive.writing() as connection,
    ):
        list_id = models.words.save_description(connection, word_list)
        if is_changed:
            models.bee.remove_builds(connection, list_id)
            masks = word_masks(word_list.words, word_list.alphabet)
            models.words.replace_words(connection, list_id, word_list, masks)
        if builds:
            models.bee.save_builds(connection, list_id, builds, advance)
            if settings.get(connection, settings.DEFAULT_WORD_LIST) is None:
                settings.put(connection, settings.DEFAULT_WORD_LIST, word_list.name)
    if builds:
        models.bee.settle(archive)

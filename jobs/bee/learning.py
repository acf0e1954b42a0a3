"""Make a word list that the real game's days have corrected."""

import shlex
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from archive import stored_words
from archive.bee import day_queries
from archive.bee.history import RealDay, learn
from archive.db import Archive
from archive.errors import InputError
from archive.words import ENGLISH, Recipe, WordList, edits
from archive.words.stock import DEFAULT_LIST, STOCK_LISTS
from jobs.words.resolve import Choice, load


def learned(
    archive: Archive,
    name: str,
    base: str | None = None,
    until: date | None = None,
    *,
    replaces_list: bool = False,
) -> tuple[WordList, WordList]:
    """Give a list before and after the real days correct it. Its own edits win over those of its base."""
    with archive.reading() as connection:
        stored = stored_words.find(connection, name)
        old = stored_words.load(connection, stored) if stored else None
        is_learned = bool(stored and stored.learned_from)
        if (stored or name in STOCK_LISTS) and not (is_learned or replaces_list or base == name):
            raise InputError(
                f"{name} is another list. To learn from it: puzzle-archive words learn NEW_NAME "
                f"--from {shlex.quote(name)}\nTo put the learned list in its place, add --replace."
            )
        earlier = stored.learned_from if stored and is_learned else DEFAULT_LIST
        start = load(connection, Choice(base or earlier))
        is_stored = stored_words.find(connection, base or earlier)
        days = day_queries.real_days(connection, last=until)
    if not start.alphabet.spells(ENGLISH.letters):
        raise InputError(f"The real days are in English, and {start.name} has the alphabet {start.alphabet}.")
    new = _corrected(name, start, days, old.recipe if old else None)
    origin = start.name if is_stored else start.source
    new = replace(new, source=f"learned from {origin}", learned_from=origin)
    return old or start, new


def _corrected(name: str, start: WordList, days: Iterable[RealDay], own: Recipe | None) -> WordList:
    base = start.recipe
    recipe = replace(
        base,
        include=tuple(sorted({*base.include, *base.added} - edits.struck(base))),
        exclude=tuple(sorted({*base.exclude, *base.dropped} - {*base.added})),
        added=(),
        dropped=(),
    )
    if own:
        recipe = replace(
            recipe,
            added=own.added,
            dropped=own.dropped,
            named=tuple(sorted({*base.named, *own.named})),
            is_family_safe=own.is_family_safe or base.is_family_safe,
        )
    found = edits.apply(recipe, learn(start.words, days))
    return WordList(name, found, recipe, scores=start.scores, unfit=start.unfit)

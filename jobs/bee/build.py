"""Find and store every valid puzzle of a list."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from sqlalchemy import Connection

from archive import stored_words
from archive.bee import SIZES, STANDARD_SIZE, rules_named, tables
from archive.bee import queries as query
from archive.bee.tables import NewBuild
from archive.db import Archive, settings
from archive.errors import InputError
from archive.words import WordList
from jobs.runtime.progress import progress
from jobs.runtime.runs import Run, exclusive, recorded
from jobs.words.resolve import Choice
from jobs.words.store import LOCK, ensure

JOB = "bee"

Variant = tuple[int, str]
"""A size and a rule set."""


def build(
    archive: Archive,
    choice: Choice,
    rules: Iterable[str],
    size: int = STANDARD_SIZE,
    *,
    is_quiet: bool = False,
) -> list[query.Build]:
    rules = list(rules)
    if size not in SIZES or not rules:
        raise InputError(f"A build needs a rule set, and a size from {SIZES[0]} to {SIZES[-1]} as a number.")
    with recorded(archive, JOB) as run:
        with exclusive(archive, LOCK):
            name = ensure(archive, run, choice)
            builds = ensure_built(archive, run, name, rules, size)
        if not (run.notes or is_quiet):
            run.tell(f"The Bee puzzles of {name} are up to date.")
        for empty in (build for build in builds if not build.puzzle_count):
            run.tell(f"{name} makes no valid {empty.rules} puzzle of size {size}.")
        return builds


def ensure_built(
    archive: Archive, run: Run, name: str, rules: Sequence[str], size: int = STANDARD_SIZE
) -> list[query.Build]:
    """The caller holds the lists' lock."""
    with archive.reading() as connection:
        stored = stored_words.require(connection, name)
        missing = {(size, rule_set) for rule_set in rules} - stored_variants(connection, name)
        word_list = stored_words.load(connection, stored) if missing else None
    if word_list:
        builds = generate(word_list, missing)
        with archive.writing() as connection:
            write(connection, stored.id, builds)
            if settings.get(connection, settings.DEFAULT_WORD_LIST) is None:
                settings.put(connection, settings.DEFAULT_WORD_LIST, name)
        tables.settle(archive)
        for built in builds:
            run.note(f"Built the {built.rules} puzzles of size {size} from {name}.")
    with archive.reading() as connection:
        return [query.find_build(connection, name, rule_set, size) for rule_set in dict.fromkeys(rules)]


def stored_variants(connection: Connection, name: str) -> set[Variant]:
    return {(build.size, build.rules) for build in query.builds(connection) if build.word_list == name}


def generate(word_list: WordList, variants: Iterable[Variant]) -> list[NewBuild]:
    from archive.bee.generate import Hives

    builds = []
    with progress(f"Finding the puzzles of {word_list.name}") as advance:
        for size, group in groupby(sorted(variants), lambda variant: variant[0]):
            hives = Hives(word_list, size)
            for rules in (rules_named(name) for _, name in group):
                builds.append(NewBuild(rules.name, hives, hives.puzzles(rules), hives.words(rules)))
                advance()
    return builds


def write(connection: Connection, list_id: int, builds: Sequence[NewBuild]) -> None:
    with progress("Storing the puzzles", len(builds)) as advance:
        tables.save_builds(connection, list_id, builds, advance)


def recompute(connection: Connection) -> None:
    """After a restore, build the puzzles again, in the order in which they were first built."""
    stored = sorted(query.builds(connection), key=lambda one: one.id)
    connection.execute(tables.bee_builds.delete())
    for name, group in groupby(stored, lambda one: one.word_list):
        word_list = stored_words.require(connection, name)
        variants = [(one.size, one.rules) for one in group]
        builds = generate(stored_words.load(connection, word_list), variants)
        builds.sort(key=lambda one: variants.index((one.hives.size, one.rules)))
        write(connection, word_list.id, builds)

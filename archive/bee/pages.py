"""The Bee on the site: what a day's page gets, and what it adds to its days."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from archive import games, stored_words
from archive.bee import STANDARD_SIZE, Puzzle, lookup, queries, rules_named, solve
from archive.bee.picking import DAILY
from archive.bee.rules import rank_points
from archive.days import calendars
from archive.errors import MissingError
from archive.export.site.pages import Lazy, MenuEntry, Pages, Source, Values
from archive.translation import translatable
from archive.words.blocklist import blocked_words
from archive.words.tags import tag_of

_SAMPLES_TRIED = 100


def day_values(puzzle: Puzzle, bonus_words: Sequence[str], unlisted: Sequence[str]) -> Values:
    rules = rules_named(puzzle.rules)
    bonus = solve(puzzle.name, [*bonus_words, *unlisted], puzzle.rules).answers
    data = {
        "name": puzzle.name,
        "alphabet": puzzle.name,
        "shortestWord": rules.shortest_word,
        "points": puzzle.points,
        "ranks": [{"needed": points} for points in rank_points(puzzle.points).values()],
        "answers": [{"word": a.word, "points": a.points, "isPangram": a.is_pangram} for a in puzzle.answers],
        "bonus": bonus_words,
        "bonusPoints": {tag_of(answer.word): answer.points for answer in bonus},
    }
    return {"rules": rules, "data": data}


def add_pages(pages: Pages, source: Source, entry: MenuEntry) -> MenuEntry:
    connection = source.connection
    try:
        build = _build_to_look_up(source)
    except MissingError as error:
        return replace(entry, remark=f"The site has no Bee puzzles to look up. {error}")
    content = lookup.add_pages(pages, connection, build)
    without_days = {
        "lang": stored_words.language_of(connection, build.word_list),
        "sample": Lazy(content, partial(_sample, connection, build)),
    }
    labels = (translatable("Any letters"), translatable("Records"))
    return replace(
        entry,
        link=entry.link or lookup.ROUTES[0],
        others={**entry.others, **dict(zip(lookup.ROUTES, labels, strict=True))},
        card=entry.card or without_days,
        word_lists={*entry.word_lists, build.word_list},
    )


def _build_to_look_up(source: Source) -> queries.Build:
    """Unless the owner chooses, the lookup has the words and the rules of the days."""
    word_list, rules, size = source.selection
    calendar = calendars.of(source.connection, games.daily("bee"))
    has_its_list = stored_words.find(source.connection, calendar.word_list) is not None
    usual_list = calendar.word_list if has_its_list else None
    return queries.find_build(
        source.connection, word_list or usual_list, rules or calendar.rules, size or STANDARD_SIZE
    )


def _sample(connection: Connection, build: queries.Build) -> str | None:
    """Letters for Home to show while no day is published."""
    names = queries.names(connection, build, DAILY) or queries.names(connection, build)
    blocked = blocked_words(stored_words.language_of(connection, build.word_list))
    for name in random.Random(0).sample(names, min(len(names), _SAMPLES_TRIED)):
        answers = queries.show(connection, name, build.word_list, build.rules).answers
        if not any(answer.word in blocked for answer in answers):
            return name
    return None

"""The Bee on the site: what a day's page gets, and what it adds to its days."""

import random
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from archive.bee import Puzzle, lookup, rules_named
from archive.bee.picking import DAILY
from archive.errors import MissingError
from archive.export.site.pages import Lazy, MenuEntry, Pages, Source, Values
from archive.query import bee, words
from archive.translation import translatable
from archive.words.blocklist import blocked_words

_SAMPLES_TRIED = 100


def day_values(puzzle: Puzzle) -> Values:
    rules = rules_named(puzzle.rules)
    data = {
        "name": puzzle.name,
        "alphabet": puzzle.name,
        "shortestWord": rules.shortest_word,
        "points": puzzle.points,
        "ranks": [{"rank": rank, "needed": points} for rank, points in puzzle.ranks.items()],
        "answers": [{"word": a.word, "points": a.points, "isPangram": a.is_pangram} for a in puzzle.answers],
    }
    return {"rules": rules, "data": data}


def add_pages(pages: Pages, source: Source, entry: MenuEntry) -> MenuEntry:
    connection = source.connection
    try:
        build = bee.find_build(connection, source.word_list, source.rules, source.size)
    except MissingError as error:
        return replace(entry, remark=f"The site has no Bee puzzles to look up. {error}")
    content = lookup.add_pages(pages, connection, build)
    without_days = {
        "lang": words.language_of(connection, build.word_list),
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


def _sample(connection: Connection, build: bee.Build) -> str | None:
    """Letters for Home to show while no day is published."""
    names = bee.names(connection, build, DAILY) or bee.names(connection, build)
    blocked = blocked_words(words.language_of(connection, build.word_list))
    for name in random.Random(0).sample(names, min(len(names), _SAMPLES_TRIED)):
        answers = bee.show(connection, name, build.word_list, build.rules).answers
        if not any(answer.word in blocked for answer in answers):
            return name
    return None

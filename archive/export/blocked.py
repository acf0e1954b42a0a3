"""The slurs and obscenities that an export is about to publish."""

from collections import defaultdict
from datetime import date

from sqlalchemy import Connection, select

from archive.bee import rules_named
from archive.db.bee import bee_build_words
from archive.db.bee_days import Series
from archive.db.sanalouhos import sanalouhos_counts, sanalouhos_words
from archive.query import bee, bee_days, boggle, words
from archive.words import ENGLISH
from archive.words.blocklist import blocked_words

ByList = dict[str, set[str]]


def in_bee_answers(connection: Connection, build: bee.Build) -> ByList:
    word = bee_build_words.c
    query = select(word.word).where(word.build_id == build.id, word.word.in_(blocked_words()))
    return {build.word_list: set(connection.scalars(query))}


def in_sanalouhos(connection: Connection, today: date, *, on_board: bool = False) -> ByList:
    """Those in some solution, or all that are on a board."""
    word, counts, found = sanalouhos_words.c, sanalouhos_counts.c, defaultdict(set)
    for stored in words.stored_lists(connection):
        if stored.recipe.alphabet == ENGLISH:
            days = select(counts.day).where(counts.word_list == stored.name, counts.day <= today)
            query = select(word.word).where(word.day.in_(days), word.word.in_(blocked_words()))
            found[stored.name] = set(
                connection.scalars(query if on_board else query.where(word.solution_count > 0))
            )
    return found


def in_site(connection: Connection, build: bee.Build | None, series: Series, today: date) -> ByList:
    found = defaultdict(set, in_sanalouhos(connection, today, on_board=True))
    for collection in boggle.collections(connection):
        for score in boggle.best(connection, collection):
            found[collection.word_list] |= (
                boggle.answers(connection, collection, score.letters).keys() & blocked_words()
            )
    if build:
        shortest = rules_named(build.rules).shortest_word
        listed = words.blocked_in(connection, words.require(connection, build.word_list))
        found[build.word_list] |= {
            word for word in listed if len(word) >= shortest and len(set(word)) <= build.size
        }
    found[series.word_list].update(*bee_days.blocked_answers(connection, series, last=today).values())
    return found

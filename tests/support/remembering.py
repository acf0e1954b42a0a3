"""Work that a process of the program does once, and that the tests' thousands of commands would each repeat.

Each result is looked up by all that it depends on. A command in a process of its own remembers nothing.
"""

from functools import cache, partialmethod

import jinja2
from sqlalchemy import create_engine

from archive.db import sqlite
from archive.words import telling
from archive.words.frequencies import frequencies_of
from jobs.words import store


def remember_common_words(patch):
    patch.setattr(telling, "common_words", cache(telling.common_words))


def remember_frequencies(patch):
    known = {}

    def remembered(word_list):
        key = word_list.words, word_list.recipe
        if key not in known:
            known[key] = frequencies_of(word_list)
        return dict(known[key])

    patch.setattr(store, "frequencies_of", remembered)


def remember_templates(patch, folder):
    compiled = jinja2.FileSystemBytecodeCache(folder)
    with_cache = partialmethod(jinja2.Environment.__init__, bytecode_cache=compiled)
    patch.setattr(jinja2.Environment, "__init__", with_cache)


def remember_statements(patch):
    """SQLAlchemy keeps compiled statements by their dialect, of which each engine has its own."""
    first = create_engine("sqlite://")
    first.connect().close()
    first.dispose()
    compiled = {}

    def create_with_cache(*arguments, **options):
        engine = create_engine(*arguments, **options, execution_options={"compiled_cache": compiled})
        engine.dialect = first.dialect
        return engine

    patch.setattr(sqlite, "create_engine", create_with_cache)

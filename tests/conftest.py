import gc
import os
import random
import secrets
import shutil
import signal
import sqlite3
import tempfile
import time
import uuid
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings
from sqlalchemy import inspect

from archive.db import migrate
from archive.db.opening import open_for_writing
from archive.db.sqlite import driver_of
from archive.words import scowl
from jobs.runtime import clock
from jobs.sanalouhos.sources import chromium
from jobs.sanalouhos.today import helsinki_today
from tests.support import remembering
from tests.support.machine import memory_folder
from tests.support.needs import missing
from tests.support.postgres import PostgresServer, free_port
from tests.support.program import Program
from tests.support.server import serving
from tests.support.stand_in import ROW_WORDS, StandIn

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ALL_RULES = ("--rules", "online", "--rules", "riddler", "--rules", "print")
DATABASES = ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]


def pytest_configure():
    """The tests write and delete very many small files, which is much slower on a disk."""
    if "TMPDIR" not in os.environ and (folder := memory_folder()):
        os.environ["TMPDIR"] = tempfile.tempdir = folder


def pytest_collection_finish():
    """As in the program itself, garbage is looked for seldom, and never among the imports."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def _pure_work_is_remembered(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        remembering.remember_common_words(patch)
        remembering.remember_frequencies(patch)
        remembering.remember_templates(patch, tmp_path_factory.mktemp("templates"))
        remembering.remember_statements(patch)
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_real_site(tmp_path_factory):
    """Every address that the program knows leads to a closed loopback port, unless a test opens one."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("ENABLE1", "KOTUS", "SANALOUHOS"):
            patch.setenv(f"PUZZLE_ARCHIVE_{name}_URL", f"http://127.0.0.1:{free_port()}")
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        patch.delenv("PUZZLE_ARCHIVE_DB", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_is_heard():
    """A shell's background job ignores SIGINT, and would pass that on to the processes that tests stop."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _quick_new_archives(tmp_path_factory):
    """A new SQLite archive is copied from one that the migrations made. A process of its own migrates."""
    template, upgrade = tmp_path_factory.mktemp("template") / "empty.db", migrate.upgrade
    open_for_writing(template)
    with closing(sqlite3.connect(template)) as source:
        statements = list(source.iterdump())[1:-1]  # without its BEGIN and COMMIT

    def copy_or_upgrade(connection, revision="head"):
        if connection.dialect.name != "sqlite" or revision != "head" or inspect(connection).get_table_names():
            return upgrade(connection, revision)
        driver = driver_of(connection)
        for statement in statements:
            driver.execute(statement)
        driver.execute("UPDATE settings SET value = ? WHERE name = 'archive_id'", [uuid.uuid4().hex])
        driver.execute("UPDATE settings SET value = ? WHERE name = 'secret'", [secrets.token_hex()])
        return driver.execute("UPDATE journal SET entry = ?", [uuid.uuid4().hex])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrate, "upgrade", copy_or_upgrade)
        yield


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextmanager
def _secrets_from(seed):
    """An archive's id and its secret, and so its picks, are the same in each run of the tests."""
    rng = random.Random(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(uuid, "uuid4", lambda: uuid.UUID(int=rng.getrandbits(128), version=4))
        patch.setattr(secrets, "token_hex", lambda size=32: rng.randbytes(size).hex())
        yield


@pytest.fixture(scope="module", autouse=True)
def _secrets_of_a_module(request):
    with _secrets_from(request.node.nodeid):
        yield


@pytest.fixture(autouse=True)
def _secrets_of_a_test(request):
    with _secrets_from(request.node.nodeid):
        yield


@pytest.fixture
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture
def new_program(request, tmp_path_factory):
    """Makes a program with an archive of its own, which does not exist yet."""
    return partial(_new_program, request, tmp_path_factory)


def _new_program(request, tmp_path_factory, database):
    if database == "sqlite":
        return Program(tmp_path_factory.mktemp("archive") / "puzzles.db")
    server = request.getfixturevalue("postgres")
    url = server.new_database()
    request.addfinalizer(partial(server.drop_database, url))
    return Program(url)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "database" in metafunc.fixturenames:
        metafunc.parametrize("database", DATABASES, indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"_chromium", "postgres"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def database(request):
    return getattr(request, "param", "sqlite")


@pytest.fixture
def program(new_program, database):
    return new_program(database)


@pytest.fixture
def lone(tmp_path):
    """For what does not depend on the database."""
    return Program(tmp_path / "puzzles.db")


@pytest.fixture(scope="session")
def small_words():
    return [word for word in scowl().words if not word.strip("adegilmnrst") and len(word) <= 7]


@pytest.fixture(scope="session")
def small_list(small_words, tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "small.txt"
    path.write_text("\n".join(small_words))
    return path


@pytest.fixture(scope="session")
def shared_archive(request, tmp_path_factory):
    """Makes an archive once for each database and row of commands. Tests must not change it."""

    @cache
    def make(database, *commands):
        is_sqlite = database == "sqlite"
        target = tmp_path_factory.mktemp("shared") / "puzzles.db" if is_sqlite else None
        program = Program(target or request.getfixturevalue("postgres").new_database())
        with _secrets_from(repr([Path(str(word)).name for command in commands for word in command])):
            for command in commands:
                program.run(*command)
        return program

    return make


@pytest.fixture
def built(shared_archive, database, small_list):
    """The small list's Bee puzzles."""
    return shared_archive(database, ("bee", "build", "--words", small_list, *ALL_RULES))


@pytest.fixture
def _scowl_is_stored(lone, shared_archive):
    shutil.copy(
        shared_archive("sqlite", ("words", "add", "scowl"), ("words", "default", "scowl")).db, lone.db
    )


@pytest.fixture
def _scowl_is_built(lone, shared_archive):
    shutil.copy(shared_archive("sqlite", ("bee", "build", "--words", "scowl")).db, lone.db)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def site(monkeypatch):
    """The stand-in site, which the program is pointed at."""
    stand_in = StandIn(helsinki_today)
    with serving(stand_in) as url:
        monkeypatch.setenv("PUZZLE_ARCHIVE_SANALOUHOS_URL", url)
        stand_in.url = url
        yield stand_in
        stand_in.closing.set()
    assert not stand_in.was_waited_out, "the program sat through a hang instead of timing out"


@pytest.fixture(scope="session")
def animals(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "animals.txt"
    path.write_text("\n".join(ROW_WORDS), encoding="utf-8")
    return path


@pytest.fixture
def finnish(program, shared_archive, animals):
    """An archive whose `kotus` list solves the stand-in's boards."""
    add = ("words", "add", animals, "--name", "kotus")
    if program.is_sqlite:
        shutil.copy(shared_archive("sqlite", add).db, program.db)
    else:
        program.run(*add)
    return program


@pytest.fixture
def frozen(monkeypatch):
    """Stops the program's clock at `frozen.now`."""
    frozen = SimpleNamespace(now=datetime(2027, 2, 3, 10, tzinfo=UTC))
    monkeypatch.setattr(clock, "now", lambda: frozen.now)
    return frozen


@pytest.fixture
def machine_zone():
    """Sets the machine's time zone."""
    with pytest.MonkeyPatch.context() as patch:

        def set_zone(name):
            patch.setenv("TZ", name)
            time.tzset()

        yield set_zone
    time.tzset()


@pytest.fixture(scope="session")
def _chromium():
    try:
        chromium.find_programs()
    except chromium.BrowserError:
        missing("Chromium and its driver")


@pytest.fixture(scope="session")
def few_list(small_words, tmp_path_factory):
    """Just enough words for a month of Bees."""
    path = tmp_path_factory.mktemp("lists") / "few.txt"
    path.write_text("\n".join(word for word in small_words if not {"s", "m"} & {*word}))
    return path

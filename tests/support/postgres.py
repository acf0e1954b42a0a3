"""A throwaway PostgreSQL server on a loopback port."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.needs import missing

PASSWORD = "s3cret-Pa55"


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def _programs():
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    if not found:
        missing("a PostgreSQL server (initdb)")
    return Path(found[0]).parent


class PostgresServer:
    def __init__(self):
        self._programs = _programs()
        self._user = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root
        self._numbers = itertools.count()
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="puzzle-archive-pg-"))
        (self.folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self.folder, self._user)
        # A real locale, under which text would not sort by code point unless the schema says so.
        locale = ["--locale=C", "--locale-provider=icu", "--icu-locale=en-US", "--encoding=UTF8"]
        self._run("initdb", "--no-sync", "--username=owner", "--auth=md5", "--pwfile=password", *locale)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def url(self, database, user="owner"):
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"archive_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url):
        """At once, since files that have reached the disk can take minutes to delete."""
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata=data", *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

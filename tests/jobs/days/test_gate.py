"""A destination stays public or private. The clock stands at Wednesday 2027-02-03, 10:00 UTC."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from tests.support.program import Program
from tests.support.site import contents

pytestmark = pytest.mark.usefixtures("frozen")

PUBLIC = ["export site out", "export answers out", "export answers out --puzzle boggle"]
PRIVATE = ["export days out --format text", "dump out", "backup out/whole", "copy out/whole.db"]


@pytest.fixture
def paper(program, few_list):
    program.run("config", "set", "site.sections", "bee,boggle")
    for game in ("bee", "boggle"):
        program.run(game, "plan", "--days", 2, "--words", few_list)
    return program


@pytest.mark.parametrize("public", PUBLIC)
def test_nothing_private_goes_into_a_public_folder(paper, public):
    paper.run(*public.split())
    before = contents(Path("out"))
    for private in PRIVATE:
        assert "readers would find" in paper.error(*private.split())
    assert "readers would find" in paper.error("sql", "SELECT * FROM Days", "--out", "out/days.csv")
    assert "readers would find" in Program("out/new.db").error("config", "set", "level", "easy")
    assert contents(Path("out")) == before
    paper.run("sql", "SELECT * FROM bee_words", "--out", "out/words.csv")


@pytest.mark.parametrize("private", PRIVATE)
def test_a_private_folder_is_not_published(paper, private):
    paper.run(*private.split())
    before = contents(Path("out"))
    for public in PUBLIC:
        assert "readers would find" in paper.error(*public.split())
    assert contents(Path("out")) == before


@pytest.mark.both_databases
@pytest.mark.parametrize(("first", "second"), [(["--public"], []), ([], ["--public"])])
def test_a_backup_stays_what_it_was_first_written_as(paper, first, second):
    paper.run("backup", "www/a.db", *first)
    before = Path("www/a.db").read_bytes()
    assert "readers would find" in paper.error("backup", "www/a.db", "--replace", *second)
    assert Path("www/a.db").read_bytes() == before
    paper.run("backup", "www/a.db", "--replace", *first)


@pytest.mark.both_databases
def test_a_public_backup_has_only_editions_and_is_a_publication(program, write, frozen):
    real = {"center": "t", "others": "aeidrs", "solutions": ["tirades", "astride"]}
    program.run("bee", "import", write("real.json", json.dumps({"20240511": real})))
    program.run("bee", "set", "2027-02-03", "saehirt", "--words", write("mine.txt", "hastier\nshit\nshirt\n"))
    program.run("backup", "public.db", "--public")
    public = Program("public.db")
    assert public.column("SELECT word FROM day_words ORDER BY 1") == ["hastier", "shirt"]
    assert b"astride" not in Path("public.db").read_bytes()
    frozen.now -= timedelta(hours=12)
    assert "--replace" in program.error("bee", "remove", "2027-02-03")


def test_a_fork_cannot_change_a_day_in_a_public_backup(paper, new_program):
    paper.run("dump", "state")
    fork = new_program("sqlite")
    fork.run("restore", "state")
    paper.run("backup", "public.db", "--public")
    fork.run("bee", "veto", "2027-02-03", "--replace")
    assert "left alone" in fork.error("backup", "public.db", "--public", "--replace")

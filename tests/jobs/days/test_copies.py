"""One rule for backups, state folders and export folders, and nothing private where readers look."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.support.program import Program
from tests.support.site import contents

pytestmark = pytest.mark.usefixtures("frozen")

ROUND = ("schedule", "--once", "--jobs", "bee,export", "--site", "site")


@pytest.fixture
def paper(program, few_list):
    program.run("config", "set", "time-zone", "UTC")
    program.run("config", "set", "site.sections", "bee")
    program.run("bee", "plan", "--words", few_list)
    return program


@pytest.fixture
def restored(new_program):
    def restored(folder="state"):
        program = new_program("sqlite")
        program.run("restore", folder)
        return program

    return restored


@pytest.mark.both_databases
def test_a_fork_cannot_undo_the_other_forks_changes(paper, restored):
    paper.run("dump", "state")
    one, other = restored(), restored()
    one.run("words", "edit", "few", "--drop", "tire")
    one.run("config", "set", "site.title", "Ours")
    one.run("dump", "state")
    before = contents(Path("state"))
    for stale in (other, paper):
        refusal = stale.error("dump", "state")
        assert all(loss in refusal for loss in ("dropped tire", "site.title", "restore it"))
    assert contents(Path("state")) == before


@pytest.mark.parametrize("write_over", [("dump", "state"), ("export", "site", "site")])
def test_a_veto_before_midnight_cannot_change_what_a_runner_has_published(
    paper, restored, frozen, write_over
):
    frozen.now = datetime(2027, 2, 3, 23, 50, tzinfo=UTC)
    paper.run(*ROUND, "--state", "state")
    at_home = restored()
    at_home.run("bee", "veto", "2027-02-04")
    frozen.now += timedelta(minutes=15)
    restored().run(*ROUND, "--state", "state")
    assert "2027-02-04" in at_home.error(*write_over)


@pytest.mark.both_databases
def test_a_backup_replaces_only_one_that_it_descends_from(paper, lone, few_list):
    paper.run("backup", "backup.db")
    lone.run("bee", "plan", "--words", few_list)
    assert "another archive" in lone.error("backup", "backup.db", "--replace")
    paper.run("bee", "veto", "2027-02-05")
    paper.run("backup", "backup.db", "--replace")
    Program("backup.db").run("bee", "veto", "2027-02-06")
    assert "2027-02-06" in paper.error("backup", "backup.db", "--replace")


def test_an_idle_round_adds_no_entry(paper, frozen):
    paper.run(*ROUND)
    entries = paper.rows("SELECT * FROM journal")
    frozen.now += timedelta(hours=1)
    paper.run(*ROUND)
    assert paper.rows("SELECT * FROM journal") == entries


def test_the_migrations_give_each_new_archive_a_secret_of_its_own():
    programs = [Program("first.db"), Program("second.db")]
    for program in programs:
        program.process("config", "set", "time-zone", "UTC")
    first, second = (
        program.value("SELECT value FROM settings WHERE name = 'secret'") for program in programs
    )
    assert first != second


def test_each_archive_picks_its_own_days_and_its_copies_pick_the_same(paper, lone, restored, small_list):
    later = ("bee", "plan", "--from", "2027-03-01", "--words", small_list, "--level", "any")
    paper.run("words", "add", small_list)
    paper.run("dump", "state")
    paper.run("backup", "backup.db")
    picks = paper.json(*later, "--dry-run")
    assert paper.json(*later) == restored().json(*later) == Program("backup.db").json(*later) == picks
    same = [ours for ours, theirs in zip(picks, lone.json(*later), strict=True) if ours == theirs]
    assert len(same) <= 2  # the list has so few puzzles that a day may agree by chance


@pytest.mark.both_databases
def test_a_public_backup_holds_no_coming_day_no_secret_no_path_and_no_run(paper, few_list):
    paper.run("bee", "veto", "2027-02-05")
    paper.run("sanalouhos", "plan", "--days", 2)
    paper.run("backup", "public.db", "--public")
    secrets = paper.column("SELECT value FROM settings WHERE name IN ('secret', 'archive_id')")
    [today, tomorrow] = paper.column("SELECT letters FROM sanalouhos_boards ORDER BY day")
    data = Path("public.db").read_bytes()
    private = [*secrets, tomorrow, str(few_list.parent), *(f"2027-02-0{day}" for day in range(4, 10))]
    assert ([text for text in private if text.encode() in data], today.encode() in data) == ([], True)
    with closing(sqlite3.connect("public.db")) as file:
        assert file.execute(
            "SELECT count(*) FROM days UNION ALL SELECT count(*) FROM job_runs"
        ).fetchall() == [(2,), (0,)]
    paper.run("backup", "public.db", "--public", "--replace")
    paper.run("backup", "whole.db")
    assert "another archive" in Program("public.db").error("backup", "whole.db", "--replace")


@pytest.mark.parametrize(
    "command",
    [
        ("backup", "site/copy.db"),
        ("copy", "site/copy.db"),
        ("dump", "site/state"),
        ("crossword", "daily", "--out", "site/next.xd"),
        ("export", "days", "site/print"),
        ("sanalouhos", "dump", "site/boards.csv"),
        (*ROUND, "--state", "site/state"),
    ],
    ids=" ".join,
)
def test_coming_days_stay_out_of_a_site(paper, command):
    if command[0] == "crossword":
        paper.run("crossword", "plan", "--days", 1, "--words", "scowl")
    paper.run("export", "site", "site")
    before = contents(Path("site"))
    assert "readers would find" in paper.error(*command)
    assert contents(Path("site")) == before
    paper.run("backup", "site/public.db", "--public")


@pytest.mark.parametrize("command", [("backup", "site/copy.db"), ("dump", "site/state")], ids=" ".join)
def test_a_site_stays_away_from_coming_days(paper, command):
    assert "readers would find" in paper.error(*ROUND, "--state", "site/state")
    assert "readers would find" in paper.error("export", "site", Path(paper.db).parent)
    paper.run(*command)
    assert "would learn the coming days" in paper.error("export", "site", "site")


def test_no_archive_is_restored_into_a_site(paper):
    paper.run("export", "site", "site")
    paper.run("dump", "state")
    assert "readers would find" in Program("site/copy.db").error("restore", "state")


@pytest.mark.parametrize("command", [("backup", "out/copy.db"), ("dump", "out/state")], ids=" ".join)
def test_coming_days_stay_out_of_the_answer_files(paper, command):
    paper.run("export", "answers", "out")
    assert "readers would find" in paper.error(*command)


def test_a_round_that_names_the_former_default_list_takes_no_day_off_the_site(paper, small_list, frozen):
    round_ = ("schedule", "--once", "--jobs", "bee,export", "--site", "site", "--words", "few")
    paper.run(*round_)
    frozen.now += timedelta(1)
    paper.run("words", "add", small_list)
    paper.run("words", "default", "small")
    before = contents(Path("site"))
    assert "removed (it was" not in paper.run(*round_).stderr
    assert paper.column("SELECT DISTINCT word_list FROM days") == ["small"]
    assert {name for name in before if "2027" in str(name)} < {*contents(Path("site"))}
    assert "removed (it was" not in paper.run(*round_[:-1], "small").stderr


def test_a_struck_word_leaves_the_sheets_of_every_format(paper):
    paper.run("export", "days", "print", "--format", "text")
    word = paper.value("SELECT min(word) FROM day_words WHERE day = '2027-02-03' AND length(word) = 4")
    assert word in re.findall(r"\w+", Path("print/2027-02-03.txt").read_text().lower())
    paper.run("words", "edit", "few", "--drop", word)
    paper.run("export", "days", "print", "--format", "json", "--from", "2027-02-05", "--days", 1)
    assert word not in re.findall(r"\w+", Path("print/2027-02-03.txt").read_text().lower())


def test_the_sheets_of_an_emptied_day_go_even_if_the_export_finds_no_day(paper):
    paper.run("export", "days", "print", "--format", "text")
    paper.run("bee", "remove", "2027-02-05")
    paper.error("export", "days", "print", "--format", "json", "--from", "2027-02-05", "--days", 1)
    assert not Path("print/2027-02-05.txt").exists()


def test_no_sheet_of_a_vetoed_puzzle_stays(paper):
    paper.run("export", "days", "print", "--format", "json")
    paper.run("export", "days", "print", "--format", "text")
    paper.run("bee", "veto", "2027-02-05", "2027-02-08")
    paper.run("export", "days", "print", "--format", "text", "--from", "2027-02-05", "--days", 1)
    left = {path.name for path in Path("print").glob("2027-02-0[568].*")}
    assert left == {"2027-02-05.txt", "2027-02-06.json", "2027-02-06.txt"}

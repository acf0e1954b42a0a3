import errno
import json
import os
import shutil
from contextlib import suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import pytest

from archive.db import models, open_for_writing
from archive.state import files
from archive.state import folder as state_folder
from archive.state.folder import COMPUTED, KEPT
from jobs import state
from tests.support.content import assert_sound, content, fill
from tests.support.program import Program
from tests.support.site import contents
from tests.support.stand_in import ROW_WORDS, letters_of
from tests.support.state import all_rows

ODD_TEXT = 'a "b" \\n None\t\u2028 <<<<<<< \U0001f41d\n=======\nend'


@pytest.fixture(scope="module")
def full(tmp_path_factory, few_list):
    """An archive with a little of everything, whose files are gone, and its dump."""
    folder, lists = tmp_path_factory.mktemp("full"), tmp_path_factory.mktemp("secret-place")
    program = Program(folder / "puzzles.db")
    fill(program, lists)
    (lists / "scored.txt").write_text("game;50\nplea;20\nquiet;35\n")
    (lists / "board.txt").write_bytes("".join(ROW_WORDS[1:]).encode("utf-16"))
    program.run("words", "add", lists / "scored.txt", "--credit", "By me")
    program.run("words", "edit", "scored", "--add", "mega", "--drop", "plea")
    program.run("sanalouhos", "add", "2024-05-12", lists / "board.txt", "--words", "animals")
    program.run("bee", "build", "--words", few_list, "--rules", "print")
    program.run("bee", "plan", "--words", "few", "--from", "2040-01-01", "--days", 3)
    program.run("bee", "veto", "2040-01-02", "--words", "few")
    program.run("config", "set", "site.about", ODD_TEXT)
    shutil.rmtree(lists)
    program.run("dump", folder / "state", "--with-history")
    program.state = folder / "state"
    return program


@pytest.fixture
def folder(full, tmp_path):
    return shutil.copytree(full.state, tmp_path / "state")


@pytest.fixture
def twin(full, lone):
    """A copy that a test may change."""
    shutil.copy(full.db, lone.db)
    return lone


def test_every_table_is_either_kept_or_computed():
    declared = [*(kept.table for kept in KEPT.values()), *COMPUTED]
    assert sorted(table.name for table in declared) == sorted(models.tables.tables)


@pytest.mark.both_databases
def test_a_restore_gives_the_same_rows_and_the_same_dump(full, program, lone, write):
    program.run("restore", full.state)
    assert_sound(program)
    assert content(program) == content(full)
    assert all_rows(program) == all_rows(full)
    program.run("dump", "again", "--with-history")
    assert contents(Path("again")) == contents(full.state)
    if not program.is_sqlite:
        lone.run("restore", "again")
        assert all_rows(lone) == all_rows(full)
    program.run("sanalouhos", "remove", "2024-05-12", "--replace")  # these two take the next ids
    program.run("words", "add", write("mine.txt", "game\n"))


def test_an_export_folder_stays_the_restored_archives_own(twin, new_program, full):
    twin.run("export", "answers", "answers", "--puzzle", "sanalouhos")
    restored = new_program("sqlite")
    restored.run("restore", full.state)
    assert restored.json("export", "answers", "answers", "--puzzle", "sanalouhos")["written"] == 0


def test_a_board_keeps_its_solutions_after_its_list_is_gone(twin, program):
    twin.run("words", "remove", "animals")
    twin.run("dump", "state", "--with-history")
    program.run("restore", "state")
    assert program.value("SELECT count(*) FROM sanalouhos_solutions")
    assert all_rows(program) == all_rows(twin)


def test_a_dump_holds_no_path_and_no_password(twin, site, monkeypatch, tmp_path, frozen):
    url = site.url.replace("//", "//me:hunter2@")
    site.api = lambda request: request.reply(status=503, Retry_After=900)
    twin.run("sanalouhos", "fetch", "--source", "api", "--url", url, status=1)
    frozen.now += timedelta(days=1)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "secret-place/certificates.pem"))
    assert "secret-place" in twin.run("sanalouhos", "fetch", "--source", "api", status=1).stderr
    assert "private repository" in twin.run("dump", "state").stderr
    text = b"".join(contents(tmp_path / "state").values()).decode()
    assert "no_requests_before" in text
    assert "private repository" in text
    assert not [secret for secret in ("hunter2", "secret-place", str(tmp_path.parent)) if secret in text]


def test_real_days_go_in_only_when_asked_and_then_stay(full):
    assert not full.json("dump", "state")["has_history"]
    assert not list(Path("state").glob("*history*"))
    assert full.json("dump", "state", "--with-history")["has_history"]
    assert full.json("dump", "state") == {"folder": "state", "changed_files": [], "has_history": True}


def test_a_day_adds_a_few_lines_and_an_idle_round_changes_no_byte(twin, site, frozen, animals):
    twin.run("words", "add", animals, "--name", "kotus")

    def lines_after_a_round():
        twin.run("schedule", "--once", "--jobs", "sanalouhos,bee", "--words", "few", "--rules", "online")
        changed = twin.json("dump", "state")["changed_files"]
        return {line for text in contents(Path("state")).values() for line in text.splitlines()}, changed

    first, _ = lines_after_a_round()
    frozen.now += timedelta(hours=1)
    assert lines_after_a_round() == (first, [])
    frozen.now += timedelta(days=1)
    added = lines_after_a_round()[0] - first
    assert any(letters_of(frozen.now.date()).encode() in line for line in added)
    assert len([line for line in added if line.startswith(b"[")]) <= 15


DAMAGE = {
    "a changed letter": (lambda lines: [*lines[:2], lines[2].replace(b"20", b"21"), *lines[3:]], 3),
    "a lost line": (lambda lines: lines[:2] + lines[3:], 3),
    "a doubled line": (lambda lines: lines[:3] + lines[2:], 4),
    "a cut line": (lambda lines: [*lines[:3], lines[3][:20]], 4),
    "a cut file": (lambda lines: lines[:3], 4),
    "only a heading": (lambda lines: lines[:1], 2),
    "an empty file": (lambda lines: [], 1),
    "other bytes": (lambda lines: [lines[0], b"\xff\x00", *lines[1:]], 2),
    "a conflict": (lambda lines: [*lines[:2], b"<<<<<<< HEAD", lines[2], b"=======", *lines[3:]], 3),
}


@pytest.mark.parametrize(("damage", "number"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_refused_with_its_file_and_line(folder, shared_archive, damage, number):
    empty, path = shared_archive("sqlite", ("upgrade",)), folder / "calendar_days.jsonl"
    path.write_bytes(b"\n".join(damage(path.read_bytes().splitlines())))
    assert f"{path}, line {number}: " in empty.error("restore", folder)
    assert empty.value("SELECT count(*) FROM word_lists") == 0


@pytest.mark.parametrize("name", ["state.json", "words.jsonl"])
def test_a_missing_file_is_named(folder, lone, name):
    (folder / name).unlink()
    assert name in lone.error("restore", folder)


def test_a_conflict_stops_a_dump_too(folder, full):
    path = folder / "state.json"
    path.write_text(path.read_text().replace(' "format"', '<<<<<<< HEAD\n "format"'))
    before = contents(folder)
    assert "state.json, line 3: it is the mark of a merge conflict" in full.error("dump", folder)
    assert contents(folder) == before


def test_files_of_two_dumps_are_refused(folder, twin, program):
    manifest = (folder / "state.json").read_bytes()
    twin.run("bee", "plan", "--days", 1, "--from", "2040-02-01", "--words", "few")
    twin.run("dump", folder)
    (folder / "state.json").write_bytes(manifest)
    assert "not from the same dump" in program.error("restore", folder)


def test_a_dump_that_stops_at_any_step_is_whole_or_not_there(folder, twin, monkeypatch):
    """Each step that changes the folder is made to fail in turn, with no cleaning up, as in a kill."""
    before = state_folder.read(folder)
    twin.run("words", "remove", "scored")
    twin.run("bee", "plan", "--days", 1, "--from", "2040-02-01", "--words", "few")
    twin.run("dump", shutil.copytree(folder, "whole"))
    after, outcomes = state_folder.read(Path("whole")), []
    for last_step in range(100):
        stopped, steps = Path(shutil.copytree(folder, f"stopped-{last_step}")), iter(range(last_step))
        with monkeypatch.context() as patch:
            patch.setattr(shutil, "rmtree", Mock())
            for name in ("fsync", "rename", "replace", "rmdir"):
                patch.setattr(os, name, partial(_unless_killed, steps, getattr(os, name)))
            with suppress(KeyboardInterrupt):
                state.dump(open_for_writing(twin.db), stopped)
        outcomes.append([before, after].index(state_folder.read(stopped)))
        if next(steps, None) is not None:
            break
        shutil.rmtree(next(stopped.glob("*.draft"), "none"), ignore_errors=True)
        twin.run("dump", stopped)
        assert contents(stopped) == contents(Path("whole"))
    assert outcomes == sorted(outcomes)
    assert min(outcomes.count(0), outcomes.count(1)) > 3


def _unless_killed(steps, step, *arguments):
    if next(steps, None) is None:
        raise KeyboardInterrupt
    return step(*arguments)


def test_a_full_disk_leaves_the_folder_as_it_was(folder, twin, monkeypatch):
    before = contents(folder)
    twin.run("bee", "plan", "--days", 1, "--from", "2040-02-01", "--words", "few")
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    assert "No space left" in twin.error("dump", folder)
    assert contents(folder) == before


def test_a_large_table_is_cut_into_parts(full, twin, program, monkeypatch):
    twin.run("config", "set", "site.about", "ä" * 2000)  # one line that is longer than a part
    with monkeypatch.context() as patch:
        patch.setattr(files, "LARGEST_PART", 1001)
        twin.run("dump", "state", "--with-history")
    assert max(path.stat().st_size for path in Path("state").glob("*.jsonl")) <= 1001
    program.run("restore", "state")
    assert all_rows(program) == all_rows(twin)
    twin.run("dump", "state")
    assert not list(Path("state").glob("*.2.jsonl"))
    assert files.LARGEST_PART < 100 * 2**20


def test_a_failure_while_computing_stores_nothing(full, lone, monkeypatch):
    monkeypatch.setattr("jobs.bee.build.recompute", Mock(side_effect=KeyboardInterrupt))
    lone.run("restore", full.state, status=130)
    assert lone.value("SELECT count(*) FROM sanalouhos_boards") == 0


def test_a_folder_that_windows_checked_out_is_the_same(folder, full, lone):
    for path in folder.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    (folder / "README.md").write_text("Mine")
    lone.run("restore", folder)
    assert all_rows(lone) == all_rows(full)
    assert lone.json("dump", folder)["changed_files"] == []


@pytest.mark.parametrize(
    "command",
    [
        ("bee", "plan", "--days", "1", "--from", "2040-02-01", "--words", "few"),
        ("bee", "veto", "2040-01-03", "--words", "few"),
        ("bee", "remove", "2040-01-03", "--words", "few"),
        ("sanalouhos", "add", "2024-05-13", "y" * 30, "--words", "animals"),
        ("sanalouhos", "add", "2024-05-12", "y" * 30, "--words", "animals", "--replace"),
        ("sanalouhos", "remove", "2024-05-12", "--replace"),
        ("words", "edit", "scored", "--drop", "game"),
        ("words", "remove", "scored"),
        ("words", "default", "scored"),
        ("config", "set", "site.title", "Ours"),
        ("boggle", "add", "game/plea", "--words", "scored"),
        ("grids", "count", "4"),
    ],
    ids=" ".join,
)
def test_an_archive_that_is_behind_leaves_the_folder_alone(folder, full, twin, command):
    twin.run(*command)
    twin.run("dump", folder)
    before = contents(folder)
    assert "which the archive lacks" in full.error("dump", folder)
    assert contents(folder) == before


def test_archives_do_not_mix(folder, lone, write):
    lone.run("words", "add", write("mine.txt", "game\n"))
    assert "another archive" in lone.error("dump", folder)
    assert "not empty" in lone.error("restore", folder)
    assert "not a state folder" in lone.error("restore", "elsewhere")
    state.resume(open_for_writing(lone.db), folder)
    assert lone.column("SELECT word FROM words") == ["game"]


def test_a_newer_releases_folder_is_left_alone(folder, full, lone):
    manifest = json.loads((folder / "state.json").read_text())
    for newer in ({"revision": "9999"}, {"format": files.FORMAT + 1}):
        (folder / "state.json").write_text(json.dumps(manifest | newer))
        assert "state.json was written by a newer release" in lone.error("restore", folder)
        assert "newer release" in full.error("dump", folder)

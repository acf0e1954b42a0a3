"""Helpers make work quicker, and never change its result."""

import os
from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest

from archive.errors import InputError
from archive.export import answers
from jobs import export, site_helpers
from jobs.runtime import helpers
from jobs.sanalouhos import solve
from tests.support.site import contents
from tests.support.stand_in import ROW_WORDS


def with_pids(items):
    return ((item, os.getpid()) for item in items)


def dying_at_five(asker, items):
    for item in items:
        if item == 5 and os.getpid() != asker:
            os._exit(1)
        yield item


def refusing_five(items):
    for item in items:
        if item == 5:
            raise InputError("Not five.")
        yield item


@pytest.fixture(autouse=True)
def _helpers_find_the_tests(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


@pytest.fixture
def always_helped(monkeypatch):
    def switch_on():
        monkeypatch.setattr(helpers, "core_count", lambda: 2)
        monkeypatch.setattr(site_helpers, "_LEAST_SHARE", 1)
        monkeypatch.setattr(solve, "_LEAST_SHARE", 1)

    return switch_on


@pytest.fixture
def paper(finnish, few_list, frozen):
    finnish.run("config", "set", "site.sections", "bee,sanalouhos")
    finnish.run("bee", "plan", "--days", 3, "--words", few_list)
    frozen.now += timedelta(2)
    finnish.run("sanalouhos", "add", "2027-02-03", *ROW_WORDS[:6])
    finnish.run("sanalouhos", "add", "2027-02-04", *ROW_WORDS[1:7])
    return finnish


def test_the_results_come_in_order_from_other_processes():
    with helpers.results_of(with_pids, range(7), 2) as results:
        items, pids = zip(*results, strict=True)
    assert items == tuple(range(7))
    assert len(set(pids) - {os.getpid()}) == 2


def test_what_a_dead_helper_left_is_done_all_the_same():
    with helpers.results_of(partial(dying_at_five, os.getpid()), range(9), 2) as results:
        assert list(results) == list(range(9))


def test_a_helpers_error_is_raised_as_it_is():
    with helpers.results_of(refusing_five, range(9), 2) as results, pytest.raises(InputError, match="five"):
        list(results)


@pytest.mark.slow
@pytest.mark.both_databases
def test_helpers_make_the_same_site(paper, always_helped, monkeypatch):
    paper.run("export", "site", "alone")
    always_helped()
    monkeypatch.setattr(site_helpers, "open_archive", None)  # so that only a helper can do a helper's work
    monkeypatch.setattr(answers, "as_lines", None)
    paper.run("export", "site", "shared_with_helpers")
    alone, shared_with_helpers = contents(Path("alone")), contents(Path("shared_with_helpers"))
    assert {
        name for name in alone | shared_with_helpers if alone.get(name) != shared_with_helpers.get(name)
    } <= {".puzzle-archive.json"}


@pytest.mark.slow
def test_a_change_while_the_helpers_start_does_not_reach_half_of_the_site(paper, always_helped, monkeypatch):
    def helped_after_a_change(*arguments):
        paper.execute("INSERT INTO settings VALUES ('site.title', 'Too late')")
        return site_helpers.shared_with_helpers(*arguments)

    always_helped()
    monkeypatch.setattr(export, "shared_with_helpers", helped_after_a_change)
    paper.run("export", "site", "site")
    assert Path("site/bee/2027-02-04.html").exists()
    assert not [name for name, data in contents(Path("site")).items() if b"Too late" in data]


@pytest.mark.slow
def test_helpers_restore_the_same_solutions(paper, lone, always_helped):
    paper.run("dump", "state")
    always_helped()
    lone.run("restore", "state")
    for table in ("sanalouhos_solutions", "sanalouhos_words", "sanalouhos_counts"):
        query = f"SELECT * FROM {table} ORDER BY 1, 2"
        assert lone.rows(query) == paper.rows(query) != []

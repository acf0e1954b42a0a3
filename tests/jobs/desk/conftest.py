import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.desk import running_desk

TODAY = datetime.now(UTC).date()
PAST = TODAY - timedelta(2)
COMING = TODAY + timedelta(2)
EMPTY = TODAY + timedelta(9)


@pytest.fixture
def paper(program, shared_archive, small_list):
    """It has Bees and crosswords from two days ago on, for a week."""
    commands = (
        ("bee", "plan", "--from", PAST, "--words", small_list),
        ("crossword", "plan", "--from", PAST),
        ("config", "set", "site.sections", "bee,crossword"),
    )
    if program.is_sqlite:
        shutil.copy(shared_archive("sqlite", *commands).db, program.db)
    else:
        for command in commands:
            program.run(*command)
    return program


@pytest.fixture
def desk(paper, tmp_path):
    with running_desk("--site", tmp_path / "site", db=paper.db) as client:
        yield client


def puzzles(program, game):
    return {day["day"]: day["puzzle"] for day in json.loads(program.run(game, "days", "--json").stdout)}

"""A new daily game is its own folder and one line."""

import json
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.support.desk import START, running_desk
from tests.support.needs import ROOT
from tests.support.site import broken_links, page_of

PROGRAM = """
import json, sys
from archive.listings import LISTINGS, Listing
LISTINGS["scramble"] = Listing("Put letters in order.", "tests.toy.game")

from click.testing import CliRunner
from jobs.cli.main import cli
results = [CliRunner().invoke(cli, line.split(), catch_exceptions=False) for line in sys.argv[1:]]
assert not [result.output for result in results if result.exit_code]

from archive.db import open_archive
from archive.query import today
with open_archive("new.db").reading() as connection:
    print(json.dumps([today.scramble(connection).puzzle, *(result.stdout for result in results)]))
"""


def test_it_has_days_a_page_a_sheet_a_feed_entry_and_a_place_in_the_state_folder(write):
    write("mine.txt", "heart\nearth\nlemon\nmelon\nstone\ntits\nstit\nplate\npetal\n")
    now, later = date.today(), date.today() + timedelta(days=5)  # noqa: DTZ011
    commands = [
        "--help",
        "config set site.url https://example.org/",
        "config set scramble.title Jumble",
        f"scramble set {now} tits --words mine.txt",
        f"scramble plan --from {later} --days 2 --length 5",
        f"scramble veto {later}",
        f"scramble remove {later}",
        "schedule --once --jobs scramble,export --plan-days 2 --site site --answers answers --state state",
        "export days print --puzzle scramble --format text --days 1",
        "export days print --puzzle scramble",
        "status",
        "scramble days --json",
        "--db new.db restore state",
        "--db new.db scramble days --json",
        "--db new.db scramble daily --answers",
    ]
    started = [sys.executable, "-c", f"import sys; sys.path.append({str(ROOT)!r}){PROGRAM}", *commands]
    puzzle, *printed = json.loads(subprocess.run(started, stdout=subprocess.PIPE, check=True).stdout)
    assert "Put letters in order." in printed[0]
    assert printed[-4] == printed[-2]
    assert [day["flagged_words"] for day in json.loads(printed[-2])] == [[], [], []]
    assert printed[-1].split()[-1] == "stit"
    assert page_of(Path(f"site/scramble/{now}.html")).find(id="letters").text == puzzle == "istt"
    assert "&lt;4 letters&gt;" in Path("site/scramble/today.html").read_text()
    assert (
        Path(f"site/scramble/{now}.txt").read_text()
        == Path(f"answers/scramble/{now}.txt").read_text()
        == "stit\n"
    )
    assert f"scramble/{now}.html" in Path("site/feed.xml").read_text()
    assert Path("site/scramble/calendar.html").exists()
    assert broken_links(Path("site")) == []
    assert Path(f"print/{now}.txt").read_text().startswith("Jumble\n")
    assert Path(f"print/{now}-answers.pdf").exists()


@pytest.mark.slow
def test_mypy_rejects_a_game_that_lacks_a_method_or_misspells_one(tmp_path):
    source = (ROOT / "tests/toy/game.py").read_text()
    (tmp_path / "sound.py").write_text(source)
    (tmp_path / "faulty.py").write_text(source.replace("def sheet(", "def shet("))
    mypy = [sys.executable, "-m", "mypy", tmp_path / "sound.py", tmp_path / "faulty.py"]
    errors = subprocess.run(mypy, cwd=ROOT, capture_output=True, text=True).stdout
    assert 'abstract attribute "sheet"' in errors
    assert '"shet" is marked as an override' in errors
    assert "sound.py" not in errors


def test_it_appears_at_the_desk(write):
    listed = f"import sys; sys.path.append({str(ROOT)!r}){PROGRAM.partition('from click')[0]}"
    with running_desk(program=(sys.executable, "-c", f"{listed}{START}")) as desk:
        desk.send(desk.page("/"), "start", title="Toy", games="scramble")
        later = date.today() + timedelta(days=5)  # noqa: DTZ011
        page = desk.send(desk.page(f"/day/{later}"), "scramble-set", puzzle="lemon")
        assert "lemon" in page.select_one("#scramble .chips").text
        assert desk.http.get(page.select_one("#scramble img")["src"]).text.startswith("<svg")
        assert desk.page(page.select_one("#scramble a.button")["href"]).find(id="letters").text == "elmno"

from pathlib import Path

from tests.jobs.desk.conftest import COMING, puzzles
from tests.support.desk import running_desk
from tests.support.program import Program


def test_it_keeps_a_state_folder_up_to_date_and_follows_a_pull(paper, tmp_path):
    paper.run("dump", "state")
    before = puzzles(paper, "bee")
    with running_desk("--state", "state", "--site", "site") as desk:
        desk.send(desk.page(f"/day/{COMING}"), "bee-veto")
        elsewhere = _restored(tmp_path / "first" / "puzzles.db")
        assert puzzles(elsewhere, "bee")[str(COMING)] != before[str(COMING)]
        elsewhere.run("config", "set", "site.title", "Pulled")
        elsewhere.run("dump", "state")
        page = desk.page(f"/day/{COMING}")
        assert page.select_one(".brand").text == "Pulled"
        assert "The site is published" in desk.send(desk.send(page, "bee-undo"), "publish").text
    last = _restored(tmp_path / "last" / "puzzles.db")
    assert puzzles(last, "bee") == before
    last.run("export", "site", "site")
    assert not Path("puzzles.db").exists()


def _restored(path):
    path.parent.mkdir()
    program = Program(path)
    program.run("restore", "state")
    return program

"""The package as a user installs it: outside the checkout, and without the extras."""

import os
import shutil
import subprocess
import sys
from datetime import timedelta
from functools import partial

import puz
import pytest
from pypdf import PdfReader

from jobs.sanalouhos.today import helsinki_today
from tests.support.desk import running_desk
from tests.support.machine import UNPRIVILEGED, read_only
from tests.support.manual import WALK_THROUGHS, walk_through
from tests.support.needs import KOTUS, ROOT, missing, shared
from tests.support.server import serving
from tests.support.site import broken_links

pytestmark = pytest.mark.slow


def install_wheel_with_the_lowest_versions(venv):
    uv = shutil.which("uv") or shutil.which(ROOT / ".tools/bin/uv") or missing("uv")
    subprocess.run([uv, "build", "--quiet", "--out-dir", "dist", ROOT], check=True)
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, venv], check=True)
    [wheel] = venv.parent.glob("dist/*.whl")
    install = [uv, "pip", "install", "--quiet", "--link-mode=copy", "--compile-bytecode", "--python", venv]
    subprocess.run([*install, "--resolution=lowest-direct", "-r", ROOT / "pyproject.toml"], check=True)
    subprocess.run([*install, "--no-deps", wheel], check=True)


def install_from_git(venv):
    if not (ROOT / ".git").exists():
        missing("a git checkout")
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "--quiet", f"git+{ROOT.as_uri()}"], check=True)


def work_at_the_desk(desk):
    """These are the steps of the walk-through for publishing."""
    month = desk.send(desk.page("/"), "start", title="Kylälehti", language="fi")
    assert len(month.select("thead th")) == 4
    day = desk.page(f"/day/{helsinki_today() + timedelta(weeks=1)}")
    for address in {part.get("src") or part["href"] for part in day.select("[src], link[href^='/']")}:
        desk.http.get(address).raise_for_status()
    desk.send(desk.send(day, "crossword-veto"), "publish")


@pytest.fixture
def _downloads(monkeypatch):
    kotus = shared(f"words/{KOTUS}").read_bytes()
    with serving(lambda request: request.reply(kotus)) as url:
        monkeypatch.setenv("PUZZLE_ARCHIVE_KOTUS_URL", url)
        yield


@pytest.mark.usefixtures("site", "_downloads")
@pytest.mark.parametrize("install", [install_wheel_with_the_lowest_versions, install_from_git])
def test_a_read_only_installation_runs_the_walk_throughs_in_the_c_locale(install, tmp_path):
    venv, home = tmp_path / "venv", tmp_path / "home"
    home.mkdir()
    install(venv)
    environment = {name: value for name, value in os.environ.items() if name.startswith("PUZZLE_ARCHIVE")}
    environment |= {"HOME": str(home), "LC_ALL": "C", "PATH": os.environ["PATH"]}
    program = [*UNPRIVILEGED, venv / "bin/puzzle-archive"]

    def run(folder, *arguments, status=0):
        command = [*program, *arguments]
        result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
        assert result.returncode == status, result.stderr
        return result.stdout + result.stderr

    with read_only(venv):
        with read_only(home):  # so nothing can be cached
            assert "solution_count" in run(tmp_path, "sanalouhos", "make", "--words", "scowl", "--json")
        for page in WALK_THROUGHS:
            (tmp_path / page).mkdir()
            assert walk_through(page, partial(run, tmp_path / page), tmp_path / page) <= 13
        (tmp_path / "desk").mkdir()
        with running_desk("--site", "site", program=program, cwd=tmp_path / "desk", env=environment) as desk:
            work_at_the_desk(desk)
        publish, construct = partial(run, tmp_path / "publish"), partial(run, tmp_path / "construct")
        publish("config", "set", "site.url", "https://example.org/")
        publish("export", "site", "site")
        construct("grids", "convert", "bees.xd", "--out", "curly.puz", "--title", "It’s")
        ask = partial(run, tmp_path / "ask", status=1)
        assert "[parquet]" in ask("sql", "SELECT 1", "--format", "parquet", "--out", "one")
        assert "[postgres]" in ask("--db", "postgresql://127.0.0.1:1/none", "status")
        assert "[cluster]" in ask("grids", "count", "16", "--dask", "127.0.0.1:1")
    assert broken_links(tmp_path / "keep/site") == broken_links(tmp_path / "publish/site") == []
    assert "Kylälehti" in (tmp_path / "desk/site/crossword/today.html").read_text(encoding="utf-8")
    assert "Kylälehden pulmat" in (tmp_path / "publish/site/index.html").read_text(encoding="utf-8")
    assert "pistettä" in PdfReader(tmp_path / "publish/page.pdf").pages[0].extract_text()
    assert "<entry>" in (tmp_path / "publish/site/feed.xml").read_text(encoding="utf-8")
    assert puz.read(tmp_path / "construct/curly.puz").title == "It's"
    assert puz.read(tmp_path / "construct/bees.puz").solution[30:39] == "HONEYCOMB"

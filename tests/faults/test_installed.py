"""The package as a user installs it: outside the checkout, and without the extras."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.machine import UNPRIVILEGED, read_only
from tests.support.needs import ROOT, missing
from tests.support.site import broken_links

pytestmark = pytest.mark.slow


def install_wheel(venv):
    uv = shutil.which("uv") or shutil.which(ROOT / ".tools/bin/uv") or missing("uv")
    subprocess.run([uv, "build", "--quiet", "--out-dir", "dist", ROOT], check=True)
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, venv], check=True)
    [wheel] = venv.parent.glob("dist/*.whl")
    subprocess.run(
        [uv, "pip", "install", "--quiet", "--link-mode=copy", "--compile-bytecode", "--python", venv, wheel],
        check=True,
    )


def install_from_git(venv):
    if not (ROOT / ".git").exists():
        missing("a git checkout")
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "--quiet", f"git+{ROOT.as_uri()}"], check=True)


@pytest.mark.parametrize("install", [install_wheel, install_from_git])
def test_it_runs_from_a_read_only_installation_in_the_c_locale(install, tmp_path, write):
    venv, home = tmp_path / "venv", tmp_path / "home"
    home.mkdir()
    install(venv)
    environment = {name: value for name, value in os.environ.items() if name.startswith("PUZZLE_ARCHIVE")}
    environment |= {"HOME": str(home), "LC_ALL": "C", "PATH": os.environ["PATH"]}

    def run(*arguments, status=0):
        command = [*UNPRIVILEGED, venv / "bin/puzzle-archive", *arguments]
        result = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        assert result.returncode == status, result.stderr
        return result.stdout + result.stderr

    with read_only(venv, home):
        assert "409,764,131,469,787" in run("build")
        assert "location" in run("bee", "show", "tacilno")
        run("words", "add", "scowl", "--family-safe")
        assert "solution_count" in run("sanalouhos", "make", "--words", "scowl", "--json")
        assert "blocked" not in run("export", "site", "site")
        assert "[parquet]" in run("sql", "SELECT 1", "--format", "parquet", "--out", "one", status=1)
        run("words", "add", write("sää.txt", "yö\n"), "--alphabet", "fi")
        assert "sää" in run("words", "list")
        assert "[postgres]" in run("--db", "postgresql://127.0.0.1:1/none", "status", status=1)
        assert "[cluster]" in run("grids", "count", "16", "--dask", "127.0.0.1:1", status=1)
    assert broken_links(tmp_path / "site") == []

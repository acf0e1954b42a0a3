"""The workflow's shell steps, each day in a fresh clone of a local repository."""

import os
import shutil
import subprocess
import sys
import sysconfig
from datetime import date
from pathlib import Path

import pytest
import yaml

from tests.support.needs import ROOT, missing
from tests.support.program import Program
from tests.support.site import broken_links

PATH = ROOT / "examples" / "daily.yml"
WORKFLOW = yaml.safe_load(PATH.read_text())
STEPS = WORKFLOW["jobs"]["round"]["steps"]

ON_ANOTHER_DAY = f"""#!{sys.executable}
import datetime, os
from jobs.cli.main import main
from jobs.runtime import clock
clock.now = lambda: datetime.datetime.fromisoformat(os.environ["NOW"])
clock.sleep = lambda seconds: None
main()
"""


def program_called(name):
    return shutil.which(name) or shutil.which(ROOT / ".tools/conda/bin" / name) or missing(name)


def git(*arguments):
    command = [program_called("git"), "-c", "user.name=Owner", "-c", "user.email=owner@example.org"]
    return subprocess.run([*command, *arguments], check=True, capture_output=True, text=True).stdout


def shell(script, folder, **variables):
    """As GitHub starts a step that names no shell."""
    return subprocess.run(["bash", "-e", "-c", script], cwd=folder, env=os.environ | variables).returncode


class Runner:
    """Stands in for GitHub: for its actions, and for its rules on which steps run."""

    def __init__(self, folder, site):
        self.folder, self.site, self.published = folder, site, None
        (folder / "bin").mkdir()
        (folder / "bin/puzzle-archive").write_text(ON_ANOTHER_DAY)
        (folder / "bin/puzzle-archive").chmod(0o755)

    def run(self, day, meanwhile=lambda: None):
        """Returns the name of the step that failed the run, if any."""
        clone, temporary, outcome = self.folder / "clone", self.folder / "temporary", "success"
        for folder in (clone, temporary):
            shutil.rmtree(folder, ignore_errors=True)
        temporary.mkdir()
        self.site.today, self.published = lambda: day, None
        variables = {
            "PATH": f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "RUNNER_TEMP": str(temporary),
            "NOW": f"{day}T04:23Z",
            "PUZZLE_ARCHIVE_CHROMIUM": "none",
        }
        for step in STEPS:
            action = step.get("uses", "").partition("@")[0]
            is_due = {None: True, "steps.round.outcome == 'failure'": outcome == "failure"}[step.get("if")]
            if action == "actions/checkout":
                git("clone", "--depth", "1", (self.folder / "origin.git").as_uri(), clone)
                meanwhile()
            elif action == "actions/upload-pages-artifact":
                artifact = Path(step["with"]["path"].replace("${{ runner.temp }}", str(temporary)))
            elif action == "actions/deploy-pages":
                assert broken_links(artifact) == []
                self.published = {str(page.relative_to(artifact)) for page in artifact.rglob("*.html")}
            elif (
                is_due
                and "run" in step
                and step["name"] != "Install"
                and shell(step["run"], clone, **variables)
            ):
                if not step.get("continue-on-error"):
                    return step["name"]
                outcome = "failure"
        return None


def push(message):
    git("-C", "home", "add", "--all")
    git("-C", "home", "commit", "--message", message)
    git("-C", "home", "push", "origin", "HEAD")


def commit_count():
    return int(git("-C", "origin.git", "rev-list", "--count", "HEAD"))


def test_actionlint_accepts_it():
    subprocess.run([program_called("actionlint"), PATH], check=True)


def test_runs_wait_for_each_other_and_start_from_the_newest_commit():
    assert WORKFLOW["concurrency"] == {"group": "daily-puzzles", "cancel-in-progress": False}
    assert STEPS[0]["with"] == {"ref": "${{ github.ref }}"}


@pytest.mark.slow
def test_its_install_step_takes_a_git_url(tmp_path):
    """To save time, pip finds the dependencies where the tests have them."""
    if not (ROOT / ".git").exists():
        missing("a git checkout")
    [step] = [step for step in STEPS if step.get("name") == "Install"]
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    source = f"{ROOT.as_uri()}@{git('-C', ROOT, 'rev-parse', 'HEAD').strip()}"
    path = f"{tmp_path / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"
    assert (
        shell(step["run"], tmp_path, PATH=path, SOURCE=source, PYTHONPATH=sysconfig.get_path("purelib")) == 0
    )
    assert (tmp_path / "venv/bin/puzzle-archive").exists()


@pytest.mark.slow
def test_its_steps_keep_an_archive_from_day_to_day(lone, site, animals, few_list, tmp_path):
    program_called("jq")
    git("init", "--bare", "origin.git")
    git("clone", "origin.git", "home")
    lone.run("words", "add", animals, "--name", "kotus")
    lone.run("build", "--words", few_list)
    lone.run("config", "set", "site.sections", "bee,sanalouhos")
    lone.run("dump", "home/state")
    push("Start")
    runner = Runner(tmp_path, site)

    assert runner.run(date(2027, 3, 1)) is None
    assert {"bee/2027-03-01.html", "sanalouhos/2027-03-01.html"} <= runner.published
    assert "bee/2027-03-02.html" not in runner.published
    assert runner.run(date(2027, 3, 1)) is None
    assert commit_count() == 2

    site.api = lambda request: request.reply(status=503)
    assert runner.run(date(2027, 3, 2)) == "Fail if a job of the round failed"
    assert "bee/2027-03-02.html" in runner.published
    assert commit_count() == 3

    site.api = None
    git("-C", "home", "pull")
    (tmp_path / "home/README.md").write_text("Our puzzles")
    assert runner.run(date(2027, 3, 4), meanwhile=lambda: push("Add a README")) is None
    assert {f"sanalouhos/2027-03-0{day}.html" for day in range(1, 5)} <= runner.published
    assert commit_count() == 5

    git("-C", "home", "pull")
    at_home = Program(tmp_path / "home.db")
    at_home.run("restore", "home/state")
    at_home.run("config", "set", "site.title", "Ours")
    at_home.run("dump", "home/state")
    assert runner.run(date(2027, 3, 5), meanwhile=lambda: push("Name the site")) == "Commit the state"
    assert (runner.published, commit_count()) == (None, 6)

    (tmp_path / "home/state/words.jsonl").write_text("<<<<<<< HEAD\n")
    push("Merge badly")
    assert runner.run(date(2027, 3, 5)) == "Stop unless the site and the state are whole"
    assert (runner.published, commit_count()) == (None, 7)

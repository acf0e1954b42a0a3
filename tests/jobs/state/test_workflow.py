"""The workflow's shell steps, each day in a fresh clone of a local repository."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from datetime import date
from pathlib import Path

import pytest
import yaml

from tests.support.manual import blocks
from tests.support.needs import ROOT, missing
from tests.support.server import serving
from tests.support.site import broken_links, contents

PATH = ROOT / "examples" / "daily.yml"
WORKFLOW = yaml.safe_load(PATH.read_text())
STEPS = WORKFLOW["jobs"]["round"]["steps"]
WHAT_THE_DESK_DOES = """edit=$(mktemp -d)
puzzle-archive --db "$edit/puzzles.db" restore state
puzzle-archive --db "$edit/puzzles.db" bee veto 2031-03-02
puzzle-archive --db "$edit/puzzles.db" dump state"""
COMMIT, NEEDS_YOU = "Commit the state, if it is whole", "Fail if the archive needs you"
ON_ANOTHER_DAY = f"""#!{sys.executable}
import datetime, os, pathlib
from jobs.cli.main import main
from jobs.runtime import clock
clock.now = lambda: datetime.datetime.fromisoformat(os.environ["NOW"])
clock.sleep = lambda seconds: None
if os.environ.get("KILLED_IN_THE_DUMP"):
    replace = pathlib.Path.replace
    kill = lambda: os.kill(os.getpid(), 9)
    pathlib.Path.replace = lambda self, to: kill() if "journal" in self.name else replace(self, to)
main()
"""


def program_called(name):
    return shutil.which(name) or shutil.which(ROOT / ".tools/conda/bin" / name) or missing(name)


def git(*arguments):
    command = [program_called("git"), "-c", "user.name=Owner", "-c", "user.email=owner@example.org"]
    return subprocess.run([*command, *arguments], check=True, capture_output=True, text=True).stdout.strip()


def shell(script, folder, **variables):
    """As GitHub starts a step that names no shell."""
    return subprocess.run(["bash", "-e", "-c", script], cwd=folder, env=os.environ | variables).returncode


class Pages:
    """Stands in for GitHub's API. Like Pages as it is reported, it serves only a commit's first
    deployment."""

    def __init__(self):
        self.artifacts, self.commits, self.served, self.is_down = [], [], {}, False

    def __call__(self, request):
        if request.path == "/token":
            return request.reply('{"value": "oidc"}')
        if self.is_down or request.headers["Authorization"] != "Bearer secret":
            return request.reply(status=503)
        if request.command == "POST":
            asked = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
            assert (request.path, asked["oidc_token"]) == ("/repos/our/puzzles/pages/deployments", "oidc")
            if asked["pages_build_version"] not in self.commits:
                self.commits.append(asked["pages_build_version"])
                self.served = self.artifacts[asked["artifact_id"]]
        return request.reply('{"status": "succeed"}')


class Runner:
    """Stands in for GitHub: for its actions, and for its rules on which steps run."""

    def __init__(self, folder, site, pages, api):
        self.folder, self.site, self.pages, self.api, self.artifact_names = folder, site, pages, api, set()
        (folder / "bin").mkdir()
        (folder / "bin/puzzle-archive").write_text(ON_ANOTHER_DAY)
        (folder / "bin/puzzle-archive").chmod(0o755)

    def variables(self, day):
        return {
            "PATH": f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "NOW": f"2027-03-0{day}T04:23Z",
        }

    def run(self, day, meanwhile=lambda: None, attempt=1, **more):
        """Returns the name of the step that failed the run, if any."""
        clone, temporary = self.folder / "clone", self.folder / "temporary"
        for folder in (clone, temporary):
            shutil.rmtree(folder, ignore_errors=True)
        temporary.mkdir()
        self.site.today = lambda: date(2027, 3, day)
        self.artifact_names = self.artifact_names if attempt > 1 else set()
        context = {"runner.temp": temporary, "github.run_attempt": attempt, "github.token": "secret"}
        variables = self.variables(day) | {
            "RUNNER_TEMP": str(temporary),
            "GITHUB_API_URL": self.api,
            "GITHUB_REPOSITORY": "our/puzzles",
            "ACTIONS_ID_TOKEN_REQUEST_URL": f"{self.api}/token",
            "PUZZLE_ARCHIVE_CHROMIUM": "none",
            "NUMBA_CACHE_DIR": "",  # in place of the cache action
            **more,
        }

        def filled(values):
            return {
                name: re.sub(r"\${{ (\S+) }}", lambda m: str(context[m[1]]), text)
                for name, text in values.items()
            }

        for step in STEPS:
            action = step.get("uses", "").partition("@")[0]
            if action == "actions/checkout":
                git("clone", "--depth", "1", (self.folder / "origin.git").as_uri(), clone)
                meanwhile()
            elif action == "actions/upload-pages-artifact":
                context["steps.upload.outputs.artifact_id"] = self._upload(**filled(step["with"]))
            elif "run" in step and step["name"] != "Install":
                has_failed = shell(step["run"], clone, **filled(step.get("env", {})) | variables)
                if has_failed and not step.get("continue-on-error"):
                    return step["name"]
                context[f"steps.{step.get('id')}.outcome"] = "failure" if has_failed else "success"
        return None

    def _upload(self, name, path):
        assert name not in self.artifact_names
        assert broken_links(Path(path)) == []
        self.artifact_names.add(name)
        self.pages.artifacts.append(contents(Path(path)))
        return len(self.pages.artifacts) - 1


def push(message):
    git("-C", "home", "add", "--all")
    git("-C", "home", "commit", "--message", message)
    git("-C", "home", "push", "origin", "HEAD")


def newest_commit():
    return git("-C", "origin.git", "rev-parse", "HEAD")


def test_actionlint_accepts_it():
    subprocess.run([program_called("actionlint"), PATH], check=True)


def test_runs_wait_for_each_other_and_start_from_the_newest_commit():
    assert WORKFLOW["concurrency"] == {"group": "daily-puzzles", "cancel-in-progress": False}
    assert STEPS[0]["with"] == {"ref": "${{ github.ref }}"}


@pytest.mark.slow
def test_its_install_step_takes_a_git_url_and_the_locked_versions(tmp_path):
    """To save time, pip finds the dependencies where the tests have them."""
    if not (ROOT / ".git").exists():
        missing("a git checkout")
    [step] = [step for step in STEPS if step.get("name") == "Install"]
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    variables = {
        "SOURCE": f"{ROOT.as_uri()}@{git('-C', ROOT, 'rev-parse', 'HEAD')}",
        "PATH": f"{tmp_path / 'venv/bin'}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": sysconfig.get_path("purelib"),
        "RUNNER_TEMP": str(tmp_path),
    }
    assert shell(step["run"], tmp_path, **variables) == 0
    assert (tmp_path / "venv/bin/puzzle-archive").exists()
    locked = re.findall(r"^[\w-]+==\S+", (tmp_path / "program/requirements.lock").read_text(), re.MULTILINE)
    assert [line.split()[0] for line in (tmp_path / "locked.txt").read_text().splitlines()] == locked


@pytest.fixture
def runner(lone, site, animals, few_list, tmp_path):
    program_called("jq")
    program_called("curl")
    git("init", "--bare", "origin.git")
    git("clone", "-c", "user.name=Owner", "-c", "user.email=owner@example.org", "origin.git", "home")
    lone.run("words", "add", animals, "--name", "kotus")
    lone.run("build", "--words", few_list)
    lone.run("config", "set", "site.sections", "bee,sanalouhos")
    lone.run("dump", "home/state")
    push("Start")
    with serving(pages := Pages()) as api:
        yield Runner(tmp_path, site, pages, api)


@pytest.mark.slow
def test_its_steps_keep_an_archive_for_a_week(runner, site, tmp_path):
    pages = runner.pages
    assert runner.run(1) is None
    assert "bee/2027-03-02.html" not in pages.served
    assert runner.run(1) is None
    assert pages.commits == [newest_commit()]

    site.api = lambda request: request.reply(status=503)  # an outage
    assert runner.run(2) == NEEDS_YOU
    assert "bee/2027-03-02.html" in pages.served
    site.api = None

    before = newest_commit()
    assert runner.run(3, KILLED_IN_THE_DUMP="yes") == COMMIT
    assert (newest_commit(), "bee/2027-03-03.html" in pages.served) == (before, False)

    pages.is_down = True
    assert runner.run(4) == "Deploy"
    pages.is_down = False
    assert runner.run(4, attempt=2) is None
    assert pages.commits[-1] == newest_commit()

    [recipe] = [block for block in blocks("docs/serverless.md", "sh") if "desk" in block]
    recipe = recipe.replace("puzzle-archive desk --state state", WHAT_THE_DESK_DOES)
    assert shell(recipe.replace("2031-03-02", "2027-03-06"), "home", **runner.variables(4)) == 0
    assert git("-C", "home", "status", "--porcelain", "--ignored") == ""
    assert sorted(path.name for path in (tmp_path / "home").iterdir()) == [".git", "state"]

    (tmp_path / "home/README.md").write_text("Our puzzles")
    assert runner.run(5, meanwhile=lambda: push("Add a README")) is None

    def veto_at_home():
        assert shell(recipe.replace("2031-03-02", "2027-03-09"), "home", **runner.variables(5)) == 0

    assert runner.run(6, meanwhile=veto_at_home) == COMMIT
    assert runner.run(7) is None
    assert pages.commits[-1] == newest_commit()
    for game in ("bee", "sanalouhos"):
        for day in (f"2027-03-0{day}" for day in range(1, 8)):
            assert json.loads(pages.served[f"{game}/{day}.json"])["day"] == day
            assert pages.served[f"{game}/{day}.txt"]
            assert f'href="{day}.txt"'.encode() in pages.served[f"{game}/{day}.html"]

    git("-C", "home", "pull")
    (tmp_path / "home/state/words.jsonl").write_text("<<<<<<< HEAD\n")
    push("Merge badly")
    assert runner.run(8) == COMMIT
    assert pages.commits[-1] != newest_commit()

"""The workflow's shell steps, each day in a fresh clone of a local repository."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from datetime import date, datetime
from functools import partial
from pathlib import Path
from zoneinfo import available_timezones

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
DEPLOYMENTS = "/repos/our/puzzles/pages/deployments"
SUCCEEDED, FAILED = "succeed", "deployment_failed"
CANCELLED, IN_PROGRESS = "deployment_cancelled", "deployment_in_progress"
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
    """Stands in for GitHub's API, as it is reported to behave.

    Only a commit's first deployment counts, however it ends. One that is in progress blocks later ones.
    """

    def __init__(self, origin):
        self.origin = origin
        self.artifacts = []
        self.statuses = {}
        self.served = {}
        self.is_down = False
        self.outcome = SUCCEEDED
        self.takes_cancellations = True
        self.bad_polls = []
        self.bad_creations = []

    @property
    def commits(self):
        return list(self.statuses)

    def __call__(self, request):
        if request.path == "/token":
            return request.reply('{"value": "oidc"}')
        if self.is_down or request.headers["Authorization"] != "Bearer secret":
            return request.reply(status=503)
        match request.command, request.path.removeprefix(DEPLOYMENTS).split("/"):
            case "POST", [""]:
                return self._create(request)
            case "POST", ["", commit, "cancel"] if commit in self.statuses:
                return self._cancel(request, commit)
            case "GET", ["", _] if self.bad_polls:
                return self.bad_polls.pop(0)(request)
            case "GET", ["", commit] if commit in self.statuses:
                return request.reply(json.dumps({"status": self.statuses[commit]}))
        return refuse(request, 404, "Not Found")

    def _create(self, request):
        asked = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
        assert asked["oidc_token"] == "oidc"
        commit = asked["pages_build_version"]
        if commit not in git("-C", self.origin, "rev-list", "--all").split():
            return refuse(request, 404, "Not Found")
        for other, status in self.statuses.items():
            if status == IN_PROGRESS:
                return refuse(request, 400, f"{commit} must wait for one in progress. Cancel {other} first.")
        if commit not in self.statuses:
            self.statuses[commit] = self.outcome
            if self.outcome == SUCCEEDED:
                self.served = self.artifacts[asked["artifact_id"]]
        if self.bad_creations:
            return self.bad_creations.pop(0)(request)
        return request.reply(json.dumps({"id": commit}))

    def _cancel(self, request, commit):
        if not self.takes_cancellations:
            return bad_gateway(request)
        if self.statuses[commit] != IN_PROGRESS:
            return refuse(request, 400, "It has finished.")
        self.statuses[commit] = CANCELLED
        return request.reply(status=204)


def refuse(request, status, message):
    request.reply(json.dumps({"message": message, "status": str(status)}), status)


def bad_gateway(request):
    request.reply("<h1>Bad gateway</h1>", 502)


def no_json(request):
    request.reply("<h1>Unicorn!</h1>")


def hang(request):
    """Send nothing, until the client gives up."""
    request.rfile.read()


class Runner:
    """Stands in for GitHub: for its actions, and for its rules on which steps run."""

    def __init__(self, folder, site, pages, api):
        self.folder, self.site, self.pages, self.api, self.artifact_names = folder, site, pages, api, set()
        (folder / "bin").mkdir()
        for name, script in {"puzzle-archive": ON_ANOTHER_DAY, "sleep": "#!/bin/sh"}.items():
            (folder / "bin" / name).write_text(script)
            (folder / "bin" / name).chmod(0o755)

    def variables(self, day):
        return {
            "PATH": f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "NOW": f"2027-03-0{day}T04:23Z",
        }

    def run(self, day, meanwhile=lambda: None, attempt=1, steps=STEPS, **more):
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
            "GITHUB_EVENT_NAME": "schedule",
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

        for step in steps:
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


def test_a_run_follows_midnight_in_its_own_time_zone_and_none_is_just_before_it():
    [schedule] = WORKFLOW[True]["schedule"]  # YAML reads `on` as true
    minute, hours, *days = schedule["cron"].split()
    assert schedule["timezone"] in available_timezones()
    assert (0 < int(minute) < 30, hours, days) == (True, "0,6,12,18", ["*"] * 3)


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
def bare_runner(site, tmp_path):
    """Its repository is empty."""
    program_called("jq")
    program_called("curl")
    git("init", "--bare", "origin.git")
    git("clone", "-c", "user.name=Owner", "-c", "user.email=owner@example.org", "origin.git", "home")
    with serving(pages := Pages(tmp_path / "origin.git")) as api:
        yield Runner(tmp_path, site, pages, api)


@pytest.fixture
def runner(bare_runner, lone, animals, few_list):
    lone.run("words", "add", animals, "--name", "kotus")
    lone.run("build", "--words", few_list)
    lone.run("config", "set", "site.sections", "bee,sanalouhos")
    lone.run("dump", "home/state")
    push("Start")
    return bare_runner


@pytest.fixture
def publish(bare_runner, write):
    """Run the steps around a round that only writes its day to the state and the site."""
    round_ = """mkdir "$RUNNER_TEMP/site"
    echo "</html>" > "$RUNNER_TEMP/site/index.html"
    echo "$NOW" | tee state/day > "$RUNNER_TEMP/site/day.txt"
    echo '{"state": true, "export": true}' > "$RUNNER_TEMP/round.json"
    """
    steps = [{"name": "Round", "run": round_} if step.get("id") == "round" else step for step in STEPS[:-1]]
    write("home/state/day", "")
    push("Start")
    return partial(bare_runner.run, steps=steps)


@pytest.fixture
def pages(bare_runner):
    return bare_runner.pages


def day_on(pages):
    return datetime.fromisoformat(pages.served["day.txt"].decode().strip()).day


@pytest.mark.parametrize("outcome", [FAILED, CANCELLED])
def test_the_next_run_publishes_a_day_whose_deployment_ended_badly(publish, pages, outcome):
    assert publish(1) is None
    pages.outcome = outcome
    assert (publish(2), publish(2), day_on(pages)) == ("Deploy", "Deploy", 1)
    pages.outcome = SUCCEEDED
    assert (publish(2), day_on(pages)) == (None, 2)
    assert list(pages.statuses.values()) == [SUCCEEDED, outcome, outcome, SUCCEEDED]


def test_a_timeout_cancels_the_deployment(publish, pages):
    pages.outcome = IN_PROGRESS
    assert publish(1, SECONDS_FOR_THE_DEPLOYMENT="1") == "Deploy"
    assert pages.statuses == {newest_commit(): CANCELLED}


@pytest.mark.parametrize("next_day", [1, 2])
def test_a_deployment_that_was_left_in_progress_does_not_block_the_next_run(publish, pages, next_day):
    pages.outcome = IN_PROGRESS
    pages.takes_cancellations = False
    assert publish(1, SECONDS_FOR_THE_DEPLOYMENT="0") == "Deploy"
    assert (publish(1), list(pages.statuses.values())) == ("Deploy", [IN_PROGRESS])
    pages.outcome = SUCCEEDED
    pages.takes_cancellations = True
    assert (publish(next_day), day_on(pages)) == (None, next_day)
    assert list(pages.statuses.values()) == [CANCELLED, SUCCEEDED]


def test_bad_replies_do_not_end_the_step(publish, pages):
    pages.bad_creations = [bad_gateway]
    pages.bad_polls = [bad_gateway, no_json, hang, lambda request: refuse(request, 404, "Not Found")]
    assert (publish(1, SECONDS_FOR_A_REPLY="1"), day_on(pages)) == (None, 1)
    assert pages.bad_creations == pages.bad_polls == []


def test_a_published_day_is_deployed_again_only_by_hand(publish, pages):
    assert (publish(1), publish(1), pages.commits) == (None, None, [newest_commit()])
    pages.served = {}
    assert (publish(1, GITHUB_EVENT_NAME="workflow_dispatch"), day_on(pages)) == (None, 1)


def test_a_change_that_is_pushed_during_a_second_try_is_not_taken_for_published(publish, pages, write):
    pages.outcome = FAILED
    assert publish(1) == "Deploy"
    pages.outcome = SUCCEEDED
    git("-C", "home", "pull")
    write("home/state/veto", "")
    assert publish(1, meanwhile=lambda: push("Veto a day")) == "Deploy"
    assert newest_commit() not in pages.commits
    assert (publish(1), pages.commits[-1]) == (None, newest_commit())


@pytest.mark.slow
def test_its_steps_keep_an_archive_for_a_week(runner, pages, site, tmp_path):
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

"""The `schedule` command."""

from dataclasses import fields
from datetime import timedelta
from typing import Any

import click

from archive.errors import InputError
from jobs import scheduler
from jobs.cli import options
from jobs.cli.command import command, db
from jobs.cli.output import emit, show_notices
from jobs.cli.parts import games_options
from jobs.rounds import READY_DAYS, Plan


def _parse_jobs(typed: str) -> tuple[str, ...]:
    jobs = tuple(typed.replace(",", " ").split())
    if not jobs or not set(jobs) <= set(scheduler.job_names()):
        raise InputError(f"Choose among {', '.join(scheduler.job_names())}, with commas between.")
    return jobs


@command(example="schedule --once --site site")
@click.option("--once", is_flag=True, help="Do one round and exit, for cron or a systemd timer.")
@click.option(
    "--jobs",
    type=options.Parsed("jobs", _parse_jobs),
    help=f"Some of {','.join(scheduler.job_names())}. Default: all.",
)
@click.option("--answers", "answers_folder", type=options.PATH, metavar="DIR", help="Keep answer files here.")
@click.option("--site", "site_folder", type=options.PATH, metavar="DIR", help="Keep the static site here.")
@click.option(
    "--state",
    "state_folder",
    type=options.PATH,
    metavar="DIR",
    help="Fill an empty archive from this folder, and dump to it after each round.",
)
@click.option(
    "--words",
    "word_list",
    metavar="LIST",
    help="The list of the calendars that the round begins, and of the Bee's lookup and answer files.",
)
@click.option(
    "--plan-days",
    type=click.IntRange(1, 3660),
    default=READY_DAYS,
    show_default=True,
    help="Days to keep ready, today included.",
)
@options.trust_clock
@click.option("--retire", is_flag=True, help="Run nothing, and let status expect no more rounds.")
@click.option("--interval", type=click.FloatRange(1), default=3600, hidden=True)
@games_options("schedule")
@click.pass_context
def schedule(ctx: click.Context, /, once: bool, retire: bool, interval: float, **choices: Any) -> None:
    """Do whatever is missing, now and then every hour, until SIGTERM or Ctrl-C."""
    if retire:
        scheduler.retire(db())
        return
    shared = {field.name: choices.pop(field.name) for field in fields(Plan) if field.name in choices}
    plan = Plan(db(), interval=timedelta(seconds=interval), own=choices, **shared)
    if not (scheduler.producers(plan) or scheduler.exports(plan)):
        raise click.UsageError("The export job needs --answers or --site.")
    show_notices("%(asctime)s %(message)s")
    if not once:
        scheduler.run_until_stopped(plan)
        return
    succeeded = scheduler.run_once(plan)
    emit(succeeded)
    ctx.exit(0 if all(succeeded.values()) else 1)

"""The `schedule` command."""

from datetime import timedelta
from typing import Any

import click

from archive.bee import RULES
from archive.errors import InputError
from jobs import scheduler
from jobs.cli import options
from jobs.cli.command import command, db
from jobs.cli.host_options import host_options
from jobs.cli.output import emit, show_notices
from jobs.runtime import clock
from jobs.sanalouhos.sources import Host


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
@click.option(
    "--since", type=options.DAY, help="Fetch the boards from this day on. Default: from the first run."
)
@click.option(
    "--grids-up-to",
    type=click.IntRange(3, 23),
    default=15,
    show_default=True,
    help="The largest square to count.",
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
@options.words()
@click.option("--rules", type=click.Choice(list(RULES)), help="The Bee's. Default: online.")
@click.option(
    "--plan-days",
    type=click.IntRange(1, 3660),
    default=1,
    show_default=True,
    help="Days to keep ready, today included.",
)
@click.option("--make-boards", "makes_boards", is_flag=True, help="Make Sanalouhos boards, and scrape none.")
@click.option(
    "--trust-clock", "trusts_clock", is_flag=True, help="Go on although the clock has leapt, or gone back."
)
@click.option("--retire", is_flag=True, help="Run nothing, and let status expect no more rounds.")
@click.option("--interval", type=click.FloatRange(1), default=3600, hidden=True)
@host_options
@click.pass_context
def schedule(
    ctx: click.Context, /, once: bool, retire: bool, interval: float, host: Host, **choices: Any
) -> None:
    """Do whatever is missing, now and then every hour, until SIGTERM or Ctrl-C."""
    if retire:
        scheduler.retire(db())
        return
    plan = scheduler.Plan(db(), site=host, interval=timedelta(seconds=interval), **choices)
    if not plan.producers + plan.exports:
        raise click.UsageError("The export job needs --answers or --site.")
    if plan.since and plan.since > clock.helsinki_today():
        raise click.UsageError(f"{plan.since} has not come yet in Helsinki.")
    show_notices("%(asctime)s %(message)s")
    if not once:
        scheduler.run_until_stopped(plan)
        return
    succeeded = scheduler.run_once(plan)
    emit(succeeded)
    ctx.exit(0 if all(succeeded.values()) else 1)

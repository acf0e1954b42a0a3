"""The `schedule` command."""

from datetime import date, timedelta
from pathlib import Path

import click

from archive.bee import RULES
from archive.errors import InputError
from jobs import scheduler
from jobs.cli import options
from jobs.cli.output import emit, show_notices
from jobs.cli.site_options import site_options
from jobs.runtime import clock
from jobs.sanalouhos.sources import Site


def _parse_jobs(typed: str) -> tuple[str, ...]:
    jobs = tuple(typed.replace(",", " ").split())
    if not jobs or not set(jobs) <= set(scheduler.JOBS):
        raise InputError(f"Choose among {', '.join(scheduler.JOBS)}, with commas between.")
    return jobs


@click.command()
@click.option("--once", is_flag=True, help="Do one round and exit, for cron or a systemd timer.")
@click.option(
    "--jobs", type=options.Parsed("jobs", _parse_jobs), default=",".join(scheduler.JOBS), show_default=True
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
@options.words()
@click.option(
    "--rules", type=click.Choice(list(RULES)), help="The Bee's. Default: build all, publish online."
)
@click.option(
    "--plan-days",
    type=click.IntRange(1, 3660),
    default=1,
    show_default=True,
    help="Bee days to keep planned.",
)
@click.option("--retire", is_flag=True, help="Run nothing, and let status expect no more rounds.")
@click.option("--interval", type=click.FloatRange(1), default=3600, hidden=True)
@site_options
@options.as_json
@click.pass_context
def schedule(
    ctx: click.Context,
    once: bool,
    jobs: tuple[str, ...],
    since: date | None,
    grids_up_to: int,
    answers_folder: Path | None,
    site_folder: Path | None,
    word_list: str | None,
    rules: str | None,
    plan_days: int,
    retire: bool,
    interval: float,
    site: Site,
    as_json: bool,
) -> None:
    """Do whatever is missing, now and then every hour, until SIGTERM or Ctrl-C."""
    if retire:
        scheduler.retire(ctx.obj)
        return
    plan = scheduler.Plan(
        ctx.obj,
        jobs,
        site,
        since,
        grids_up_to,
        answers_folder,
        site_folder,
        timedelta(seconds=interval),
        word_list,
        rules,
        plan_days,
    )
    if not plan.producers + plan.exports:
        raise click.UsageError("The export job needs --answers or --site.")
    if since and since > clock.helsinki_today():
        raise click.UsageError(f"{since} has not come yet in Helsinki.")
    show_notices("%(asctime)s %(message)s")
    if not once:
        scheduler.run_until_stopped(plan)
        return
    succeeded = scheduler.run_once(plan)
    emit(succeeded, [], as_json)
    ctx.exit(0 if all(succeeded.values()) else 1)

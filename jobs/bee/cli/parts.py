"""The Bee adds these to the shared commands."""

from collections.abc import Mapping
from typing import Any

import click

from archive.bee import RULES, SIZES, STANDARD_SIZE
from jobs.bee.cli import options as bee_options
from jobs.cli import options
from jobs.cli.command import db
from jobs.cli.parts import Built, Parts

_size = click.option(
    "--size", type=click.IntRange(SIZES[0], SIZES[-1]), help=f"Letters in a Bee. Default: {STANDARD_SIZE}."
)
_calendars_rules = bee_options.rules_or("the calendar's, or at first online")
_which_calendar = [
    click.option("--words", "word_list", metavar="LIST", help="The list of a retired calendar."),
    click.option("--rules", type=click.Choice(list(RULES)), help="The rules of a retired calendar."),
]
_lookup = [
    click.option(
        "--words", "word_list", metavar="LIST", help="The list of the Bee's lookup. Default: its calendar's."
    ),
    bee_options.rules_or("its calendar's"),
    _size,
]
_default_list = [
    bee_options.rules_or("its calendar's"),
    click.option(
        "--keep-days/--no-keep-days",
        "keeps_days",
        default=None,
        help="Keep the site's Bees, as by default, or retire them for this list's own.",
    ),
    options.replace("replaces_day", "Let the kept days take the name of this list's retired calendar."),
]


def _build(chosen: Mapping[str, Any]) -> Built:
    from jobs.bee.cli.text import build_lines, build_summary
    from jobs.bee.editor import BeeEditor

    editor = BeeEditor(db())
    builds = editor.build_bee(chosen["word_list"], chosen["rules"], replaces_list=chosen["replaces_list"])
    to_try = ["bee stats", "bee pick", "sql 'SELECT * FROM bee_words ORDER BY puzzle_count DESC LIMIT 5'"]
    return Built({"bee": list(map(build_summary, builds))}, [*build_lines(builds), ""], to_try)


PARTS = Parts(
    options={
        "build": [options.words(), bee_options.rule_sets, options.replace_list],
        "schedule": [bee_options.rules_or("online")],
        "words default": _default_list,
        "export answers": [options.words(), bee_options.rules_or("online"), _size],
        "export site": _lookup,
        "export days": _which_calendar,
        **{command: [_calendars_rules] for command in ("plan", "set", "veto")},
        **dict.fromkeys(("days", "remove"), _which_calendar),
    },
    commands={"words": {"learn": "jobs.bee.cli.history"}},
    build=_build,
)

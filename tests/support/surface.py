"""What a program written against this package can rely on, as one fact a line."""

import inspect
import json
import re
from dataclasses import fields, is_dataclass
from importlib import import_module
from importlib.metadata import entry_points
from typing import Unpack, get_args, get_origin

import click

from jobs.cli.main import cli
from tests.support.content import PUBLIC_VIEWS, fill
from tests.support.stand_in import ROW_WORDS

PACKAGES = ["archive.bee", "archive.db", "archive.db.models", "archive.grids", "archive.sanalouhos"]
PACKAGES += ["archive.words", "jobs.editor"]
DOCUMENTED = {
    "errors": "ArchiveError",
    "boggle.shape": "Shape",
    "boggle.solver": "Solver Score Solved Answer",
    "grids.counting": "count_grids",
    "grids.drawing": "Wanted every_grid sample",
    "sanalouhos.solver": "Solver SolvedBoard WaysLeft",
    "sanalouhos.hints": "hints_for Hint",
    "query.words": "stored_lists default_name require load StoredList",
    "query.bee": "builds find_build show top word_puzzles names pick Filter daily_picks every_puzzle "
    "Build PuzzleRow WordPuzzles",
    "query.bee_stats": "stats Stats",
    "query.bee_days": "puzzles",
    "query.grids": "counts find GridCount",
    "query.sanalouhos": "boards board solutions word_counts ways_left Board",
    "query.boggle": "collections best answers Collection",
    "query.status": "status Status JobRun",
    "query.sql": "run Result",
}
BOARD = "".join(ROW_WORDS[:6])
WITH_JSON = [
    "upgrade",
    "build --words tiny",
    "words add tiny.txt --name spare",
    "words list",
    "words default tiny",
    "words remove spare",
    "bee build",
    "bee show glmpxae",
    "bee hints glmpxae",
    "bee top",
    "bee word game",
    "bee pick --min-answers 1",
    "bee daily 2024-05-11",
    "bee stats",
    "grids count 5",
    "grids check grid.txt",
    f"sanalouhos solve {BOARD} --words animals",
    f"sanalouhos add 2024-05-11 {BOARD} --words animals",
    "sanalouhos fetch --words animals",
    "sanalouhos show 2024-05-11",
    "sanalouhos hint 2024-05-11 --level 4 --word kissa --placed bongo",
    "sanalouhos dump boards.csv",
    "sanalouhos load boards.csv --words animals",
    "boggle solve qietaresnlodbump --words tiny",
    "boggle solve qietaresnlodbump --words tiny --show-words",
    "boggle add qietaresnlodbump --words tiny",
    "export answers answers",
    "export site site",
    "schedule --once --jobs bee",
    "status",
    "backup backup.db",
    "copy copy.db",
    "bee plan --from 2124-01-01 --days 3 --words small",
    "bee veto 2124-01-02 --words small",
    "bee set 2124-01-05 trained --words small",
    "bee days",
    "bee import real.json",
    "bee history",
    "bee compare",
    "words learn real --from tiny",
    "words edit real --add agape --drop plea",
    "words show real",
    "grids count 5 --by-words",
    "sanalouhos make --words animals --most-solutions 100000 --seed 1",
    "sanalouhos move 2024-05-11 2024-05-12",
    "sanalouhos stats",
    "sanalouhos remove 2024-05-12",
    "boggle roll",
    "boggle search --shape 2x2 --steps 10 --words tiny",
]
SEEDED = [
    "bee pick --words small --seed 1",
    "bee pick --words small --seed honey --rules print --min-points 30 --without d",
    "grids draw 7 --kind no-cheaters --seed 3",
    "grids draw 8x10 --count 3 --seed 1",
    "grids draw 12x9 --kind full-size --max-blocks 24 --count 2 --seed two",
    "grids draw 15 --kind no-cheaters --max-words 78 --count 2 --seed 4",
    "bee plan --words small --from 2125-01-01 --days 9 --seed 1",
    "bee plan --words small --from 2126-01-01 --days 4 --seed two --min-points 200 --without d",
    "sanalouhos make --words scowl --count 3 --seed 2",
    "sanalouhos make --words scowl --seed two --with puzzle --most-solutions 5",
    "boggle roll --count 3 --seed 1",
    "boggle roll --dice big --seed two",
    "boggle search --shape 3x3 --steps 300 --seed 1 --words small",
]


def facts(program, folder, small_list):
    """`folder` is the current one, and the stand-in site is up."""
    fill(program, folder)
    (folder / "grid.txt").write_text("#...\n....\n....\n....\n")
    program.run("bee", "build", "--words", small_list)
    [script] = entry_points(group="console_scripts", name="puzzle-archive")
    yield f"entry point {script.value}, callable: {callable(script.load())}"
    yield from _python_facts()
    yield from _command_facts(cli, "puzzle-archive")
    yield from _output_facts(program)
    for view in [*PUBLIC_VIEWS, "job_runs"]:
        heading = program.run("sql", f"SELECT * FROM {view} LIMIT 0").stdout.split()
        yield from (f"sql {view} {place} {column}" for place, column in enumerate(heading))
    for page in (folder / "site").rglob("*.html"):
        if page.stem == "2024-05-11" or not page.stem[:4].isdigit():
            yield f"route {page.relative_to(folder / 'site')}"


def _python_facts():
    packages = {name: " ".join(import_module(name).__all__) for name in PACKAGES}
    documented = {f"archive.{module}": names for module, names in DOCUMENTED.items()}
    for module, names in (packages | documented).items():
        for name in names.split():
            yield from _object_facts(f"{module}.{name}", getattr(import_module(module), name))


def _object_facts(name, thing):
    yield f"python {name}"
    if isinstance(thing, str | int | range):
        yield f"python {name} = {thing!r}"
    if not getattr(thing, "__module__", "").startswith(("archive.", "jobs.")) or not callable(thing):
        return
    if not inspect.isclass(thing) or not issubclass(thing, Exception):
        yield from _argument_facts(name, thing)
    if inspect.isclass(thing):
        own = [field.name for field in fields(thing)] if is_dataclass(thing) else []
        for member in {*own, *vars(thing)}:
            if not member.startswith("_"):
                found = getattr(thing, member, None)
                yield from _object_facts(f"{name}.{member}", found if inspect.isroutine(found) else None)


def _argument_facts(name, function):
    arguments = inspect.signature(function).parameters.values()
    yield f"python {name} needs ({', '.join(a.name for a in arguments if a.default is a.empty)})"
    for place, argument in enumerate(arguments):
        if get_origin(argument.annotation) is Unpack:
            [options] = get_args(argument.annotation)
            yield from (f"python {name} takes keyword {option}" for option in options.__annotations__)
            continue
        where = "keyword" if argument.kind == argument.KEYWORD_ONLY else place
        yield f"python {name} takes {where} {argument.name}"
        if argument.default is None or isinstance(argument.default, str | int):
            yield f"python {name} takes {where} {argument.name}={argument.default!r}"


def _command_facts(command, name):
    needed = [p.opts[0] if isinstance(p, click.Option) else "ARGUMENT" for p in command.params if p.required]
    yield f"command {name} needs ({', '.join(needed)})"
    if not needed and any(isinstance(p, click.Argument) for p in command.params):
        yield f"command {name} needs (ARGUMENT)"  # it may still be given
    for option in (p for p in command.params if isinstance(p, click.Option)):
        yield f"command {name} {option.opts[0]} {'flag' if option.is_flag else 'value'}"
        if option.show_default:
            yield f"command {name} {option.opts[0]} default {option.default}"
        for choice in getattr(option.type, "choices", ()):
            yield f"command {name} {option.opts[0]} {choice}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from _command_facts(command.get_command(context, child), f"{name} {child}")


def _output_facts(program):
    for command in SEEDED:
        yield f"seed {command}: {_drawn(program.json(*command.split()))}"
    for command in WITH_JSON:
        printed = program.run(
            *command.split(), "--json", status=int(command.startswith("grids check"))
        ).stdout
        name = " ".join(re.findall(r"^[a-z]+(?: [a-z]+(?= |$))?|--show-words", command))
        yield from (f"json {name}: {path}" for path in _paths(json.loads(printed)))


def _drawn(value):
    """The Bees' names, the boards' letters or the grids' rows."""
    if isinstance(value, dict):
        return value.get("name") or value["letters"]
    if isinstance(value, list):
        return "/".join(value) if isinstance(value[0], str) else " ".join(map(_drawn, value))
    return value


def _paths(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _paths(inner, f"{path}.{key}")
    elif isinstance(value, list) and value:
        for inner in value:
            yield from _paths(inner, f"{path}[]")
    if path:
        yield path

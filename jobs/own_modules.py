"""Find the modules that a game has in its package under `jobs`."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from archive.listings import LISTINGS


def own_module(game: str, name: str) -> ModuleType | None:
    """Give None if the game has no module of that name."""
    package = LISTINGS[game].jobs
    if package is None:
        return None
    for part in name.split("."):
        package = f"{package}.{part}"
        if find_spec(package) is None:
            return None
    return import_module(package)


def own_modules(name: str) -> list[ModuleType]:
    """Give that module of each game that has it."""
    return [module for game in LISTINGS if (module := own_module(game, name))]

"""The first round after an install has a helper compile kernels before the round comes to them.

A game names those in `compile_kernels`, in its own module `kernels`. The code reaches the round through
Numba's cache. This module imports little, so that the helper starts fast.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import archive
from jobs.own_modules import own_module
from jobs.runtime import helpers
from jobs.runtime.machine import core_count


@contextmanager
def compiling_ahead(games: Sequence[str]) -> Iterator[None]:
    """Nothing reads the helper's results, so the round does not wait for a kernel that it does not need."""
    is_helped = bool(games) and core_count() > 1 and _cache_is_empty()
    with helpers.results_of(_compile, games, 1 if is_helped else 0):
        yield


def _compile(games: Sequence[str]) -> Iterator[str]:
    for game in games:
        if module := own_module(game, "kernels"):
            module.compile_kernels()
        yield game


def _cache_is_empty() -> bool:
    """To ask Numba would take half a second. Where it cannot write to the package, its folder is unknown."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    folder = Path(chosen or archive.__path__[0])
    return bool(chosen or os.access(folder, os.W_OK)) and not any(folder.rglob("*.nbi"))

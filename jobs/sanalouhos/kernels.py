"""A helper compiles the search for covers, while the round itself compiles the tracing."""

import numpy as np

from archive.sanalouhos.covers import FEW_TRIES
from archive.sanalouhos.solver import Paths, SolvedBoard


def compile_kernels() -> None:
    """Solve a board of three cells, which one word covers."""
    paths = Paths(np.array([0], np.int64), np.array([0b111], np.int64), lambda _: (0, 1, 2))
    SolvedBoard(["abc"], paths, 3, FEW_TRIES)

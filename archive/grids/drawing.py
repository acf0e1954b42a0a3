"""List grids, or sample them uniformly.

A uniform rank gives a uniform grid, and drawing again until one passes a filter keeps it uniform. A template
only forbids some columns. Where bounds on words or blocks pass too few grids, the draw is *tilted*: a grid
weighs `exp(-tilt * words)`, and is then kept with the chance that undoes that.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from archive.errors import ArchiveError, InputError, LimitError
from archive.grids.grid import (
    ALL,
    BLACK,
    FREE,
    FULL_SIZE,
    MIRROR,
    NO_CHEATERS,
    ROTATIONAL,
    SHORTEST_WORD,
    WHITE,
    Grid,
    Map,
    Size,
    check_kind,
    check_symmetry,
)
from archive.grids.sweep.bands import Sweep
from archive.grids.sweep.measures import blocks_added, words_added
from archive.grids.sweep.mirror import MirrorSweep
from archive.grids.sweep.quadrant import Place
from archive.grids.sweep.ranking import BandRanking, MirrorRanking, Ranking, Whites
from archive.grids.sweep.states import column_of
from archive.grids.template import Template, settle
from archive.words.arrays import Doubles, Ints

LONGEST_SIDE = 21
MOST_GRIDS = 1_000_000
"""The most that are listed."""
MOST_FRUITLESS_ROUNDS = 10
ADVICE = "Raise --max-words or another --max bound, or lower a --min bound."

_LONGEST_QUICK_SIDE = 15
_STEEPEST_TILT = 3
_FEW_GRIDS = 2000
_FIRST_BATCH = 10
_LATER_BATCHES = 4000
_SMALLEST_WITH_FEW_THREES = 13


@dataclass(frozen=True)
class Wanted:
    kind: str = ALL
    max_words: int | None = None
    max_blocks: int | None = None
    min_words: int | None = None
    symmetry: str = ROTATIONAL
    template: Template | None = None
    min_blocks: int | None = None
    max_threes: int | None = None
    """The most entries of three letters."""
    max_length: int | None = None
    """Of an entry, unless the template makes all its cells white."""

    def as_papers_print(self, size: Size) -> "Wanted":
        """With bounds of its own on words or blocks, it stays as it is.

        A daily 15x15 has up to 78 words and a Sunday's 21x21 about 140, which gives the rule for other sizes.
        Grids with nearly the most words are by far the likeliest to fill.
        """
        if (self.min_words, self.max_words, self.min_blocks, self.max_blocks) != (None,) * 4:
            return self
        area = size.height * size.width
        words = round(0.27 * area + 1.15 * area**0.5)
        is_large = min(size) >= _SMALLEST_WITH_FEW_THREES
        return replace(
            self,
            kind=FULL_SIZE if self.kind == ALL else self.kind,
            min_words=words - area // 100 if is_large and self.kind != NO_CHEATERS else None,
            max_words=words,
            max_blocks=round(0.195 * area),
            max_threes=round(0.31 * words) if is_large and self.max_threes is None else self.max_threes,
        )

    def check(self, size: Size) -> None:
        check_kind(self.kind)
        check_symmetry(self.symmetry)
        if max(size) > LONGEST_SIDE:
            raise LimitError(f"Grids can be drawn up to {LONGEST_SIDE}x{LONGEST_SIDE}.")
        if (self.bounds()[0] > self.bounds()[1]).any():
            raise InputError("The least number of words or blocks is more than the most.")
        if (self.max_threes or 0) < 0 or (self.max_length is not None and self.max_length < SHORTEST_WORD):
            raise InputError(
                f"No grid has fewer than 0 threes, or only entries under {SHORTEST_WORD} letters."
            )

    def passes(self, whites: Whites) -> NDArray[np.bool_]:
        (least, most), measures = self.bounds(), _measures(whites)
        passes: NDArray[np.bool_] = np.logical_and.reduce((least <= measures) & (measures <= most), axis=1)
        if self.kind == FULL_SIZE:
            passes &= whites[:, 0].any(axis=1) & whites[:, -1].any(axis=1) & whites[:, :, 0].any(axis=1)
        if self.symmetry == MIRROR:
            passes &= whites[:, :, whites.shape[2] // 2].any(axis=1)
        if self.max_threes is not None:
            passes &= _threes(whites) + _threes(whites.transpose(0, 2, 1)) <= self.max_threes
        if self.max_length is not None:
            passes &= ~self._has_a_long_entry(whites, self.max_length + 1)
        return passes

    def _has_a_long_entry(self, whites: Whites, length: int) -> NDArray[np.bool_]:
        size = Size(*whites.shape[1:])
        found = np.zeros(len(whites), np.bool_)
        rows = settle(self.template, size, self.kind, self.symmetry) if self.template else [FREE * size.width]
        given = np.broadcast_to(np.array([list(row) for row in rows]) == WHITE, (1, *size))
        for axis in (axis for axis in (1, 2) if whites.shape[axis] >= length):
            is_long, is_given = (
                sliding_window_view(cells, length, axis).all(axis=3) for cells in (whites, given)
            )
            found |= np.any(is_long & ~is_given, axis=(1, 2))
        return found

    def bounds(self) -> tuple[Doubles, Doubles]:
        """The least words and blocks, and the most."""
        most = [np.inf if bound is None else bound for bound in (self.max_words, self.max_blocks)]
        return np.array([self.min_words or 0, self.min_blocks or 0], np.float64), np.array(most, np.float64)


def every_grid(size: Size, wanted: Wanted, map_: Map = map) -> list[Grid]:
    return _Drawer(size, wanted, map_).every_grid()


def sample(
    size: Size, wanted: Wanted, count: int, seed: int | str | None = None, map_: Map = map
) -> list[Grid]:
    """Independent, uniform draws, so a small size may give the same grid twice. `map_` may be a thread
    pool's."""
    if not 0 <= count <= MOST_GRIDS // 10:
        raise LimitError(f"A sample has at most {MOST_GRIDS // 10:,} grids, and cannot have {count:,}.")
    rng = np.random.default_rng(random.Random(seed).getrandbits(128))
    return list(chain(*_Drawer(size, wanted, map_).by_weight(count, rng)))[:count]


def batches(
    size: Size, wanted: Wanted, seed: int | str | None = None, map_: Map = map
) -> Iterator[list[Grid]]:
    """Uniform draws without end. Where there are only a few grids, one batch has them all."""
    drawer = _Drawer(size, wanted, map_)
    rng = random.Random(seed)
    if drawer.ranking.total <= _FEW_GRIDS:
        grids = drawer.every_grid()
        yield rng.sample(grids, len(grids))
        return
    count = _FIRST_BATCH
    while True:
        yield from drawer.by_weight(count, np.random.default_rng(rng.getrandbits(128)))
        if max(size) <= _LONGEST_QUICK_SIDE:  # a walk through the tables costs little more for many grids
            count = _LATER_BATCHES


class _Drawer:
    def __init__(self, size: Size, wanted: Wanted, map_: Map) -> None:
        wanted.check(size)
        self._size = size
        self._wanted = wanted
        self._map = map_
        self._template = wanted.template and settle(wanted.template, size, wanted.kind, wanted.symmetry)
        self._sweep = (MirrorSweep if wanted.symmetry == MIRROR else Sweep).of(size, wanted.kind)
        self._tables = self._sweep.tables(map_)
        self._tilts, self._aims, self._centres = np.zeros((3, 2))
        self.ranking = self._rank()
        if self.ranking.is_empty:
            raise InputError(f"No {size} grid of the kind {wanted.kind} fits the template.")

    def every_grid(self) -> list[Grid]:
        if (total := int(self.ranking.total)) > MOST_GRIDS:
            amount = f"{total:,}" if total < 2**53 else f"about {total:.1e}"
            raise LimitError(
                f"That means going through {amount} grids; the limit is {MOST_GRIDS:,}. Use --count."
            )
        found = []
        for _, whites in self.ranking.grids(np.arange(total, dtype=np.float64)):
            upright = self._upright(whites)
            found += _as_grids(upright[self._wanted.passes(upright)])
        return sorted(found, reverse=True)

    def by_weight(self, count: int, rng: np.random.Generator) -> Iterator[list[Grid]]:
        """The grids that each round keeps. The tilt changes from round to round, but they are uniform."""
        found = 0
        fruitless = 0
        share = 0.5
        least_batch = 400 if max(self._size) <= _LONGEST_QUICK_SIDE else 16
        # No tilt helps with these two bounds, so only more draws do.
        growth = 1 if self._wanted.max_threes is self._wanted.max_length is None else 2
        while found < count:
            batch = min(max(int((count - found) / max(share, 0.1)), least_batch), MOST_GRIDS // 10)
            whites = np.empty((batch, *self._size), np.bool_)
            for places, drawn in self.ranking.grids(rng.random(batch) * self.ranking.total, rng):
                whites[places] = self._upright(drawn)
            measures = _measures(whites)
            undoing = np.exp(np.minimum((measures - self._aims) @ self._tilts, 0))
            chances = self._wanted.passes(whites) * undoing
            kept = whites[rng.random(batch) < chances]
            yield _as_grids(kept)
            found = found + len(kept)
            share = chances.mean()
            fruitless = 0 if len(kept) else fruitless + 1
            if fruitless == MOST_FRUITLESS_ROUNDS:
                raise ArchiveError(f"Too few of the random grids passed, and there may be no other. {ADVICE}")
            if found < count and share < 0.05:
                least_batch *= growth
                self._tilt(measures)

    def _tilt(self, measures: Ints) -> None:
        """A Newton step on words or on blocks, whichever is the further from where it should be."""
        (least, most), means = self._wanted.bounds(), measures.mean(axis=0)
        aims = np.where(self._tilts > 0, most, np.where(self._tilts < 0, least, means.clip(least, most)))
        spreads = np.maximum(measures.std(axis=0), 1)
        worst = np.argmax(abs(means - aims) / spreads)
        tilt = self._tilts[worst] + np.clip((means - aims)[worst] / spreads[worst] ** 2, -1, 1)
        tilt = np.clip(tilt, -_STEEPEST_TILT * (least[worst] > 0), _STEEPEST_TILT * np.isfinite(most[worst]))
        if abs(means - aims)[worst] > spreads[worst] / 2 and tilt != self._tilts[worst]:
            self._tilts[worst] = tilt
            self._aims[worst] = most[worst] if tilt > 0 else least[worst]
            self._centres = means / (
                self._size.height if self._wanted.symmetry == MIRROR else max(self._size)
            )
            self.ranking = self._rank()

    def _rank(self) -> Ranking:
        kind = MirrorRanking if self._wanted.symmetry == MIRROR else BandRanking
        middle = self._sweep.middle
        tilts = self._tilts.copy()
        allowed = self._allowed_columns()

        def factor(states: Ints, place: Place) -> Doubles:
            factors: Doubles = allowed[place.column][column_of(states)]
            for measure, added in enumerate((words_added, blocks_added)):
                if tilts[measure]:  # centred, to keep the products within a double's range
                    factors *= np.exp(
                        tilts[measure] * (self._centres[measure] - added(middle, states, place))
                    )
            return factors

        is_plain = not self._template and not tilts.any()
        return kind(
            self._sweep,
            self._tables,
            None if is_plain else factor,
            self._map,
            is_even_handed=not self._template,
        )

    def _allowed_columns(self) -> list[Doubles]:
        """For each place of the sweep, 1 for the columns that the template allows there, and else 0."""
        white = self._tables.columns.white
        depth = self._sweep.middle.depth
        allowed = []
        rows = self._template or [FREE * self._size.width] * self._size.height
        for line in rows if self._is_transposed() else zip(*rows, strict=True):
            whites, blacks = (
                int("".join(str(int(cell == colour)) for cell in line[:depth]), 2)
                for colour in (WHITE, BLACK)
            )
            allowed.append(((white & whites == whites) & (white & blacks == 0)).astype(np.float64))
        return allowed

    def _is_transposed(self) -> bool:
        """Whether the sweep's columns are the grid's rows."""
        return self._wanted.symmetry == MIRROR or self._size != self._sweep.size

    def _upright(self, whites: Whites) -> Whites:
        return whites if self._size == self._sweep.size else whites.transpose(0, 2, 1)


def _measures(whites: Whites) -> Ints:
    """Each grid's words and blocks."""
    words = _across_words(whites) + _across_words(whites.transpose(0, 2, 1))
    return np.column_stack([words, (~whites).sum(axis=(1, 2))])


def _across_words(whites: Whites) -> Ints:
    counts: Ints = whites[:, :, 0].sum(axis=1) + (whites[:, :, 1:] > whites[:, :, :-1]).sum(axis=(1, 2))
    return counts


def _threes(whites: Whites) -> Ints:
    """Each grid's across entries of three letters."""
    windows = sliding_window_view(np.pad(whites, [(0, 0), (0, 0), (1, 1)]), 5, axis=2)
    counts: Ints = (windows == [False, True, True, True, False]).all(axis=3).sum(axis=(1, 2))
    return counts


def _as_grids(whites: Whites) -> list[Grid]:
    rows = np.ascontiguousarray(np.where(whites, WHITE, BLACK)).view(f"U{whites.shape[2]}")[:, :, 0]
    return list(map(tuple, rows.tolist()))

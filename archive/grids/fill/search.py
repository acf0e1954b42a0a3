"""The search for a fill.

An entry's *candidates* are the words that may still go in it. They are a set of bits in *chunks* of 64 words,
of which only those with a word are stored. A cell's letters are a mask. Each choice of a word opens a *level*
with its own candidates and masks, so a choice is taken back by going down a level.

Invariant: every candidate fits the masks of its entry's cells. An entry that has lost candidates is *stale*
until its cells have lost the letters that no candidate has any more.
"""

import math
from copy import deepcopy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.compiled import count_bits, kernel, lowest_bit
from archive.compiler import helper
from archive.words.arrays import Doubles, Ints

CHUNK = 64
NONE = -1
PAUSED, FILLED, EXHAUSTED = range(3)
FIRST, END, COUNT = range(3)
LEVEL, FAILURES, EMPTIED, DRAWS, REFUTED, SHARE, SHARE_COUNT = range(7)

_FEW_WORDS = 200
_SAMPLED_ROWS = 20
_LAST_RESORT = -20.0
_OWN_SHARE = 1000.0
_MOST_REFUTED = 4096
_NO_CHOICES = np.zeros((0, 2), np.int64)


class Words(NamedTuple):
    """Numbered by length, and then from the best to the worst. No chunk has two lengths."""

    letters: NDArray[np.uint8]
    having: Ints
    """By place, letter and chunk, the words that have that letter there."""
    merit: Doubles
    kin: Ints
    """Rows of a word and its length. A word's own rows have itself and its other forms."""
    first_kin: Ints
    """By word, where its rows begin."""


class Layout(NamedTuple):
    """By entry, and by place in it."""

    length: Ints
    cell: Ints
    crossing: Ints
    """The other entry through the cell, or NONE."""
    crossing_place: Ints


class State(NamedTuple):
    chunks: Ints
    """Rows of a chunk's number and its bits. Each level's rows lie above those of the level before."""
    spans: Ints
    """By level and entry: the FIRST of its rows, their END, and the COUNT of its candidates."""
    masks: Ints
    """By level and cell."""
    tops: Ints
    """Level `n` owns the rows from `tops[n]` to `tops[n + 1]`."""
    choices: Ints
    """By level, the entry and the word that led to the next level."""
    refuted: Ints
    """The choices that failed at level 0, which no fill has."""
    is_stale: NDArray[np.bool_]
    weights: Doubles
    """By cell: one more each time that it empties an entry."""
    counters: Ints
    letters: Ints
    room: Doubles
    """These two are working memory, for one entry at a time."""


def first_state(words: Words, layout: Layout, candidates: list[Ints]) -> State:
    """`candidates` has each entry's rows. Every entry starts stale."""
    entry_count = len(candidates)
    cell_count = layout.cell.max(initial=0) + 1
    letter_count = words.having.shape[1]
    levels = entry_count + 2
    ends = np.cumsum([0, *map(len, candidates)])
    spans = np.zeros((levels, entry_count, 3), np.int64)
    spans[0, :, FIRST] = ends[:-1]
    spans[0, :, END] = ends[1:]
    spans[0, :, COUNT] = [np.bitwise_count(rows[:, 1].view(np.uint64)).sum() for rows in candidates]
    return State(
        chunks=np.concatenate([np.zeros((0, 2), np.int64), *candidates]),
        spans=spans,
        masks=np.full((levels, cell_count), (1 << letter_count) - 1),
        tops=np.array([0, *[ends[-1]] * levels]),
        choices=np.zeros((levels, 2), np.int64),
        refuted=np.zeros((_MOST_REFUTED, 2), np.int64),
        is_stale=np.ones(entry_count, np.bool_),
        weights=np.ones(cell_count),
        counters=np.array([0, 0, 0, 1, 0, 0, 1]),
        letters=np.zeros(layout.cell.shape[1], np.int64),
        room=np.zeros((layout.cell.shape[1], letter_count)),
    )


def branch(root: State, share: int, share_count: int, seed: int) -> State:
    """A copy for one attempt. At level 0 it tries its own share of the words first, so that attempts which
    run side by side refute different ones."""
    state = deepcopy(root)
    state.counters[[SHARE, SHARE_COUNT, DRAWS]] = share, share_count, seed + 1
    return state


def with_room(state: State) -> State:
    """With `chunks` long enough for another level."""
    used = state.tops[state.counters[LEVEL] + 1]
    if used + state.tops[1] <= len(state.chunks):
        return state
    chunks = np.empty((4 * used, 2), np.int64)
    chunks[:used] = state.chunks[:used]
    return state._replace(chunks=chunks)


def settle(words: Words, layout: Layout, root: State, refuted: Ints = _NO_CHOICES) -> bool:
    """Rule out these choices, and all that no longer fits. False if an entry is EMPTIED."""
    return _search(words, layout, root, refuted, 0.0, 0, 2**62) != EXHAUSTED


def search(words: Words, layout: Layout, state: State, greed: float, steps: int, failures: int) -> int:
    """Go on for so many choices, or until so many failures in all. It also pauses when `chunks` might have
    no room for another level. After FILLED, each entry has one candidate."""
    return _search(words, layout, state, _NO_CHOICES, greed, steps, failures)


@kernel
def _search(
    words: Words, layout: Layout, state: State, refuted: Ints, greed: float, steps: int, failures: int
) -> int:
    """It is the only way in, as each way takes a second more to compile."""
    for row in range(len(refuted)):
        _rule_out(state, refuted[row, 0], refuted[row, 1])
    counters = state.counters
    while counters[FAILURES] < failures:
        if not _propagate(words, layout, state):
            if not take_back(state):
                return EXHAUSTED
            continue
        level, entry = counters[LEVEL], _hardest_entry(layout, state)
        if entry == NONE:
            return FILLED
        if not steps or state.tops[level + 1] + state.tops[1] > len(state.chunks):
            break
        _choose(state, entry, _best_word(words, layout, state, entry, greed))
        steps -= 1
    return PAUSED


@helper
def _propagate(words: Words, layout: Layout, state: State) -> bool:
    """Refresh the stale entries, the one with the fewest candidates first. False if one is EMPTIED."""
    spans = state.spans[state.counters[LEVEL]]
    masks = state.masks[state.counters[LEVEL]]
    letters = state.letters
    while True:
        entry = _next_stale(spans, state.is_stale)
        if entry == NONE:
            return True
        state.is_stale[entry] = False
        state.counters[EMPTIED] = entry
        if not spans[entry, COUNT]:
            return False
        _find_letters(words, layout, state, entry)
        for place in range(layout.length[entry]):
            cell = layout.cell[entry, place]
            other = layout.crossing[entry, place]
            lost = masks[cell] & ~letters[place]
            masks[cell] = letters[place]
            if lost and other != NONE:
                _narrow(words, state, other, layout.crossing_place[entry, place], masks[cell], lost)
                if not spans[other, COUNT]:
                    state.weights[cell] += 1
                    state.counters[EMPTIED] = other
                    return False
        if spans[entry, COUNT] == 1:
            _rule_out_kin(words, layout, state, entry, word_at(state.chunks, spans[entry, FIRST]))


@helper
def _rule_out_kin(words: Words, layout: Layout, state: State, entry: int, word: int) -> None:
    """No other entry may have this one's word, in any form."""
    for row in range(words.first_kin[word], words.first_kin[word + 1]):
        for other in range(len(layout.length)):
            if other != entry and layout.length[other] == words.kin[row, 1]:
                _rule_out(state, other, words.kin[row, 0])


@helper
def take_back(state: State) -> bool:
    """Undo the last choice, and rule its word out. False if there is no choice left to undo."""
    level = state.counters[LEVEL] - 1
    if level < 0:
        return False
    state.counters[LEVEL] = level
    state.counters[FAILURES] += 1
    state.is_stale[:] = False
    entry, word = state.choices[level]
    _rule_out(state, entry, word)
    if level == 0:
        refuted = state.refuted[state.counters[REFUTED] % _MOST_REFUTED]
        refuted[0] = entry
        refuted[1] = word
        state.counters[REFUTED] += 1
    return True


@helper
def _next_stale(spans: Ints, is_stale: NDArray[np.bool_]) -> int:
    found = NONE
    fewest = 1 << 62
    for entry in range(len(spans)):
        if is_stale[entry] and spans[entry, COUNT] < fewest:
            found = entry
            fewest = spans[entry, COUNT]
    return found


@helper
def _find_letters(words: Words, layout: Layout, state: State, entry: int) -> None:
    """For each place, the letters that the candidates have there. A few words are quicker to read. With
    many, it is quicker to look for one word with each letter."""
    level = state.counters[LEVEL]
    chunks = state.chunks
    length = layout.length[entry]
    (first, end, count), letters = state.spans[level, entry], state.letters
    letters[:] = 0
    if count <= _FEW_WORDS:
        for row in range(first, end):
            bits = chunks[row, 1]
            while bits:
                word = chunks[row, 0] * CHUNK + lowest_bit(bits)
                bits &= bits - 1
                for place in range(length):
                    letters[place] |= 1 << int(words.letters[word, place])
        return
    for place in range(length):
        sought = state.masks[level, layout.cell[entry, place]]
        while sought:
            letter = lowest_bit(sought)
            row = first
            sought &= sought - 1
            while row < end and not words.having[place, letter, chunks[row, 0]] & chunks[row, 1]:
                row += 1
            letters[place] |= int(row < end) << letter


@helper
def _narrow(words: Words, state: State, entry: int, place: int, kept: int, lost: int) -> None:
    """Keep the candidates that have a `kept` letter at a place. All the others have a `lost` one."""
    level = state.counters[LEVEL]
    chunks = state.chunks
    first, end, count = state.spans[level, entry]
    is_by_kept = count_bits(kept) <= count_bits(lost)
    new_first = new_end = _room_for(state, first, end)
    new_count = 0
    sought = kept if is_by_kept else lost
    having = words.having[place, lowest_bit(sought)]
    others = sought & sought - 1
    for row in range(first, end):
        chunk = chunks[row, 0]
        letters = others
        found = having[chunk]
        while letters:
            found |= words.having[place, lowest_bit(letters), chunk]
            letters &= letters - 1
        bits = chunks[row, 1] & (found if is_by_kept else ~found)
        chunks[new_end, 0] = chunk
        chunks[new_end, 1] = bits
        new_end += bits != 0
        new_count += count_bits(bits)
    _set_span(state, entry, new_first, new_end, new_count)
    state.is_stale[entry] |= new_count < count


@helper
def _rule_out(state: State, entry: int, word: int) -> None:
    chunks = state.chunks
    chunk = word // CHUNK
    bit = 1 << word % CHUNK
    first, end, count = state.spans[state.counters[LEVEL], entry]
    found = first
    beyond = end
    while found < beyond:
        middle = (found + beyond) // 2
        found, beyond = (middle + 1, beyond) if chunks[middle, 0] < chunk else (found, middle)
    if found == end or chunks[found, 0] != chunk or not chunks[found, 1] & bit:
        return
    new_first = new_end = _room_for(state, first, end)
    for row in range(first, end):
        bits = chunks[row, 1] & ~bit if row == found else chunks[row, 1]
        chunks[new_end, 0] = chunks[row, 0]
        chunks[new_end, 1] = bits
        new_end += bits != 0
    _set_span(state, entry, new_first, new_end, count - 1)
    state.is_stale[entry] = True


@helper
def _room_for(state: State, first: int, end: int) -> int:
    """Where to write what is left of these rows: over them if this level owns them, and else on top."""
    level = state.counters[LEVEL]
    if first >= state.tops[level]:
        return first
    state.tops[level + 1] += end - first
    return int(state.tops[level + 1] - (end - first))


@helper
def _set_span(state: State, entry: int, first: int, end: int, count: int) -> None:
    span = state.spans[state.counters[LEVEL], entry]
    span[FIRST] = first
    span[END] = end
    span[COUNT] = count


@kernel
def word_at(chunks: Ints, row: int) -> int:
    return int(chunks[row, 0] * CHUNK + lowest_bit(chunks[row, 1]))


@helper
def _hardest_entry(layout: Layout, state: State) -> int:
    """The open entry with the fewest candidates for the weight of its open crossings."""
    counts = state.spans[state.counters[LEVEL], :, COUNT]
    found = NONE
    least = math.inf
    for entry in range(len(counts)):
        if counts[entry] > 1:
            weight = 1e-9
            for place in range(layout.length[entry]):
                other = layout.crossing[entry, place]
                if other != NONE and counts[other] > 1:
                    weight += state.weights[layout.cell[entry, place]]
            if counts[entry] / weight < least:
                found = entry
                least = counts[entry] / weight
    return found


@helper
def _best_word(words: Words, layout: Layout, state: State, entry: int, greed: float) -> int:
    """The candidate with the highest sum of its merit, the room that its letters leave, and some noise."""
    _weigh_letters(words, layout, state, entry, greed)
    room = state.room
    chunks = state.chunks
    first, end, _ = state.spans[state.counters[LEVEL], entry]
    found = NONE
    highest = -math.inf
    for row in range(first, end):
        bits = chunks[row, 1]
        while bits:
            word = chunks[row, 0] * CHUNK + lowest_bit(bits)
            bits &= bits - 1
            value = greed * words.merit[word] + _noise(state.counters)
            if state.counters[LEVEL] == 0 and word % state.counters[SHARE_COUNT] == state.counters[SHARE]:
                value += _OWN_SHARE
            for place in range(layout.length[entry]):
                value += room[place, words.letters[word, place]]
            if value > highest:
                found = word
                highest = value
    return found


@helper
def _weigh_letters(words: Words, layout: Layout, state: State, entry: int, greed: float) -> None:
    """By place and letter, the logarithm of how many candidates the crossing entry would keep. Good words
    count for more, and a chunk's first word speaks for the rest. A sample of the rows is enough."""
    level = state.counters[LEVEL]
    chunks = state.chunks
    room = state.room
    room[:] = 0
    for place in range(layout.length[entry]):
        other = layout.crossing[entry, place]
        other_place = layout.crossing_place[entry, place]
        mask = state.masks[level, layout.cell[entry, place]]
        if other == NONE or count_bits(mask) == 1:
            continue
        first, end, _ = state.spans[level, other]
        for row in range(first, end, (end - first) // _SAMPLED_ROWS + 1):
            chunk = chunks[row, 0]
            bits = chunks[row, 1]
            letters = mask
            worth = math.exp(greed * words.merit[chunk * CHUNK])
            while letters:
                letter = lowest_bit(letters)
                letters &= letters - 1
                room[place, letter] += worth * count_bits(words.having[other_place, letter, chunk] & bits)
        for letter in range(room.shape[1]):
            room[place, letter] = math.log(room[place, letter]) if room[place, letter] else _LAST_RESORT


@helper
def _noise(counters: Ints) -> float:
    """From 0 to 1, by Lehmer's generator."""
    counters[DRAWS] = counters[DRAWS] * 48271 % 0x7FFFFFFF
    return float(counters[DRAWS] / 0x7FFFFFFF)


@helper
def _choose(state: State, entry: int, word: int) -> None:
    """Open a level, at which the word is the entry's only candidate."""
    level = state.counters[LEVEL]
    top = state.tops[level + 1]
    state.choices[level, 0] = entry
    state.choices[level, 1] = word
    for other in range(state.spans.shape[1]):
        for field in range(3):
            state.spans[level + 1, other, field] = state.spans[level, other, field]
    for cell in range(state.masks.shape[1]):
        state.masks[level + 1, cell] = state.masks[level, cell]
    state.counters[LEVEL] = level + 1
    state.tops[level + 2] = top + 1
    state.chunks[top, 0] = word // CHUNK
    state.chunks[top, 1] = 1 << word % CHUNK
    _set_span(state, entry, top, top + 1, 1)
    state.is_stale[entry] = True

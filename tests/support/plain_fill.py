"""The plain twin of the filler: try each word in each entry."""

import re
from functools import cache


def runs(rows):
    height, width = len(rows), len(rows[0])
    lines = [[(r, c) for c in range(width)] for r in range(height)]
    lines += [[(r, c) for r in range(height)] for c in range(width)]
    return [
        line[run.start() : run.end()]
        for line in lines
        for run in re.finditer("[^#]{2,}", "".join(rows[r][c] for r, c in line))
    ]


def answers(rows):
    return ["".join(rows[r][c] for r, c in run) for run in runs(rows)]


def fills(rows, words):
    """Every fill, as rows of capitals."""
    given = [word for word in answers(rows) if "." not in word]

    @cache
    def matching(pattern):
        return list(filter(re.compile(pattern).fullmatch, map(str.upper, words)))

    def extend(cells, open_runs, used):
        if not open_runs:
            yield tuple("".join(cells[r, c] for c in range(len(rows[0]))) for r in range(len(rows)))
            return
        run = min(open_runs, key=lambda run: sum(cells[cell] == "." for cell in run) / len(run))
        for word in matching("".join(cells[cell] for cell in run)):
            if word not in used:
                others = [other for other in open_runs if other != run]
                yield from extend(cells | dict(zip(run, word, strict=True)), others, [*used, word])

    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    open_runs = [run for run in runs(rows) if any(cells[cell] == "." for cell in run)]
    return list(extend(cells, open_runs, given)) if len(set(given)) == len(given) else []


def is_a_fill(filled, rows, words):
    laid = [new for new, old in zip(answers(filled), answers(rows), strict=True) if "." in old]
    return (
        bool(re.fullmatch("/".join(rows).replace(".", "[^#.]"), "/".join(filled)))
        and all(word.lower() in words for word in laid)
        and len(set(answers(filled))) == len(answers(filled))
    )

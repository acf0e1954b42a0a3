"""The page for any letters, the data that its script loads, and the Bee's records.

A word is filed under its two rarest letters, so any puzzle's answers are in the few small *shards* of its
pairs of letters. That holds for letters that make no valid puzzle too. Points, validity and ranks are all
exported, so the script knows none of the rules.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from archive.bee import Rules, queries, rules_named
from archive.bee.shown import ShownBuild
from archive.export.site.pages import Pages
from archive.files import fingerprint_of
from archive.formatting import to_json
from archive.words.tags import tag_of

ROUTES = ("bee/index.html", "bee/records.html")
_TOTALS_A_FILE = 100
_SUGGESTIONS = 300


def add_pages(pages: Pages, connection: Connection, build: queries.Build) -> object:
    """Returns all that they depend on."""
    shown = ShownBuild(connection, build)
    pages.routes += ROUTES
    pages.files("bee", shown.content, lambda: _lookup(pages, shown))
    return shown.content


def _lookup(pages: Pages, shown: ShownBuild) -> dict[str, str]:
    build = shown.build
    word_list = shown.word_list
    rules = rules_named(build.rules)
    records = shown.stats(limit=10)
    points = _playable(word_list.words, rules, build.size)
    uses = Counter(letter for word in points for letter in set(word))
    rarest_first = "".join(sorted(word_list.alphabet.letters, key=uses.__getitem__))
    shards = _shards(points, _playable(shown.quiet_words, rules, build.size), shown.names(), rarest_first)
    # Letters that make no valid puzzle can score more than the best that do.
    ranks = _rank_files(rules, 1000 + 3 * max((row.points for row in records.most_points), default=0))
    suggestions = _suggestions(shown)
    data = {
        name: to_json(value, compact=True)
        for name, value in (shards | ranks | {"suggestions": suggestions}).items()
    }
    folder = f"data/{fingerprint_of(data)}"
    files = {f"bee/{folder}/{name}.json": text for name, text in data.items()}
    files["bee/data/folder.json"] = to_json(folder)  # by this a kept page learns that its words are old
    settings = {
        "folder": folder,
        "files": sorted(data),
        "rarestFirst": rarest_first,
        "totalsPerFile": _TOTALS_A_FILE,
        "ranks": list(rules.ranks(0)),
        "size": build.size,
        "shortestWord": rules.shortest_word,
    }
    values = {"size": build.size, "rules": rules, "lang": word_list.recipe.language}
    files |= pages.render("bee/records.html", "bee/records.html", values | {"stats": records})
    values |= {"stock": word_list.recipe.stock, "settings": settings, "example": next(iter(suggestions), "")}
    return files | pages.render("bee/index.html", "bee/lookup.html", values)


def _playable(words: tuple[str, ...], rules: Rules, size: int) -> dict[str, int]:
    points = {
        word: rules.points(len(word), len(set(word)) == size) for word in words if len(set(word)) <= size
    }
    return {word: score for word, score in points.items() if score}


def _shards(
    points: Mapping[str, int], quiet_points: Mapping[str, int], puzzle_names: list[str], rarest_first: str
) -> dict[str, object]:
    shards: dict[str, dict[str, Any]] = {}

    def shard_of(letters: str) -> dict[str, Any]:
        name = "-".join(map(str, sorted(map(rarest_first.index, set(letters)))[:2]))
        if name not in shards:
            shards[name] = {"points": {}, "bonusPoints": {}, "centres": defaultdict(str)}
        return shards[name]

    for word, score in points.items():
        shard_of(word)["points"][word] = score
    for word, score in quiet_points.items():
        shard_of(word)["bonusPoints"][tag_of(word)] = score
    for name in puzzle_names:
        shard_of(name)["centres"]["".join(sorted(name))] += name[0]
    return dict(shards)


def _rank_files(rules: Rules, most_points: int) -> dict[str, object]:
    return {
        f"ranks-{first // _TOTALS_A_FILE}": [
            list(rules.ranks(first + more).values()) for more in range(_TOTALS_A_FILE)
        ]
        for first in range(0, most_points if rules.has_ranks else 0, _TOTALS_A_FILE)
    }


def _suggestions(shown: ShownBuild) -> list[str]:
    names = shown.names(queries.LIKE_THE_REAL_ONES) or shown.names()
    return random.Random(0).sample(names, min(len(names), _SUGGESTIONS))

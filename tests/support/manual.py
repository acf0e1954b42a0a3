"""The manual's examples, as a reader would follow them."""

import re
import shlex

from tests.support.needs import ROOT

WALK_THROUGHS = {
    "keep": ["site/sanalouhos/today.html", "copy.db", "restored.db"],
    "ask": ["words.csv", "grids.json"],
    "publish": [
        *(f"site/{game}/today.html" for game in ("bee", "sanalouhos", "boggle", "crossword")),
        "page.pdf",
    ],
    "construct": ["bees.puz", "bees.pdf"],
    "print": ["booklet.pdf", "today.pdf"],
    "crossword": ["sunday.xd"],
}
"""Each page, with some of the files that it should leave."""


def blocks(name, language):
    found = re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )
    assert found
    return found


def walk_through(page, run, folder):
    """`run` takes a command's arguments, and runs it in `folder`. Returns the number of commands."""
    text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    for name, content in re.findall(r"`([\w.]+)`:\n\n```text\n(.*?)```", text, re.DOTALL):
        (folder / name).write_text(content, encoding="utf-8")
    commands = [shlex.split(line) for block in blocks(f"docs/{page}.md", "sh") for line in block.splitlines()]
    for program, *arguments in commands:
        assert program == "puzzle-archive"
        run(*arguments)
    assert [pattern for pattern in WALK_THROUGHS[page] if not list(folder.glob(pattern))] == []
    return len(commands)

"""Save a small archive of the current format for the tests: `python -m scripts.keep_format`.

Run it once for each released format. The files of earlier formats must never change.
"""

import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from archive.db.opening import REVISIONS
from tests.support.content import content, fill
from tests.support.program import Program

FORMATS = Path(__file__).parent.parent / "tests" / "formats"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = Program(Path(folder, "puzzles.db"))
        fill(program, Path(folder))
        with closing(sqlite3.connect(program.db)) as connection:
            dump = "\n".join(connection.iterdump()).replace(os.path.realpath(folder), "/lists")
        for suffix, text in (("sql", dump), ("json", json.dumps(content(program), ensure_ascii=False))):
            with (FORMATS / f"{REVISIONS[-1]}.{suffix}").open("x", encoding="utf-8") as file:
                print(text, file=file)


if __name__ == "__main__":
    main()

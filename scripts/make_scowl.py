"""Remake the bundled `scowl` list. Needs Debian's package: `apt-get install scowl`."""

import re
import shutil
from pathlib import Path

SOURCE = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).parent.parent / "archive" / "words" / "data"
LARGEST_SIZE = 60


def main() -> None:
    words = {
        entry
        for spelling in ("english", "american")
        for path in SOURCE.glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= LARGEST_SIZE
        for entry in path.read_bytes().splitlines()
        if re.fullmatch(b"[a-z]+", entry)
    }
    if not words:
        raise SystemExit(f"No word files in {SOURCE}. Install Debian's scowl package.")
    (DATA / "scowl.txt").write_bytes(b"".join(word + b"\n" for word in sorted(words)))
    shutil.copyfile(COPYRIGHT, DATA / "scowl-copyright.txt")
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()

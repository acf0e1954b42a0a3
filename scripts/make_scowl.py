"""Remake the bundled lists that come from SCOWL. This needs Debian's package: `apt-get install scowl`."""

import re
import shutil
from pathlib import Path

from wordfreq import get_frequency_dict

from archive.words import ENGLISH

SOURCE = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).parent.parent / "archive" / "words" / "data"
USUAL_SIZE = 60
WIDE_SIZE = 70
WIDEST_SIZE = 80


def entries(spelling: str, largest_size: int) -> set[str]:
    paths = [path for path in SOURCE.glob(f"{spelling}-words.*") if int(path.suffix[1:]) <= largest_size]
    if not paths:
        raise SystemExit(f"No word files in {SOURCE}. Install Debian's scowl package.")
    return {entry for path in paths for entry in path.read_text(encoding="utf-8").splitlines()}


def plain(some: set[str]) -> set[str]:
    return {entry for entry in some if re.fullmatch("[a-z]+", entry)}


def folded(some: set[str]) -> set[str]:
    return plain(set(map(ENGLISH.fold_accents, some)))


def save(name: str, words: set[str]) -> None:
    (DATA / name).write_bytes("".join(f"{word}\n" for word in sorted(words)).encode())
    print(f"{name}: {len(words):,} words")


def main() -> None:
    usual = entries("english", USUAL_SIZE) | entries("american", USUAL_SIZE)
    seen = folded(entries("*", WIDEST_SIZE)) & get_frequency_dict("en").keys()
    save("scowl.txt", plain(usual))
    save("scowl-accented.txt", folded(usual) - plain(usual))
    save("scowl-wide.txt", (folded(entries("*", WIDE_SIZE)) | seen) - folded(usual))
    shutil.copyfile(COPYRIGHT, DATA / "scowl-copyright.txt")


if __name__ == "__main__":
    main()

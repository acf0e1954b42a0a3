"""Past a limit comes a refusal, within 3 GB of address space and 60 seconds of CPU time."""

import gzip
import itertools
import string

import pytest

CAPPED = ["prlimit", "--as=3000000000", "--cpu=60"]


def spellings(letters, lengths):
    return "\n".join(
        "".join(word) for length in lengths for word in itertools.product(letters, repeat=length)
    )


CASES = {
    "a large list": (lambda: b"word\n" * 13_000_000, "words add FILE", "limit of 64 MB"),
    "a gzip bomb": (lambda: gzip.compress(b"a" * 10_000_000) * 500, "words add FILE", "limit of 64 MB"),
    "an endless list": (bytes, "words add /dev/zero", "limit of 64 MB"),
    "many lines": (lambda: b"a\n" * 5_000_000, "words add FILE", "4,000,000 lines"),
    "a long line": (lambda: b"a," * 30_000_000, "words add FILE", "limit"),
    "a long word": (lambda: b"a" * 256, "words add FILE", "the limit is 255"),
    "many puzzles": (
        lambda: "\n".join(map("".join, itertools.combinations(string.ascii_lowercase, 7))),
        "bee build --words FILE",
        "4,000,000 puzzles",
    ),
    "many paths": (
        lambda: spellings("a", range(3, 31)),
        f"sanalouhos solve {'a' * 30} --words FILE",
        "past the limits",
    ),
    "many covers": (
        lambda: spellings("a", range(3, 7)),
        f"sanalouhos solve {'a' * 30} --words FILE",
        "past the limits",
    ),
    "a repeated letter": (
        lambda: spellings("a", range(1, 200)),
        f"boggle solve {'a' * 64} --words FILE",
        "limit",
    ),
    "an endless board": (
        lambda: gzip.compress(b"a" * 10_000_000) * 500,
        "boggle solve FILE",
        "limit of 10,000",
    ),
    "a large grid": (lambda: ("." * 101 + "\n") * 101, "grids check FILE", "100 cells a side"),
    "a large page": (lambda: "<p>" * 1_000_000, "sanalouhos add 2024-05-11 FILE", "limit of 2 MB"),
    "a large dump": (lambda: "," * 11_000_000, "sanalouhos load FILE", "limit of 10 MB"),
    "many dice": (lambda: "abcdef\n" * 513, "boggle roll --dice FILE", "1 to 512"),
    "many faces": (lambda: "a" * 101, "boggle roll --dice FILE", "at most 100 faces"),
    "a large history": (lambda: " " * 33_000_000, "bee import FILE", "limit of 32 MB"),
    "many JSON values": (lambda: "[" + "[]," * 9_000_000, "bee import FILE", "1,000,000 JSON values"),
    "a large style sheet": (lambda: "a" * 2_000_000, "config set site.style FILE", "limit of 1 MB"),
    "a long tile": (bytes, "boggle solve [abcdefghi]abc", "up to 8 letters"),
    "a large grid to fill": (lambda: ("." * 26 + "\n") * 26, "grids fill FILE", "25 cells a side"),
    "a long plan": (bytes, "bee plan --days 3661", "3,660"),
    "many boards": (bytes, "sanalouhos make --count 3661 --words scowl", "3,660"),
    "too many grids": (bytes, "grids draw 13 --all", "limit is 1,000,000"),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_a_quick_refusal(lone, write, case):
    make, command, cause = CASES[case]
    write("FILE", make())
    _, message = lone.process(*command.split(), prefix=CAPPED, status=1)
    assert cause in message
    assert "Built" not in message

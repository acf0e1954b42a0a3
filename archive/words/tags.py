"""A page knows its unlisted words only by their tags, so that not even its source shows them."""

_OFFSET = 0x811C9DC5
_PRIME = 0x01000193


def tag_of(word: str) -> int:
    """This is FNV-1a over the code points, as `tagOf` in the site's `common.js` is."""
    tag = _OFFSET
    for letter in word:
        tag = (tag ^ ord(letter)) * _PRIME % 2**32
    return tag

"""The board's tiles, as the API lists them and as the page draws them."""

from collections.abc import Sequence

from archive.errors import InputError
from archive.sanalouhos import parse_board
from archive.words.alphabet import clean_letters


class NoTilesError(InputError):
    """The page has no tiles at all, as opposed to wrong ones."""


def join_tiles(tiles: Sequence[object]) -> str:
    for number, tile in enumerate(tiles, 1):
        if not isinstance(tile, str) or len(clean_letters(tile)) != 1:
            raise InputError(f"tile {number} holds {repr(tile)[:20]} instead of one letter")
    return parse_board("".join(map(str, tiles)))


def parse_page(html: str, *, may_be_fragment: bool = False) -> str:
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    try:
        page = BeautifulSoup(html, "html.parser")
    except ParserRejectedMarkup:
        raise InputError("the page is not HTML") from None
    if buttons := page.select('button[id^="game-tile-"]'):
        return join_tiles([(button.span or button).get_text() for button in buttons])
    # The game area may hold more than tiles, such as the label of a button.
    texts = [span.get_text() for span in page.select(".game-area-container span") if not span.span]
    if may_be_fragment and not texts:
        texts = list(page.stripped_strings)
    tiles = [text for text in map(clean_letters, texts) if len(text) == 1 and text.isalpha()]
    if not tiles:
        raise NoTilesError("the page shows no board")
    return join_tiles(tiles)

"""What a day's page of Sanalouhos gets."""

from archive.days.values import Edition
from archive.export.site.pages import Values
from archive.sanalouhos.board import SHAPE, SHORTEST_WORD
from archive.sanalouhos.drawing import Pictures
from archive.sanalouhos.shown import ShownBoard
from archive.words.tags import tag_of

_SOLUTIONS_DRAWN = 12


def day_values(shown: ShownBoard, edition: Edition) -> Values:
    board = shown.board
    solutions = [shown.laid] if shown.laid else shown.solutions(_SOLUTIONS_DRAWN)
    shortest = [solution for solution in solutions if len(solution) == len(solutions[0])]
    data = {
        "day": str(board.day),
        "letters": board.letters,
        "sides": SHAPE.sides,
        "shortestWord": SHORTEST_WORD,
        "words": shown.word_counts,
        "unlisted": sorted(map(tag_of, edition.unlisted)),
        "shortest": [placement.path for solution in shortest[:1] for placement in solution],
        "isThemed": bool(shown.laid),
        "tellsItsCount": shown.tells_its_count,
    }
    pictures = Pictures(board.letters, edition.language)
    drawn = [(solution, pictures.svg(solution)) for solution in shortest]
    return {"board": board, "is_made": edition.mark["is_made"], "data": data, "solutions": drawn}

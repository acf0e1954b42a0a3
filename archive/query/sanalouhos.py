"""These calls read the stored Sanalouhos boards."""

from archive.sanalouhos.queries import Board, board, boards, solutions, ways_left, word_counts

__all__ = ["Board", "board", "boards", "solutions", "ways_left", "word_counts"]

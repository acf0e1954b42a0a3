"""This method of `Editor` is Boggle's own."""

from archive.boggle.boards import open_boards
from archive.tracing.shape import Shape
from archive.words.stock import DEFAULT_LIST
from jobs.boggle import store
from jobs.common_editor import CommonEditor, File
from jobs.words.resolve import Choice, resolve


class BoggleEditor(CommonEditor):
    def add_boggle(
        self,
        source: File,
        word_list: File | None = None,
        rules: str | None = None,
        shape: Shape | str | None = None,
        *,
        plain_q: bool = False,
        replaces_list: bool = False,
    ) -> store.Added:
        """`source` is a file of boards, or one board's letters."""
        with self.archive.reading() as connection:
            alphabet = resolve(connection, Choice(str(word_list or DEFAULT_LIST))).recipe.alphabet
        sides = Shape.parse(str(shape)) if shape else None
        boards = open_boards(str(source), alphabet, sides, rules, plain_q=plain_q)
        with self._using(word_list or DEFAULT_LIST, replaces_list) as choice:
            return store.add(self.archive, choice, boards)


EDITOR = BoggleEditor

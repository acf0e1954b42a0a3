"""What `status` says of Boggle."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import Connection

from archive.formatting import plural
from archive.query import boggle


def remarks(connection: Connection, now: datetime) -> Iterator[str]:
    for collection, boards in boggle.unsolved(connection).items():
        yield (
            f"{collection.word_list} leaves {plural(len(boards), f'{collection.shape} Boggle board')} "
            "unsolved, as it gives more word paths than the limit."
        )

from datetime import timedelta

import pytest

from archive.db import open_archive
from archive.errors import MissingError
from jobs.sanalouhos.today import helsinki_today
from tests.support.content import assert_sound, content
from tests.support.program import finish, wait_until
from tests.support.stand_in import ROW_WORDS

pytestmark = pytest.mark.both_databases


@pytest.mark.slow
def test_two_builds_a_scrape_and_readers_at_once(new_program, database, small_list, site, write):
    since, finnish = helsinki_today() - timedelta(4), write("animals.txt", "\n".join(ROW_WORDS))
    build = ("build", "--words", small_list)
    fetch = ("sanalouhos", "fetch", "--since", since, "--pause", 0, "--words", finnish)
    program, alone = new_program(database), new_program(database)
    writers = [program.start(*command) for command in (build, build, fetch)]

    def is_created():
        try:
            return open_archive(program.db)
        except MissingError:
            return False

    wait_until(is_created)
    totals = set()
    while any(writer.poll() is None for writer in writers):
        readers = [program.start("words", "list"), program.start("sanalouhos", "dump")]
        totals.add(program.json("sql", "SELECT count(*) AS n FROM bee_answers")[0]["n"])
        for reader in readers:
            finish(reader)
    notices = "".join(finish(writer)[1] for writer in writers)

    assert (notices.count("Stored small"), notices.count("Counted the grids")) == (1, 1)
    alone.run(*build)
    alone.run(*fetch)
    assert content(program) == content(alone)
    assert totals <= {0, len(content(alone)["bee_answers"])}
    assert_sound(program)

from functools import partial

import pytest

from tests.support.paper import CachedFiles, Paper
from tests.support.server import serving
from tests.support.stand_in import ROW_WORDS


@pytest.fixture
def paper(visitor, finnish, frozen, few_list, tmp_path):
    """It has today's Sanalouhos and two weeks of Bees. Its host lets browsers keep files for two hours."""
    finnish.run("config", "set", "time-zone", "UTC")
    finnish.run("bee", "plan", "--days", 14, "--words", few_list)
    finnish.run("sanalouhos", "add", "2027-02-03", *ROW_WORDS[:6])
    paper = Paper(finnish, frozen, visitor, tmp_path / "site")
    paper.export()
    with serving(handler=partial(CachedFiles, directory=paper.folder)) as url:
        own = visitor.base
        visitor.base = url.replace("127.0.0.1", "localhost") + "/"
        yield paper
        visitor.base = own

import pytest


@pytest.fixture(scope="session")
def few_list(small_words, tmp_path_factory):
    """Just enough words for a month of Bees."""
    path = tmp_path_factory.mktemp("lists") / "few.txt"
    path.write_text("\n".join(word for word in small_words if not {"s", "m"} & {*word}))
    return path

from datetime import UTC, date, datetime

import pytest

from archive.dates import as_day
from archive.errors import InputError


@pytest.mark.parametrize(
    "given",
    [
        *("2024-12-01", "2024/12/01", "2024.12.1", "20241201", "1.12.2024", " 2024-12-01T00:00:00Z"),
        *("1 Dec 2024", "01-Dec-2024", "December 1, 2024", "Sunday, 1st of December 2024"),
        *(date(2024, 12, 1), datetime(2024, 12, 1, 23, 59, tzinfo=UTC)),
    ],
)
def test_a_day_as_people_give_it(given):
    assert as_day(given) == date(2024, 12, 1)


def test_a_number_over_twelve_is_the_day():
    assert as_day("13/12/2024") == as_day("12/13/2024") == date(2024, 12, 13)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("01/12/2024", "day or the month first"),
        ("Monday 1 Dec 2024", "wrong weekday"),
        ("2024-02-30", "not a day"),
        ("0024-02-03", "not in the years"),
        *((given, "not a date") for given in ("Dec 2024", "1 Dec", "1 Dec 24", "", "today", 20241201, None)),
    ],
)
def test_a_doubtful_day_is_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        as_day(given)

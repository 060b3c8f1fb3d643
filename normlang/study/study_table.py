"""The value types that only study files have: labels, durations and dates."""

import datetime
import math
import re
from contextlib import suppress

from normlang.config import ConfigTable
from normlang.readers.values import InvalidValueError, normalize_label, parse_seconds, quote_value

_DATE = re.compile(r"(\d{1,4})[-/. ](\d\d?)[-/. ](\d{1,4})")
_TIME_OF_DAY = re.compile(r"[T ]\d\d:\d\d.*")
_THOUSANDS_GROUP = re.compile(r",\d{3}$")
_MIN_YEAR = 1900


class StudyTable(ConfigTable):
    """One table of a study file."""

    def get_label(self, key: str) -> str | None:
        """Return a string in NFC with single spaces, for comparison between runs."""
        return normalize_label(self.get_string(key) or "") or None

    def get_duration(self, key: str) -> float | None:
        """Return a positive number of seconds. An ambiguous value such as `1,200` is refused."""
        if (value := self.get_value(key)) is None:
            return None
        seconds = math.nan
        if not _THOUSANDS_GROUP.search(str(value)):
            with suppress(InvalidValueError):
                seconds = parse_seconds(value)
        if not seconds > 0:
            remedy = 'write seconds above 0, such as 62.5, or minutes and seconds as "1:02"'
            raise self.make_error(key, f"{key} is {quote_value(value)}; {remedy}")
        return seconds

    def get_date(self, key: str, today: datetime.date) -> datetime.date | None:
        """Return an unambiguous date that is not in the future."""
        if (value := self.get_value(key)) is None:
            return None
        dates = _list_possible_dates(_TIME_OF_DAY.sub("", str(value)))
        if len(dates) != 1:
            alternatives = " or ".join(str(date) for date in dates)
            cause = f"could be {alternatives}" if dates else "is not a clear date"
            remedy = "write year, month and day, such as 2025-03-31"
            raise self.make_error(key, f"{quote_value(value)} {cause}; {remedy}")
        # The date may come from a time zone that is one day ahead.
        if (dates[0] - today).days > 1:
            remedy = "give the day of the run (subtract 543 from a Buddhist year)"
            raise self.make_error(key, f"{quote_value(value)} is in the future; {remedy}")
        return dates[0]


def _list_possible_dates(text: str) -> list[datetime.date]:
    """Return the dates that `text` is in year-month-day, day-month-year or month-day-year order.

    >>> texts = "2025/3/4", "31/03/2025", "03/04/2025", "1/2/25"
    >>> [len(_list_possible_dates(text)) for text in texts]
    [1, 1, 2, 0]
    """
    if not (match := _DATE.fullmatch(text)):
        return []
    first, second, third = (int(group) for group in match.groups())
    orders = (first, second, third), (third, second, first), (third, first, second)
    dates = set()
    for year, month, day in orders:
        with suppress(ValueError):
            dates.add(datetime.date(year, month, day))
    return sorted(date for date in dates if date.year >= _MIN_YEAR)

"""The text that a spreadsheet displays for a number or a date."""

import datetime
import re

_DATE_FIELD = re.compile(r"yyyy|yy|mm?|dd?")
_DATE_FORMAT = re.compile(r"(?:yyyy|yy|mm?|dd?)(?:[/. -](?:yyyy|yy|mm?|dd?)){1,2}")
_TIME_FORMAT = re.compile(r"(hh?):mm(:ss)?")
_LOCALE_DATE_FORMAT = "mm-dd-yy"
"""Excel's name for the short date of the computer that displays the file."""
_MAX_PLAIN_NUMBER = 1e11
"""From here on, the General format switches to scientific notation."""


def format_value(value: object, number_format: str) -> str | None:
    """Return the displayed text, or None if it depends on the computer's regional settings.

    >>> format_value(0.25, "0%"), format_value(1, "000"), format_value(40000, "#,##0")
    ('25%', '001', None)
    """
    number_format = number_format.lower().removesuffix(";@").replace("\\", "")
    if isinstance(value, int | float):
        return _format_number(value, number_format)
    if isinstance(value, datetime.time) and (match := _TIME_FORMAT.fullmatch(number_format)):
        seconds = f":{value:%S}" if match[2] else ""
        return f"{value.hour:0{len(match[1])}}:{value:%M}{seconds}"
    if isinstance(value, datetime.date) and number_format != _LOCALE_DATE_FORMAT:
        return _format_date(value, number_format)
    return None


def _format_number(value: float, number_format: str) -> str | None:
    number = round(value * 100, 9) if number_format == "0%" else value
    if not abs(number) < _MAX_PLAIN_NUMBER or number != int(number):
        return None
    digits = str(int(number))
    if number_format == "0%":
        return f"{digits}%"
    if number_format in ("general", "@") or (number_format == "#,##0" and abs(number) < 1000):
        return digits
    return digits.zfill(len(number_format)) if set(number_format) == {"0"} else None


def _format_date(date: datetime.date, number_format: str) -> str | None:
    if not _DATE_FORMAT.fullmatch(number_format):
        return None
    values = {"d": date.day, "m": date.month, "y": date.year % 100}

    def format_field(field: re.Match[str]) -> str:
        value = date.year if field[0] == "yyyy" else values[field[0][0]]
        return f"{value:0{len(field[0])}}"

    return _DATE_FIELD.sub(format_field, number_format)

"""The number formats and notes that all reports share."""

from normlang.report.messages import Joined, Message, Number, Text


def format_percent(rate: float | None, digits: int = 2) -> Number:
    return Number(rate, f",.{digits}%")


def format_score(points: float | None) -> Number:
    return Number(points, ".1f")


def format_interval(bounds: tuple[float, float] | None) -> Text:
    """Format the confidence interval of a rate in percent, without the percent sign."""
    if bounds is None:
        return None
    return Joined([format_score(100 * bound) for bound in bounds], "–")


def describe_omission(omitted_count: int) -> Text:
    """Return the note below a table that lacks `omitted_count` rows. It is empty for 0."""
    return Message("common.omitted", count=omitted_count) if omitted_count else ""


def format_time(seconds: float) -> str:
    """Format a position in a recording.

    >>> format_time(75.4), format_time(3700)
    ('1:15', '1:01:40')
    """
    minutes, second = divmod(max(0, int(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"

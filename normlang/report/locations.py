"""Describes where a row is, so that a reader can find it in the files or the audio."""

from normlang.report.formatting import format_time
from normlang.report.messages import Joined, Message, Text
from normlang.result import Result


def has_multiple_recordings(result: Result) -> bool:
    if result.attribution:
        return len(result.attribution.mapping) > 1
    return result.id(0) != result.id(len(result.reference) - 1)


def format_location(result: Result, row: int) -> Text:
    """Return the id, start time and speaker of `row`. The id of a sole recording is omitted."""
    segment = result.reference[row]
    time = None if segment.start is None else format_time(segment.start)
    row_id: Text = None
    if not segment.id and not segment.session and result.index is None:
        row_id = Message("common.line", number=result.id(row))
    elif segment.id or time is None or has_multiple_recordings(result):
        row_id = result.id(row)
    return Joined([row_id, time, segment.speaker], " · ")

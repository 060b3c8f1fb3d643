"""The start and the end of each row of a table."""

import re

from normlang.readers.layout import Layout, match_clock_times
from normlang.readers.source import Row, TimeCell
from normlang.readers.values import (
    InvalidValueError,
    check_interval,
    make_interval,
    parse_seconds,
)

_MILLISECONDS_NAME = r"(?i:(?:\b|_)ms\b)|Ms$"
_ONLY_TAGS = r"(?:\s*[\[(<][^\[\]()<>]*[\])>])*+\s*"
_MAX_SECONDS_PER_CHARACTER = 5
"""Whole numbers that would mean slower speech than this are milliseconds."""

type Times = tuple[float | None, float | None]


def parse_times(layout: Layout, text_column: int) -> tuple[list[Times], list[str]]:
    """Return the times of each row in seconds, and notes on how they were read."""
    rows = layout.table.rows
    if layout.start is None:
        return [(None, None)] * len(rows), []
    _check_spreadsheet_times(layout, layout.start)
    times: list[Times] = []
    for row in rows:
        try:
            times.append(_parse_row_times(layout, layout.start, row))
        except InvalidValueError as error:
            raise layout.source.error(str(error), row.line) from None
    notes = []
    if _are_milliseconds(layout, layout.start, text_column, times):
        times = [(start and start / 1000, end and end / 1000) for start, end in times]
        notes.append("the times were read as milliseconds")
    return _fill_missing_times(layout, text_column, times), notes


def _parse_cell(cell: str) -> float:
    return cell.seconds if isinstance(cell, TimeCell) else parse_seconds(cell)


def _parse_row_times(layout: Layout, start_column: int, row: Row) -> Times:
    start_cell = row.cells[start_column]
    second_column = layout.duration if layout.end is None else layout.end
    if second_column is not None:
        second_cell = row.cells[second_column]
        if not (start_cell.strip() or second_cell.strip()):
            return None, None
        to_interval = make_interval if layout.end is None else check_interval
        return to_interval(_parse_cell(start_cell), _parse_cell(second_cell))
    if not start_cell.strip():
        return None, None
    match = None if isinstance(start_cell, TimeCell) else match_clock_times(start_cell)
    if match and match[2]:
        return check_interval(parse_seconds(match[1]), parse_seconds(match[2]))
    return _parse_cell(match[1] if match else start_cell), None


def _check_spreadsheet_times(layout: Layout, start_column: int) -> None:
    """Refuse `h:mm` times in whole minutes: a spreadsheet stores a typed `1:02` as 62 minutes."""
    columns = [index for index in (start_column, layout.end, layout.duration) if index is not None]
    cells = [
        (row.line, cell)
        for row in layout.table.rows
        for index in columns
        if isinstance(cell := row.cells[index], TimeCell) and cell.seconds
    ]
    is_whole_minutes = all(cell.seconds % 60 == 0 for _, cell in cells)
    if is_whole_minutes and any(not cell.shows_seconds for _, cell in cells):
        line, cell = cells[0]
        raise layout.source.error(
            f"the time {cell} is stored as hours and minutes, but may mean minutes and seconds; "
            "type the times as h:mm:ss (0:01:02), or save the sheet as CSV to read them as m:ss",
            line,
        )


def _are_milliseconds(
    layout: Layout, start_column: int, text_column: int, times: list[Times]
) -> bool:
    """Return True for a column named in ms, and for Whisper's TSV, which names no unit."""
    table = layout.table
    if table.roles:
        return False
    if re.search(_MILLISECONDS_NAME, table.header[start_column]):
        return True
    duration = character_count = 0.0
    for (_, cells), (start, end) in zip(table.rows, times, strict=True):
        if cells[text_column].strip() and start is not None and end is not None:
            if not cells[start_column].strip().isdigit():
                return False
            duration += end - start
            character_count += len(cells[text_column])
    return duration > _MAX_SECONDS_PER_CHARACTER * character_count


def _fill_missing_times(layout: Layout, text_column: int, times: list[Times]) -> list[Times]:
    """Place each untimed row after the row above it, unless its speech needs an interval."""
    if all(start is None for start, _ in times):
        return times
    has_ends = any(end is not None for _, end in times)
    filled: list[Times] = []
    previous_time = 0.0
    for row, (start, end) in zip(layout.table.rows, times, strict=True):
        if has_ends and end is None and not re.fullmatch(_ONLY_TAGS, row.cells[text_column]):
            raise layout.source.error(
                "the row has no start and end, and other rows have; fill them in, join the row "
                "to the one above it, or remove the time columns",
                row.line,
            )
        start = previous_time if start is None else start
        previous_time = start if end is None else end
        filled.append((start, previous_time if has_ends else None))
    return filled

"""Reads the marks that readers entered in readability sheets."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from normlang.errors import InputError
from normlang.readers import Row, read_table
from normlang.readers.names import is_system_file
from normlang.readers.values import normalize_label, quote_value
from normlang.study.dimensions import Marks
from normlang.study.minutes import Minute, match_earlier_split

COUNT_COLUMNS = ("misplaced breaks", "merged turns", "read again")
COLUMNS = ("minute", "transcript", *COUNT_COLUMNS, "code")
"""A translated heading ends with one of these names in parentheses, so every language is read."""

_READER_COLUMN = "reader"
_REQUIRED_COLUMNS = (*COUNT_COLUMNS, "code")
_TRANSLATED_HEADING = re.compile(rf".*\(({'|'.join((*COLUMNS, _READER_COLUMN))})\)")
_SHEET_SUFFIXES = (".xlsx", ".xlsm", ".csv", ".tsv", ".txt")

type _Cells = dict[str, str]
"""The text of each cell in a row, by column name."""


class IncompleteSheet(NamedTuple):
    path: Path
    blank_row_count: int
    row_count: int


class _FilledRow(NamedTuple):
    reader: str
    minute: Minute
    mark_count: int
    line: int


def list_sheets(directory: Path) -> list[Path]:
    """Return the sheets in `directory`, which need not exist."""
    try:
        paths = sorted(path for path in directory.iterdir() if not is_system_file(path.name))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise InputError(f"{error.strerror}; name a directory of sheets", directory) from None
    for path in paths:
        if path.suffix.lower() not in _SHEET_SUFFIXES:
            raise InputError("is not a sheet; save it as .xlsx or .csv, or move it away", path)
    return paths


def read_marks(
    paths: Sequence[Path], minutes: Sequence[Minute]
) -> tuple[Marks | None, tuple[IncompleteSheet, ...]]:
    """Return the marks in one system's sheets, if any, and the sheets that have blank rows."""
    filled_rows: dict[tuple[str, int], _FilledRow] = {}
    incomplete_sheets = []
    for path in paths:
        records = _read_records(path)
        minute_by_code = _index_minutes(records, minutes)
        rows = [
            _parse_filled_row(cells, minute_by_code, path, line)
            for line, cells in records.items()
            if any(cells[name] for name in COUNT_COLUMNS)
        ]
        for row in rows:
            if filled_rows.setdefault((row.reader.casefold(), row.minute.number), row) is not row:
                message = f"{quote_value(row.reader)} has already marked minute {row.minute.number}"
                remedy = f"keep one sheet a reader, or name each in a column {_READER_COLUMN!r}"
                raise InputError(f"{message}; {remedy}", path, row.line)
        if blank_row_count := len(minute_by_code) - len({row.minute for row in rows}):
            incomplete_sheets.append(IncompleteSheet(path, blank_row_count, len(minute_by_code)))
    return _sum_marks(list(filled_rows.values())), tuple(incomplete_sheets)


def _sum_marks(rows: Sequence[_FilledRow]) -> Marks | None:
    if not rows:
        return None
    row_count = max(row.minute.number for row in rows)
    counts, minutes_read = [0] * row_count, [0.0] * row_count
    for row in rows:
        counts[row.minute.number - 1] += row.mark_count
        minutes_read[row.minute.number - 1] += row.minute.seconds / 60
    return Marks(counts, minutes_read, len({row.reader.casefold() for row in rows}))


def _index_minutes(records: Mapping[int, _Cells], minutes: Sequence[Minute]) -> dict[str, Minute]:
    """Return the minutes that the codes in a sheet may refer to."""
    text_by_code = {cells["code"]: cells.get("transcript", "") for cells in records.values()}
    minute_by_code = {minute.code: minute for minute in minutes}
    if text_by_code.keys() <= minute_by_code.keys():
        return minute_by_code
    return match_earlier_split(text_by_code, minutes) or minute_by_code


def _read_records(path: Path) -> dict[int, _Cells]:
    """Return the cells of each data row by line number, without headers and rows of totals."""
    rows = _read_sheet(path)
    header_line, column_indices = _find_header(path, rows)
    records = {}
    for line, row in rows:
        cells = {
            name: row[index].strip() if index < len(row) else ""
            for name, index in column_indices.items()
        }
        cells["code"] = cells["code"].lower()
        is_header = line <= header_line or _parse_heading(cells["code"]) == "code"
        is_totals_row = not cells["code"] and not cells.get("minute", "0").isdigit()
        if not is_header and not is_totals_row:
            records[line] = cells
    return records


def _parse_filled_row(
    cells: _Cells, minute_by_code: Mapping[str, Minute], path: Path, line: int
) -> _FilledRow:
    if cells["code"] not in minute_by_code:
        raise InputError(
            f"the code {quote_value(cells['code'])} is not of this system's transcript; put the "
            "sheet in its own system's directory, or move it away if the transcript was replaced",
            path,
            line,
        )
    mark_count = sum(_parse_count(cells[name], name, path, line) for name in COUNT_COLUMNS)
    reader = normalize_label(cells.get(_READER_COLUMN) or path.stem)
    return _FilledRow(reader, minute_by_code[cells["code"]], mark_count, line)


def _read_sheet(path: Path) -> list[Row]:
    """Read a table. No option applies to sheets, so a remedy that names one is replaced."""
    try:
        return read_table(path)
    except InputError as error:
        cause, option, _ = str(error).partition("; pass --")
        if not option:
            raise
        raise InputError(f"{cause}; save it as a workbook of one sheet, or as CSV UTF-8") from None


def _find_header(path: Path, rows: Sequence[Row]) -> tuple[int, dict[str, int]]:
    """Return the line number of the header, and the index of each known column."""

    def count_required_columns(row: Row) -> int:
        return len({_parse_heading(cell) for cell in row.cells}.intersection(_REQUIRED_COLUMNS))

    header = max(rows, key=count_required_columns, default=Row(1, []))
    names = [_parse_heading(cell) for cell in header.cells]
    for name in _REQUIRED_COLUMNS:
        if name not in names:
            message = f"has no column {name!r}; keep the headings that `normlang sheets` wrote"
            raise InputError(message, path, header.line)
        if sum(other_name.startswith(name) for other_name in names) > 1:
            message = f"has several columns {name!r}; give each reader a copy of the sheet"
            raise InputError(message, path, header.line)
    known_names = [name for name in (*COLUMNS, _READER_COLUMN) if name in names]
    return header.line, {name: names.index(name) for name in known_names}


def _parse_heading(cell: str) -> str:
    """Return the column name in a heading.

    >>> _parse_heading("Read_again"), _parse_heading("Phải đọc lại (read again)")
    ('read again', 'read again')
    """
    return _TRANSLATED_HEADING.sub(r"\1", normalize_label(cell.replace("_", " ")).casefold())


def _parse_count(cell: str, column: str, path: Path, line: int) -> int:
    if match := re.fullmatch(r"(\d{1,3})(?:[.,]00?)?", cell):
        return int(match[1])
    cause = f"is {quote_value(cell)}" if cell else "is blank in a row that was read"
    raise InputError(f"{column!r} {cause}; type a whole number, or 0 for none", path, line)

"""Reads corrections from a workbook, a CSV file or Python mappings."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import NamedTuple

from normlang.corpus.corrections.model import (
    ACTIONS,
    ALL_ROWS,
    COLUMNS,
    EXCLUDE,
    Correction,
    Corrections,
)
from normlang.errors import FilePath, InputError, check_type
from normlang.readers.formats.text import delimited, workbook
from normlang.readers.formats.text.containers import open_package
from normlang.readers.formats.text.xlsx import Workbook
from normlang.readers.headers import is_blank
from normlang.readers.names import get_suffix
from normlang.readers.options import ReadOptions
from normlang.readers.source import InvalidCell, Row, Source
from normlang.readers.values import normalize_label, quote_value

type CorrectionSource = FilePath | Iterable[Mapping[str, object]]

_TRANSLATED_NAME = re.compile(r".*\(([a-z]+)\)")
# The apostrophe that keeps a spreadsheet from evaluating a CSV cell as a formula.
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@])")


class UnreadableTableError(InputError):
    """A file that is not a table with the columns of corrections, as opposed to a faulty row."""


class Record(NamedTuple):
    """One row of a corrections file. Its action may be blank."""

    correction: Correction
    other_cells: Mapping[str, str]
    """The other cells that have a value, by heading."""


class CorrectionTable(NamedTuple):
    records: list[Record]
    sheet_count: int
    """The number of sheets with content in the file."""


def load_corrections(source: CorrectionSource, encoding: str | None = None) -> Corrections:
    """Return the distinct corrections of `source` that have an action.

    >>> [correction] = load_corrections([{"id": 7, "action": "Exclude"}, {"id": 8, "action": ""}])
    >>> correction.id, correction.action
    ('7', 'exclude')
    """
    if isinstance(source, str | PathLike):
        records = read_correction_table(source, encoding).records
        corrections = [record.correction for record in records]
    else:
        check_type("corrections", source, Iterable, "a file or a list of mappings")
        corrections = [_convert_mapping(item, index) for index, item in enumerate(source)]
    return tuple(dict.fromkeys(correction for correction in corrections if correction.action))


def read_correction_table(path: FilePath, encoding: str | None = None) -> CorrectionTable:
    """Return all rows below the header, from the one sheet that has the `COLUMNS`."""
    source = Source(os.fspath(path), ReadOptions(encoding=encoding))
    try:
        sheets = [rows for rows in _read_sheets(source) if rows]
    except InputError as error:
        raise UnreadableTableError(str(error)) from None
    tables = [(header, rows) for rows in sheets if (header := next(filter(_is_header, rows), None))]
    if not tables:
        raise UnreadableTableError(
            f"has no header row; name the columns {', '.join(COLUMNS)}", path
        )
    if len(tables) > 1:
        raise source.error("has several sheets of corrections; keep one, or merge them")
    [(header, rows)] = tables
    names = _parse_header(source, header)
    records = [
        _parse_record(source, names, row)
        for row in rows
        if row.line > header.line and not _is_header(row)
    ]
    return CorrectionTable(records, len(sheets))


def parse_name(cell: str) -> str:
    """Return the name of a column or an action. A translation ends with it in parentheses.

    >>> parse_name(" Action"), parse_name("Thay thế (replace)")
    ('action', 'replace')
    """
    name = normalize_label(cell).casefold()
    return match[1] if (match := _TRANSLATED_NAME.fullmatch(name)) else name


def _read_sheets(source: Source) -> list[list[Row]]:
    if get_suffix(source.path) in workbook.SUFFIXES:
        with open_package(source, "workbook", "save it again as .xlsx or CSV") as package:
            sheets = [sheet.rows for sheet in Workbook(package).read_sheets(lambda name: False)]
    else:
        sheets = [delimited.split_rows(source)]
    return [[row for row in rows if not is_blank(row)] for rows in sheets]


def _is_header(row: Row) -> bool:
    return {"id", "action"} <= set(map(parse_name, row.cells))


def _parse_header(source: Source, header: Row) -> list[str]:
    """Return the name of each of the `COLUMNS`, and the heading of each other column."""
    names = [
        parse_name(cell) if parse_name(cell) in COLUMNS else cell.strip() for cell in header.cells
    ]
    for name in COLUMNS:
        if names.count(name) > 1:
            raise source.error(f"has several columns {name!r}; rename all but one", header.line)
    return names


def _parse_record(source: Source, names: Sequence[str], row: Row) -> Record:
    cells = dict.fromkeys((name for name in names if name in COLUMNS), "")
    other_cells = {}
    for index, cell in enumerate(row.cells):
        name = names[index] if index < len(names) else ""
        if name in COLUMNS:
            cells[name] = cell
        elif cell.strip():
            is_distinct = name and names.index(name) == index
            other_cells[name if is_distinct else f"column {index + 1}"] = _unescape_cell(cell)
    if cells["action"].strip() or isinstance(cells["action"], InvalidCell):
        for name, cell in cells.items():
            if isinstance(cell, InvalidCell) and cell.reason:
                raise source.error(f"{name}: {cell.reason}", row.line)
        if get_suffix(source.path) not in workbook.SUFFIXES:
            _check_cell_count(source, names, row, parse_name(cells["action"]))
    values = {name: _unescape_cell(cell) for name, cell in cells.items()}
    return Record(_build_correction(values, source.path, row.line), other_cells)


def _check_cell_count(source: Source, names: Sequence[str], row: Row, action: str) -> None:
    """Refuse a line of delimited text whose `text` may have been truncated or omitted."""
    if any(cell.strip() for cell in row.cells[len(names) :]):
        message = "has more cells than the header; put a text that holds a separator in quotes"
        raise source.error(message, row.line)
    if action != EXCLUDE and "text" in names[len(row.cells) :]:
        message = "has fewer cells than the header; add the text, or a separator for an empty one"
        raise source.error(message, row.line)


def _unescape_cell(cell: str) -> str:
    return _FORMULA_GUARD.sub("", cell.strip())


def _convert_mapping(item: Mapping[str, object], index: int) -> Correction:
    label = f"corrections[{index}]"
    check_type(label, item, Mapping, f"a mapping with the keys {', '.join(COLUMNS)}")
    # pandas represents an empty cell as NaN, which is not equal to itself.
    values = {
        name: "" if value is None or value != value else str(value) for name, value in item.items()
    }
    return _build_correction(values, label, None)


def _build_correction(values: Mapping[str, str], path: str, line: int | None) -> Correction:
    row_id, action, ref, text = (normalize_label(values.get(name, "")) for name in COLUMNS)
    correction = Correction(row_id, parse_name(action), ref, text, path, line)
    if not action:
        return correction
    if correction.action not in ACTIONS:
        remedy = f"write {', '.join(ACTIONS)}, or leave it blank"
        raise correction.make_error(f"unknown action {quote_value(action)}; {remedy}")
    if not row_id:
        raise correction.make_error(
            f"the id is blank; write a row's id, or {ALL_ROWS} for all rows"
        )
    if correction.action == EXCLUDE:
        return correction
    for name in ("ref", "text"):
        if name not in values:
            raise correction.make_error(f"{correction.action} requires a column {name!r}; add it")
    if ref == text:
        remedy = "write the correct words in text, or clear the action"
        raise correction.make_error(f"ref and text are equal; {remedy}")
    return correction

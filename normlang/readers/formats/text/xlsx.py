"""The cells of an xlsx file, as they are displayed.

openpyxl's streaming mode reports no merged cells, returns a formula or its result but not both,
pads each row to its last styled cell and cannot open Strict Open XML. So the sheets are streamed
from the XML here, and openpyxl only interprets number formats.
"""

import datetime
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from normlang.readers.formats.text.cell_formats import format_value
from normlang.readers.formats.text.containers import Package, XmlError
from normlang.readers.source import InvalidCell, MergedCell, Row, TimeCell

MAX_ROWS = 1 << 20
MAX_CELLS = 10_000_000
"""Rows times columns of one sheet, where either has a value."""
NUMBERED_COLUMNS = 64
"""Empty columns after this many are dropped, so that one distant cell widens no row."""
_ESCAPED_CHARACTER = re.compile(r"_x([0-9A-Fa-f]{4})_")
_COORDINATE = re.compile(r"([A-Z]{1,3})(\d{1,7})")

type _Grid = dict[int, dict[int, str]]
"""The cells that have a value, by row number and column index."""


class Sheet(NamedTuple):
    name: str
    rows: list[Row]


class Workbook:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._main_part = package.find_main_part()
        self._elements = list(package.iterate_elements(self._main_part, {"sheet", "workbookPr"}))

    def read_sheets(self, includes_hidden: Callable[[str], bool]) -> Iterator[Sheet]:
        """Yield the visible sheets, and each hidden one for whose name the predicate holds."""
        parts = self._package.find_related_parts(self._main_part, "worksheet")
        if not parts:
            raise XmlError("it has no worksheet")
        for element in self._elements:
            name, part = element.get("name", ""), parts.get(element.get("id", ""))
            if part and (element.get("state", "visible") == "visible" or includes_hidden(name)):
                yield Sheet(name, _make_rows(self._read_grid(part)))

    def _iterate_related(self, relationship_type: str, tags: set[str]) -> Iterator[Element]:
        for part in self._package.find_related_parts(self._main_part, relationship_type).values():
            yield from self._package.iterate_elements(part, tags)

    @cached_property
    def _shared_strings(self) -> list[str]:
        strings = []
        for element in self._iterate_related("sharedStrings", {"si"}):
            strings.append(_get_rich_text(element))
            if len(strings) > MAX_CELLS:
                raise XmlError(f"it has more than {MAX_CELLS:,} strings")
        return strings

    @cached_property
    def _number_formats(self) -> list[str]:
        """The number format of each cell style."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS

        codes = dict(BUILTIN_FORMATS)
        format_ids = []
        for element in self._iterate_related("styles", {"numFmts", "cellXfs"}):
            for child in element:
                format_id = int(child.get("numFmtId", "0"))
                if child.tag == "numFmt":
                    codes[format_id] = child.attrib["formatCode"]
                else:
                    format_ids.append(format_id)
        return [codes.get(format_id, "locale") for format_id in format_ids]

    def _read_grid(self, part: str) -> _Grid:
        grid: _Grid = {}
        row_number = cell_count = 0
        for element in self._package.iterate_elements(part, {"row", "mergeCell"}):
            if element.tag == "mergeCell":
                cell_count += _fill_merged_cells(grid, element.attrib["ref"])
            else:
                row_number = int(element.get("r", row_number + 1))
                if cells := self._read_cells(element, row_number):
                    grid[row_number] = cells
                cell_count += len(cells)
            if row_number > MAX_ROWS or cell_count > MAX_CELLS:
                raise _make_size_error()
        return grid

    def _read_cells(self, row: Element, row_number: int) -> dict[int, str]:
        cells = {}
        index = -1
        for cell in row.iterfind("c"):
            coordinate = cell.get("r")
            index = _get_column_index(coordinate.rstrip("0123456789")) if coordinate else index + 1
            text = self._get_cell_text(cell, coordinate or f"{index + 1} of row {row_number}")
            if text or isinstance(text, InvalidCell):
                cells[index] = text
        return cells

    def _get_cell_text(self, cell: Element, coordinate: str) -> str:
        cell_type, value = cell.get("t", "n"), cell.findtext("v")
        if cell_type == "inlineStr":
            return "".join(map(_get_rich_text, cell.iterfind("is")))
        # A program that writes formulas without calculating them stores no result, or 0.
        if cell.find("f") is not None and cell_type == "n" and value in (None, "", "0"):
            return InvalidCell.from_reason(
                f"cell {coordinate} holds a formula whose saved result is missing or 0; "
                "recalculate and save the file in a spreadsheet, or paste the column as values",
                value or "",
            )
        if not value:
            return ""
        match cell_type:
            case "s":
                return self._shared_strings[int(value)]
            case "str":
                return _unescape_text(value)
            case "b":
                return "FALSE" if value == "0" else "TRUE"
            case "e":
                reason = f"cell {coordinate} holds the error {value}; correct it"
                return InvalidCell.from_reason(reason, value)
        style = int(cell.get("s", "0"))
        number_format = self._number_formats[style] if style else "General"
        return self._format_number(value, cell_type == "d", number_format, coordinate)

    def _format_number(
        self, literal: str, is_iso: bool, number_format: str, coordinate: str
    ) -> str:
        value = self._parse_number(literal, is_iso, number_format)
        text = format_value(value, number_format)
        cell = text or InvalidCell.from_reason(
            f"cell {coordinate} holds the number or date {value}, whose display depends on the "
            "computer; format the column as Text and type it again, or save the sheet as CSV",
            str(value),
        )
        if isinstance(value, datetime.time):
            value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
        if isinstance(value, datetime.timedelta):
            return TimeCell.from_cell(cell, value.total_seconds(), "s" in number_format.lower())
        return cell

    def _parse_number(self, literal: str, is_iso: bool, number_format: str) -> object:
        if not is_iso:
            number = int(literal) if literal.isdigit() and len(literal) < 20 else float(literal)
            if number_format == "General":
                return number
        from openpyxl.styles.numbers import is_date_format, is_timedelta_format
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

        if is_iso:
            return from_ISO8601(literal)
        if not is_date_format(number_format):
            return number
        is_1904 = any(element.get("date1904") in ("1", "true") for element in self._elements)
        epoch = MAC_EPOCH if is_1904 else WINDOWS_EPOCH
        try:
            return from_excel(number, epoch, timedelta=is_timedelta_format(number_format))
        except OverflowError, ValueError:
            return number


def _get_rich_text(element: Element) -> str:
    """Return the text of a string item, without its phonetic guides."""
    parts = [*element.iterfind("t"), *element.iterfind("r/t")]
    return _unescape_text("".join(part.text or "" for part in parts))


def _unescape_text(text: str) -> str:
    if "_x" not in text:
        return text
    text = _ESCAPED_CHARACTER.sub(lambda match: chr(int(match[1], 16)), text)
    return text.encode(errors="replace").decode()


@cache
def _get_column_index(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise XmlError("a cell has an invalid address")
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _fill_merged_cells(grid: _Grid, cell_range: str) -> int:
    """Copy the value of a merged range down its first column, and return the number of rows."""
    (letters, first_row), *_, (_, last_row) = _COORDINATE.findall(cell_range) * 2
    index = _get_column_index(letters)
    value = grid.get(int(first_row), {}).get(index)
    if value is None:
        return 0
    row_numbers = range(int(first_row) + 1, int(last_row) + 1)
    for number in row_numbers:
        if number in grid:
            grid[number][index] = MergedCell(value) if type(value) is str else value
    return len(row_numbers)


def _make_rows(grid: _Grid) -> list[Row]:
    used_indexes = {index for cells in grid.values() for index in cells}
    padded_count = min(max(used_indexes, default=-1) + 1, NUMBERED_COLUMNS)
    indexes = sorted(used_indexes.union(range(padded_count)))
    # In a sheet of one column, an empty row is an empty utterance.
    numbers = range(1, max(grid) + 1) if len(used_indexes) == 1 else sorted(grid)
    if len(numbers) * len(indexes) > MAX_CELLS:
        raise _make_size_error()
    rows = ((number, grid.get(number, {})) for number in numbers)
    return [Row(number, [cells.get(index, "") for index in indexes]) for number, cells in rows]


def _make_size_error() -> XmlError:
    return XmlError(f"a sheet has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")

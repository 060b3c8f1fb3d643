"""Encodes tables as CSV, TSV, JSON or a workbook. The text of a cell is never a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import batched
from pathlib import Path
from typing import Any

from normlang.corpus.output_kinds import GENERATOR, JSON_LINES_SUFFIXES, OutputKind
from normlang.errors import FilePath
from normlang.report.display import measure_width
from normlang.report.messages import Message, Translator

type Table = Iterable[Sequence[object]]
"""A header row, followed by the data rows."""

_FORMULA_PREFIXES = ("=", "+", "-", "@")
_XML_ILLEGAL_CHARACTERS = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
# Limits of the xlsx format.
_MAX_CELL_LENGTH = 32_767
_MAX_SHEET_ROWS = 1_048_576
# Column widths, in characters.
_MIN_COLUMN_WIDTH, _MAX_COLUMN_WIDTH = 8, 60
_WIDTH_SAMPLE_ROWS = 100
# Row heights, in points.
_LINE_HEIGHT, _ROW_PADDING, _MAX_ROW_HEIGHT = 17, 6, 409


def encode_tables(tables: Mapping[str, Table], path: FilePath, kind: OutputKind) -> bytes:
    """Encode `tables` in the format that the suffix of `path` names; the default is CSV.

    A workbook has one sheet per table. The other formats hold only the first table.
    """
    suffix = Path(path).suffix.lower()
    if suffix == ".xlsx":
        return _encode_workbook(tables, kind)
    first_table = next(iter(tables.values()))
    if suffix in JSON_LINES_SUFFIXES:
        text = "".join(f"{record}\n" for record in _format_json_records(first_table))
    elif suffix == ".json":
        text = "[" + ",\n".join(_format_json_records(first_table)) + "]\n"
    else:
        return encode_csv(first_table, delimiter="\t" if suffix == ".tsv" else ",")
    return text.encode(errors="replace")


def encode_csv(rows: Table, delimiter: str = ",") -> bytes:
    r"""Encode `rows` as UTF-8 with the byte order mark that Excel needs to detect it.

    >>> encode_csv([["=1+1", -5, None]]).decode("utf-8-sig")
    "'=1+1,-5,\r\n"
    """
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=delimiter)
    for row in rows:
        writer.writerow([f"'{value}" if _resembles_formula(value) else value for value in row])
    return buffer.getvalue().encode("utf-8-sig", errors="replace")


def create_cell(sheet: Any, value: object) -> Any:
    """Return an openpyxl cell for `sheet.append`. A string `value` stays text, even when edited."""
    from openpyxl.cell import WriteOnlyCell

    if not isinstance(value, str):
        return WriteOnlyCell(sheet, value)
    text = re.sub(_XML_ILLEGAL_CHARACTERS, "\N{REPLACEMENT CHARACTER}", value)
    if len(text) > _MAX_CELL_LENGTH:
        text = text[: _MAX_CELL_LENGTH - 1] + "…"
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    if _resembles_formula(text):
        cell.quotePrefix = True
    return cell


def serialize_workbook(workbook: Any, kind: OutputKind) -> bytes:
    """Return the bytes of an openpyxl `workbook`, with the properties that identify its `kind`."""
    workbook.properties.creator = workbook.properties.lastModifiedBy = GENERATOR
    workbook.properties.category = kind.name
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def translate_name(translator: Translator, message_id: str, name: str) -> str:
    """Return the label of a column or a value, with the `name` that identifies it when it is read.

    >>> translate_name(Translator("vi"), "review.column.id", "id")
    'Mã (id)'
    """
    label = translator.translate(Message(message_id))
    return name if label == name else f"{label} ({name})"


def estimate_row_height(row: Sequence[object], column_widths: Iterable[int]) -> int:
    """Return the points that `row` needs if its text is wrapped at `column_widths` characters."""
    line_count = max(
        sum(measure_width(line) // width + 1 for line in str(value or "").split("\n"))
        for value, width in zip(row, column_widths, strict=False)
    )
    return min(_LINE_HEIGHT * line_count + _ROW_PADDING, _MAX_ROW_HEIGHT)


def _resembles_formula(value: object) -> bool:
    return isinstance(value, str) and value.lstrip().startswith(_FORMULA_PREFIXES)


def _format_json_records(table: Table) -> Iterator[str]:
    rows = iter(table)
    header = next(rows)
    for row in rows:
        yield json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False, default=str)


def _encode_workbook(tables: Mapping[str, Table], kind: OutputKind) -> bytes:
    """A table with more rows than a sheet can hold continues on numbered sheets."""
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    for title, table in tables.items():
        rows = iter(table)
        header = next(rows)
        batches = batched(rows, _MAX_SHEET_ROWS - 1, strict=False)
        _fill_sheet(workbook.create_sheet(title), header, next(batches, ()))
        for sheet_number, batch in enumerate(batches, 2):
            _fill_sheet(workbook.create_sheet(f"{title} {sheet_number}"), header, batch)
    return serialize_workbook(workbook, kind)


def _fill_sheet(sheet: Any, header: Sequence[object], rows: Sequence[Sequence[object]]) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    for number, column in enumerate(zip(header, *rows[:_WIDTH_SAMPLE_ROWS], strict=False), 1):
        width = max(_MIN_COLUMN_WIDTH, *(len(str(value)) + 2 for value in column))
        sheet.column_dimensions[get_column_letter(number)].width = min(width, _MAX_COLUMN_WIDTH)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{len(rows) + 1}"
    header_cells = [create_cell(sheet, name) for name in header]
    for cell in header_cells:
        cell.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(header_cells)
    for row in rows:
        # Most values are numbers, which openpyxl writes faster without a cell object.
        sheet.append([create_cell(sheet, v) if isinstance(v, str) else v for v in row])

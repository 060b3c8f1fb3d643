"""The sheet in which a reader marks the readability of one transcript."""

from collections.abc import Sequence

from normlang.corpus.output_kinds import READABILITY_SHEET
from normlang.report.display import replace_control_characters
from normlang.report.messages import Message, Translator
from normlang.report.sheets import (
    create_cell,
    encode_csv,
    estimate_row_height,
    serialize_workbook,
    translate_name,
)
from normlang.study.minutes import CSV_LINE_SEPARATOR, Minute
from normlang.study.readability import COLUMNS, COUNT_COLUMNS

# In characters.
_COLUMN_WIDTHS = {"A": 10, "B": 110, "C": 19, "D": 17, "E": 15, "F": 14}
_HEADER_ROW = 2


def encode_csv_sheet(minutes: Sequence[Minute], language: str) -> bytes:
    return encode_csv(_build_rows(minutes, CSV_LINE_SEPARATOR, Translator(language)))


def encode_xlsx_sheet(minutes: Sequence[Minute], language: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    translator = Translator(language)
    workbook = Workbook()
    sheet = workbook.active
    for row_number, row in enumerate(_build_rows(minutes, "\n", translator), 1):
        cells = [create_cell(sheet, value) for value in row]
        for cell in cells:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            cell.font = Font(name="Calibri", size=11, bold=row_number == _HEADER_ROW)
        sheet.append(cells)
        sheet.row_dimensions[row_number].height = estimate_row_height(row, _COLUMN_WIDTHS.values())
    for letter, width in _COLUMN_WIDTHS.items():
        sheet.column_dimensions[letter].width = width
    validation = DataValidation("whole", "0", operator="greaterThanOrEqual", showErrorMessage=True)
    validation.error = translator.translate(Message("study.sheet.invalid_count"))
    first_row = _HEADER_ROW + 1
    validation.add(f"C{first_row}:E{max(sheet.max_row, first_row)}")
    sheet.add_data_validation(validation)
    sheet.freeze_panes = f"A{first_row}"
    return serialize_workbook(workbook, READABILITY_SHEET)


def _build_rows(
    minutes: Sequence[Minute], line_separator: str, translator: Translator
) -> list[list[object]]:
    """No cell names the system, so that the readers are blind to it."""
    rows: list[list[object]] = [
        [None, translator.translate(Message("study.sheet.instructions"))],
        [
            translate_name(translator, f"study.sheet.column.{name.replace(' ', '_')}", name)
            for name in COLUMNS
        ],
    ]
    for minute in minutes:
        lines = [replace_control_characters(line) for line in minute.text.split("\n")]
        empty_cells = [None] * len(COUNT_COLUMNS)
        rows.append([minute.number, line_separator.join(lines), *empty_cells, minute.code])
    return rows

"""The workbook in which a reviewer decides on each proposal. It is also a corrections file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from normlang.corpus.corrections.model import ACTIONS, COLUMNS
from normlang.corpus.corrections.table import Record, parse_name
from normlang.corpus.output_kinds import REVIEW_WORKBOOK
from normlang.errors import FilePath
from normlang.report.display import replace_control_characters
from normlang.report.excerpts import extract_excerpt
from normlang.report.formatting import format_time
from normlang.report.messages import Message, Translator
from normlang.report.sheets import (
    create_cell,
    encode_tables,
    estimate_row_height,
    serialize_workbook,
    translate_name,
)
from normlang.result import Result
from normlang.review.proposals import Proposal, ReviewRow
from normlang.timeline import estimate_time

SHEET_COUNT = 2
# The width of each column, in characters.
_WIDTHS = {
    "id": 16, "time": 9, "context": 60, "ref": 26, "text": 26, "votes": 9, "action": 18,
    "errors": 9, "kind": 20, "note": 30,
}  # fmt: skip
_NOTE_COLUMN = "note"
_CONTEXT_SIZE = 50
_SPARE_ROWS = 500
"""The rows below the proposals that also have the drop-down list."""
_INPUT_COLOR = "FFF7D6"


def convert_record(record: Record) -> ReviewRow:
    """Return a row of an earlier review without the cells that each run computes again."""
    names = {parse_name(heading) for heading in record.other_cells}
    notes = {
        _NOTE_COLUMN if parse_name(heading) == _NOTE_COLUMN else heading: cell
        for heading, cell in record.other_cells.items()
        if parse_name(heading) == _NOTE_COLUMN or parse_name(heading) not in _WIDTHS
    }
    return ReviewRow(record.correction, notes=notes, is_generated="votes" in names)


def encode_review(
    rows: Sequence[ReviewRow], results: Sequence[Result], path: FilePath, language: str
) -> bytes:
    """Return the review as a workbook or, for another suffix of `path`, as delimited text."""
    translator = Translator(language)
    added_headings = list(
        dict.fromkeys(heading for row in rows for heading in row.notes if heading != _NOTE_COLUMN)
    )
    header = [translate_name(translator, f"review.column.{name}", name) for name in _WIDTHS]
    table: list[Sequence[object]] = [[*header, *added_headings]]
    for row in rows:
        cells = _build_cells(row, results[0], translator)
        table.append([cells.get(name) for name in (*_WIDTHS, *added_headings)])
    if Path(path).suffix.lower() != ".xlsx":
        return encode_tables({"": table}, path, REVIEW_WORKBOOK)
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    title = translator.translate(Message("review.sheet.title"))
    _fill_review_sheet(workbook.create_sheet(title), table, translator)
    title = translator.translate(Message("review.sheet.help_title"))
    _fill_help_sheet(workbook.create_sheet(title), results, translator)
    return serialize_workbook(workbook, REVIEW_WORKBOOK)


def _translate_action(action: str, translator: Translator) -> str:
    return translate_name(translator, f"review.action.{action}", action)


def _build_cells(row: ReviewRow, result: Result, translator: Translator) -> dict[str, object]:
    cells: dict[str, object] = {**row.notes, **row.correction.to_dict()}
    if action := row.correction.action:
        cells["action"] = _translate_action(action, translator)
    if proposal := row.proposal:
        segment = result.reference[proposal.row]
        if segment.start is not None:
            cells["time"] = format_time(estimate_time(segment, proposal.span[0]))
        cells["context"] = _format_context(proposal, result)
        cells["votes"], cells["errors"] = proposal.vote_count, proposal.error_count
        cells["kind"] = translator.translate(Message(f"review.kind.{proposal.kind}"))
    return {name: cell for name, cell in cells.items() if cell != ""}


def _format_context(proposal: Proposal, result: Result) -> str:
    segment = result.reference[proposal.row]
    segmenter = result.settings.normalizer.language.segmenter
    before, marked, after = extract_excerpt(segment.text, proposal.span, _CONTEXT_SIZE, segmenter)
    speaker = f"{segment.speaker}: " if segment.speaker else ""
    return replace_control_characters(f"{speaker}{before}【{marked or '∅'}】{after}")


def _fill_review_sheet(
    sheet: Any, table: Sequence[Sequence[object]], translator: Translator
) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    names = [*_WIDTHS, *[_NOTE_COLUMN] * (len(table[0]) - len(_WIDTHS))]
    widths = [_WIDTHS[name] for name in names]
    for number, name in enumerate(names, 1):
        dimension = sheet.column_dimensions[get_column_letter(number)]
        dimension.width = _WIDTHS[name]
        if name in COLUMNS:
            dimension.number_format = "@"
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(names))}{len(table)}"
    action_letter = get_column_letter(names.index("action") + 1)
    action_cells = f"{action_letter}2:{action_letter}{len(table) + _SPARE_ROWS}"
    sheet.data_validations.append(_create_action_list(action_cells, translator))
    alignment, fill = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", _INPUT_COLOR)
    for row_number, row in enumerate(table, 1):
        sheet.row_dimensions[row_number].height = estimate_row_height(row, widths)
        cells = [create_cell(sheet, value) for value in row]
        for name, cell in zip(names, cells, strict=True):
            cell.alignment = alignment
            if row_number == 1:
                cell.font = Font(name="Calibri", size=11, bold=True)
            elif name == "action":
                cell.fill = fill
            elif name in COLUMNS:
                cell.number_format = "@"  # Otherwise a typed 1/2 or 007 would be converted.
        sheet.append(cells)


def _create_action_list(cell_range: str, translator: Translator) -> Any:
    from openpyxl.worksheet.datavalidation import DataValidation

    labels = ",".join(_translate_action(action, translator) for action in ACTIONS)
    return DataValidation(
        "list",
        f'"{labels}"',
        allow_blank=True,
        showErrorMessage=True,
        error=translator.translate(Message("review.sheet.invalid_action")),
        showInputMessage=True,
        prompt=translator.translate(Message("review.sheet.action_prompt")),
        sqref=cell_range,
    )


def _fill_help_sheet(sheet: Any, results: Sequence[Result], translator: Translator) -> None:
    from openpyxl.styles import Alignment

    widths = (22, 100)
    for letter, width in zip("AB", widths, strict=True):
        sheet.column_dimensions[letter].width = width
    systems = [result.name for result in results]
    rows = [
        ("", Message("review.help.introduction", systems=systems, count=len(systems))),
        *((_translate_action(a, translator), Message(f"review.help.{a}")) for a in ACTIONS),
        *(("", Message(f"review.help.{key}")) for key in ("blank", "editing", "columns", "next")),
    ]
    for row_number, (label, message) in enumerate(rows, 1):
        values = [label, translator.translate(message)]
        sheet.row_dimensions[row_number].height = estimate_row_height(values, widths)
        cells = [create_cell(sheet, value) for value in values]
        for cell in cells:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
        sheet.append(cells)

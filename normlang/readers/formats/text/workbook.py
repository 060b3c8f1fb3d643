"""Excel workbooks as tables, one for each sheet that holds transcripts."""

import io

from normlang.readers.columns import TEXT_ROLES, fold_name, get_column_role
from normlang.readers.formats.text.containers import open_package
from normlang.readers.formats.text.xlsx import NUMBERED_COLUMNS, Sheet, Workbook
from normlang.readers.headers import find_header, make_table
from normlang.readers.source import Row, Source, Table, TextTransform
from normlang.readers.tables import transform_text_cells
from normlang.readers.values import quote_value

SUFFIXES = (".xlsx", ".xlsm")
_SAMPLE_ROWS = 50
_MIN_MEAN_TEXT_LENGTH = 10
_REMEDY = "remove any password and save it again as .xlsx or CSV"


def read_workbook(source: Source) -> list[Table]:
    """Return the sheet that `--sheet` names, or else every sheet with a table of transcripts."""
    sheets, skipped_names = _select_sheets(source)
    notes = (f"sheets without transcripts: {skipped_names}",) if skipped_names else ()
    tables = [make_table(source, rows)._replace(name=name) for name, rows in sheets]
    return [table._replace(notes=(*table.notes, *notes)) for table in tables]


def read_sheet_rows(source: Source) -> list[Row]:
    """Return the rows of the workbook's only table."""
    sheets, _ = _select_sheets(source)
    if len(sheets) > 1:
        raise source.error(f"has several sheets; pass --sheet with one of {_format_names(sheets)}")
    return sheets[0].rows


def _select_sheets(source: Source) -> tuple[list[Sheet], str]:
    """Return the sheets to read, and the names of the other sheets that are not empty."""
    requested = source.options.sheet

    def is_requested(name: str) -> bool:
        return requested is not None and fold_name(name) == fold_name(requested)

    with open_package(source, "workbook", _REMEDY) as package:
        sheets = list(Workbook(package).read_sheets(is_requested))
    if matches := [sheet for sheet in sheets if is_requested(sheet.name)]:
        system_names = set(map(fold_name, source.options.hyp_columns))
        others = [sheet for sheet in sheets if sheet is not matches[0]]
        return [matches[0], *(s for s in others if fold_name(s.name) in system_names)], ""
    if requested and source.options.side == "ref":
        raise source.error(
            f"has no sheet {quote_value(requested)}; "
            f"pass --sheet with one of {_format_names(sheets)}"
        )
    sheets = [sheet for sheet in sheets if sheet.rows]
    selected = (
        [sheet for sheet in sheets if _holds_transcripts(source, sheet)]
        or [sheet for sheet in sheets if find_header(source, sheet.rows).name_count]
        or sheets
    )
    selected_names = {sheet.name for sheet in selected}
    skipped = [sheet for sheet in sheets if sheet.name not in selected_names]
    return selected or [Sheet("", [])], _format_names(skipped)


def _holds_transcripts(source: Source, sheet: Sheet) -> bool:
    header = find_header(source, sheet.rows)
    header_cells = sheet.rows[header.row_index].cells
    names = [cell for cell in header_cells if cell.strip()]
    options = source.options
    requested = {fold_name(name) for name in (options.text_column, *options.hyp_columns) if name}
    if any(get_column_role(name) in TEXT_ROLES or fold_name(name) in requested for name in names):
        return True
    # A vendor's sheet may name its text column after the vendor, or have no other but the id.
    roles = sorted(map(get_column_role, names))
    if roles in (["", "id"], ["", "file"]) and fold_name(sheet.name) not in map(fold_name, names):
        rows = sheet.rows[header.row_index + 1 :][:_SAMPLE_ROWS]
        column = header_cells.index(min(names, key=get_column_role))
        texts = [row.cells[column] for row in rows]
        # Labels such as accents repeat, and scores are short.
        is_long = sum(map(len, texts)) > _MIN_MEAN_TEXT_LENGTH * len(texts)
        return is_long and 2 * len(set(texts)) > len(texts) and any(map(str.isalpha, texts[0]))
    return header.name_count > 0 and fold_name(sheet.name) in map(fold_name, names)


def _format_names(sheets: list[Sheet]) -> str:
    return ", ".join(quote_value(sheet.name) for sheet in sheets)


def replace_texts(source: Source, transform: TextTransform) -> bytes:
    """Return the workbook with `transform` applied to the cells that hold transcripts."""
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell

    tables = read_workbook(source)
    with open_package(source, "workbook", _REMEDY):
        keeps_macros = source.path.lower().endswith(".xlsm")
        workbook = openpyxl.load_workbook(source.path, keep_vba=keeps_macros, rich_text=True)
    for table in tables:
        replacements = transform_text_cells(source, table, transform)
        if table.name not in workbook or any(i >= NUMBERED_COLUMNS for _, i in replacements):
            raise source.error(
                "is Strict Open XML, or has texts after column BL, and cannot be written back; "
                "pass --to jsonl"
            )
        for (row_number, index), text in replacements.items():
            cell = workbook[table.name].cell(row_number, index + 1)
            if not isinstance(cell, MergedCell):
                cell.value = ILLEGAL_CHARACTERS_RE.sub("", text)
                cell.data_type = "s"  # A text that starts with = is no formula.
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()

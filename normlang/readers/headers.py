"""Finds the header among the rows of a sheet, and turns the rows into a table."""

from collections.abc import Sequence
from typing import NamedTuple

from normlang.readers.columns import count_known_names
from normlang.readers.header_groups import is_two_row_header, make_grouped_table
from normlang.readers.names import MEDIA_SUFFIX, is_id_like
from normlang.readers.source import InvalidCell, MergedCell, Row, Source, Table
from normlang.readers.values import normalize_label

MAX_HEADER_INDEX = 30
_FLEURS_HEADER = ("sentence_id", "file", "text", "normalized", "letters", "samples", "gender")


class Header(NamedTuple):
    row_index: int
    name_count: int
    """The number of known column names. With 0, there is no sign of a header."""


def find_header(source: Source, rows: Sequence[Row]) -> Header:
    """Return the row with the most known names. A title may precede it."""
    best_score, best_index = (0, 0), 0
    for index, (_, cells) in enumerate(rows[:MAX_HEADER_INDEX]):
        values = [cell for cell in map(str.strip, cells) if cell]
        if values[1:] and is_id_like(values[0]) and not count_known_names(source, values[:1]):
            break
        score = (count_known_names(source, values), len(values))
        if score[0] and score > best_score:
            best_score, best_index = score, index
    return Header(best_index, best_score[0])


def is_blank(row: Row) -> bool:
    """Return True if `row` has no value of its own."""
    for cell in row.cells:
        if (cell.strip() and not isinstance(cell, MergedCell)) or isinstance(cell, InvalidCell):
            return False
    return True


def make_table(source: Source, rows: Sequence[Row]) -> Table:
    """Return the rows below the header, without the empty ones and repeats of the header."""
    filled_rows = [row for row in rows if not is_blank(row)]
    if not filled_rows:
        return Table(["text"], [])
    index, name_count = find_header(source, filled_rows)
    if not name_count and (names := _infer_header(source, filled_rows)):
        note = f"there is no header, so the columns were read as: {', '.join(names)}"
        return Table(names, [_fit_row(source, r, len(names)) for r in filled_rows], notes=(note,))
    for top in (index, index - 1):
        if 0 <= top < len(filled_rows) - 2 and is_two_row_header(*filled_rows[top : top + 2]):
            upper, lower, *body = filled_rows[top:]
            width = max(len(upper.cells), len(lower.cells))
            table = make_grouped_table(upper, lower, [_fit_row(source, r, width) for r in body])
            return table._replace(notes=(f"the header is in lines {upper.line} and {lower.line}",))
    header = filled_rows[index]
    names = list(map(normalize_label, header.cells))
    while names and not names[-1]:
        names.pop()
    if sum(map(bool, names)) == 1:
        # In a table of one column, an empty cell is an empty utterance.
        body = [row for row in rows if row.line > header.line]
    else:
        body = [row for row in filled_rows[index + 1 :] if row.cells != header.cells]
    notes = [f"the header is in line {header.line}; what is above it was left out"] if index else []
    return Table(names, [_fit_row(source, row, len(names)) for row in body], notes=tuple(notes))


def _infer_header(source: Source, rows: Sequence[Row]) -> Sequence[str]:
    """Return the column names of a table whose first row is data, or nothing if it may not be."""
    cells, options = rows[0].cells, source.options
    first_cells = [row.cells[0].strip() for row in rows[:3]]
    is_id = [is_id_like(cell) or cell.isdigit() for cell in first_cells]
    if not is_id[0] and any(is_id) and all(is_id[1:]):
        return ()
    if any(name and name.isdigit() for name in (options.text_column, *options.hyp_columns)):
        return [str(number + 1) for number in range(max(len(row.cells) for row in rows))]
    if len(cells) >= len(_FLEURS_HEADER) and MEDIA_SUFFIX.search(cells[1]) and "|" in cells[4]:
        return _FLEURS_HEADER
    if not any(cells[2:]) and is_id[0]:
        return ("id", "text")
    return ()


def _fit_row(source: Source, row: Row, width: int) -> Row:
    """Return `row` with exactly `width` cells."""
    cells = row.cells
    if len(cells) == width:
        return row
    if any(map(str.strip, cells[width:])):
        raise source.error(
            f"the row has more cells than the {width} columns of the header; name every column, "
            "and put quotes around a text that holds the separator",
            row.line,
        )
    # Editors trim the separators after an id. Any other single cell is a wrapped line.
    is_single_cell = len(cells) == 1 < width and not is_blank(row)
    if is_single_cell and not (cells[0].isascii() and len(cells[0].split()) == 1):
        raise source.error(
            f"the row has 1 cell and the header has {width}; join it to its row, or remove it",
            row.line,
        )
    return Row(row.line, [*cells[:width], *[""] * (width - len(cells))])

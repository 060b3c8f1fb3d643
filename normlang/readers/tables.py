"""Turns the columns of one table into transcripts."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from normlang.errors import InputError
from normlang.model import Segment, Transcript
from normlang.readers.layout import HYP_OPTION, Layout
from normlang.readers.names import SpeakerSpellings, strip_url_secrets
from normlang.readers.source import (
    Alternatives,
    InvalidCell,
    MergedCell,
    Row,
    Source,
    Table,
    TextTransform,
)
from normlang.readers.subwords import join_token_segments
from normlang.readers.table_times import parse_times
from normlang.readers.values import (
    InvalidValueError,
    join_lines,
    normalize_label,
    parse_seconds,
    quote_value,
)

_SECRET_NAME = re.compile(r"token$|secret|password|signature|api.?key|authoriz|credential", re.I)
_SPREADSHEET_ERRORS = {"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#ERROR!"}


def make_transcript(
    layout: Layout, text_columns: Sequence[int], other_texts: Sequence[int] = ()
) -> Transcript:
    """Return a segment for each row. Each of `text_columns` is an accepted wording of its text.

    The columns that have no role and are not in `other_texts` become the segments' fields.
    """
    source, table = layout.source, layout.table
    used = {*text_columns, *other_texts, layout.id, layout.session, layout.speaker}
    used |= {layout.start, layout.end, layout.duration}
    field_columns = {
        name: index
        for index, name in enumerate(table.header)
        if name and index not in used and not _SECRET_NAME.search(name)
    }
    times, time_notes = parse_times(layout, text_columns[0])
    texts = get_texts(layout, text_columns)
    spellings = SpeakerSpellings()
    segments = []
    normalize_value = cache(normalize_label)  # A field has few distinct values.
    for row, text, (start, end) in zip(table.rows, texts, times, strict=True):
        cells = row.cells
        fields = {
            name: normalize_value(cells[index])
            for name, index in field_columns.items()
            if "://" not in cells[index]
        }
        speaker = None if layout.speaker is None else normalize_label(cells[layout.speaker]) or None
        if speaker and not table.roles:
            speaker = spellings.get_spelling(speaker)
        session = source.name if layout.is_timed else None
        if layout.session is not None:
            session = _get_key(layout, row, layout.session)
        row_id = _get_id(layout, row)
        segments.append(Segment(text, row_id, session, speaker, start, end, (), fields, row.line))
    notes = _make_notes(layout, text_columns, segments, list(field_columns))
    transcript = Transcript(segments, notes=(*table.notes, *notes, *time_notes))
    if not layout.is_timed or layout.id is not None or layout.session is not None:
        return transcript
    return join_token_segments(transcript, (row.cells[text_columns[0]] for row in table.rows))


def get_texts(layout: Layout, columns: Sequence[int]) -> list[str]:
    """Return the text of each row, with an alternation where it has several references."""
    texts = []
    previous_line = None
    for row in layout.table.rows:
        cell = row.cells[columns[0]]
        if type(cell) is str and len(columns) == 1 and cell not in _SPREADSHEET_ERRORS:
            texts.append(join_lines(cell))
        elif isinstance(cell, MergedCell) and previous_line == row.line - 1:
            raise layout.source.error(
                f"the text in {quote_value(layout.table.header[columns[0]])} is merged with the "
                "row above and would count twice; give each utterance one row",
                row.line,
            )
        else:
            texts.append(_merge_cells(layout.source, row, columns))
        previous_line = row.line
    return texts


def _merge_cells(source: Source, row: Row, columns: Sequence[int]) -> str:
    wordings: list[str] = []
    for column in columns:
        cell = _get_cell(source, row, column)
        wordings += cell.texts if isinstance(cell, Alternatives) else [cell]
    wordings = [text for text in map(join_lines, wordings) if text] or [""]
    if len(wordings) == 1:
        return wordings[0]
    if source.options.side == "hyp":
        raise source.error("the hypothesis is a list of texts; keep the one to score", row.line)
    from normlang.readers.references import merge_references

    return merge_references(wordings)


def _get_cell(source: Source, row: Row, column: int) -> str:
    cell = row.cells[column]
    if isinstance(cell, InvalidCell) and cell.reason:
        raise source.error(cell.reason, row.line)
    if cell in _SPREADSHEET_ERRORS:
        raise source.error(f"a cell holds the spreadsheet error {cell}; correct it", row.line)
    return cell


def _get_key(layout: Layout, row: Row, column: int) -> str:
    key = strip_url_secrets(normalize_label(_get_cell(layout.source, row, column)))
    if not key:
        name = quote_value(layout.table.header[column])
        raise layout.source.error(f"the row has no {name}; fill it in, or remove the row", row.line)
    return key


def _get_id(layout: Layout, row: Row) -> str | None:
    if layout.id is None:
        return None
    row_id = _get_key(layout, row, layout.id)
    if layout.offset is None:
        return row_id
    # In a NeMo manifest, the utterances of one audio file differ only in their offset.
    try:
        offset = parse_seconds(row.cells[layout.offset] or 0)
    except InvalidValueError as error:
        raise layout.source.error(str(error), row.line) from None
    return f"{row_id}@{offset}" if offset else row_id


def _make_notes(
    layout: Layout, text_columns: Sequence[int], segments: Sequence[Segment], fields: Sequence[str]
) -> list[str]:
    header, notes = layout.table.header, []
    if (fields or text_columns[1:]) and not layout.table.roles:
        note = f"the text is from {' or '.join(quote_value(header[i]) for i in text_columns)}"
        if layout.id is not None:
            note += f", with ids from {quote_value(header[layout.id])}"
        if fields:
            note += f"; not scored: {', '.join(map(quote_value, fields[:12]))}"
        notes.append(note)
    lines = [segment.line for segment in segments if segment.text and not segment.speaker]
    if lines and any(segment.speaker for segment in segments):
        notes.append(f"rows without a speaker: {len(lines)}, first in line {lines[0]}")
    return notes


def find_text_columns(source: Source, table: Table) -> list[int]:
    """Return the columns that the options name, or else those of all references and systems."""
    layout = Layout(source, table)
    options = source.options
    systems = [layout.get_named_column(name, HYP_OPTION) for name in options.hyp_columns]
    if options.text_column or systems:
        return sorted({*(layout.get_reference_columns() if options.text_column else ()), *systems})
    if layout.find_column("reference", "text") is None:
        return layout.get_hypothesis_columns()
    references = layout.get_reference_columns()
    return sorted({*references, *layout.find_columns_beside(references[0])})


def describe_columns(source: Source, table: Table) -> list[tuple[str, str]]:
    """Return each column's name and use. A text column that cannot be chosen is a `field`."""
    layout = Layout(source, table)
    uses: dict[int | None, str] = {
        layout.session: "recording",
        layout.id: "id",
        layout.speaker: "speaker",
        layout.start: "start",
        layout.end: "end",
        layout.duration: "duration",
    }
    with suppress(InputError):
        uses |= dict.fromkeys(find_text_columns(source, table), "system")
        if layout.find_column("reference", "text") is not None or source.options.text_column:
            uses |= dict.fromkeys(layout.get_reference_columns(), "text")
    return [(name, uses.get(index, "field")) for index, name in enumerate(table.header)]


def transform_text_cells(
    source: Source, table: Table, transform: TextTransform
) -> dict[tuple[int, int], str]:
    """Return the new value of each text cell that is not empty, by line number and column index."""
    lines = [row.line for row in table.rows]
    if len(set(lines)) < len(lines):
        raise source.error(
            "has a column for each speaker, and cannot be written back; pass --to jsonl"
        )
    replacements = {}
    for column in find_text_columns(source, table):
        texts = [join_lines(_get_cell(source, row, column)) for row in table.rows]
        for line, text, new_text in zip(lines, texts, transform(texts), strict=True):
            if text:
                replacements[line, column] = new_text
    return replacements

"""Finds the reference and the systems among the sheets, vendors and columns of a file.

A *part* is a table with a name: a sheet, or the rows that have one value in a vendor column.
"""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from normlang.errors import InputError
from normlang.model import Segment, Transcript
from normlang.readers.columns import fold_name, get_column_role
from normlang.readers.layout import HYP_OPTION, Layout
from normlang.readers.names import strip_audio_path
from normlang.readers.source import Row, Source, Table
from normlang.readers.tables import get_texts, make_transcript
from normlang.readers.values import normalize_label, quote_value

_MIN_SHARED_ROW_RATIO = 0.5


class _System(NamedTuple):
    name: str
    part: Layout
    column: int


def read_reference(source: Source, tables: Sequence[Table]) -> Transcript:
    parts = _find_reference_parts(source, _split_parts(source, tables))
    if not parts and len(tables) > 1:
        raise _make_sheet_error(source, tables)
    return _make_reference(parts or [Layout(source, tables[0])], [])


def read_hypotheses(source: Source, tables: Sequence[Table]) -> list[Transcript]:
    """Return the systems of a hypothesis file. The only one of a plain table has no name yet."""
    parts = _split_parts(source, tables)
    systems = _find_systems(parts, None)
    transcripts = [_make_hypothesis(system, systems) for system in systems]
    return [replace(transcripts[0], name="")] if len(parts) == len(systems) == 1 else transcripts


def read_both_sides(source: Source, tables: Sequence[Table]) -> tuple[Transcript, list[Transcript]]:
    """Return the reference and the systems of one file. There may be no system."""
    parts = _split_parts(source, tables)
    reference_parts = _find_reference_parts(source, parts)
    if not reference_parts:
        if len(tables) > 1:
            raise _make_sheet_error(source, tables)
        parts = reference_parts = [Layout(source, tables[0])]
    systems = _find_systems(parts, reference_parts)
    reference = _make_reference(reference_parts, systems)
    transcripts = []
    for system in systems:
        if [system.part] != reference_parts:
            transcripts.append(_make_hypothesis(system, systems))
            continue
        # A column beside the reference pairs with it row by row, even if the rows have times.
        texts = get_texts(_as_hypothesis_side(system.part), [system.column])
        segments = [
            Segment(text, segment.id, line=segment.line)
            for text, segment in zip(texts, reference.segments, strict=True)
        ]
        transcripts.append(Transcript(segments, system.name))
    return reference, transcripts


def _as_hypothesis_side(part: Layout) -> Layout:
    hypothesis_part = copy(part)
    hypothesis_part.source = replace(part.source, options=part.source.options.for_hypotheses())
    return hypothesis_part


def _split_parts(source: Source, tables: Sequence[Table]) -> list[Layout]:
    return [part for table in tables for part in _split_vendors(Layout(source, table))]


def _split_vendors(layout: Layout) -> list[Layout]:
    """Return a part for each value of the vendor column, if all cover the same utterances."""
    table = layout.table
    for column in layout.find_columns("system"):
        groups: dict[str, list[Row]] = {}
        for row in table.rows:
            groups.setdefault(fold_name(row.cells[column]), []).append(row)
        if len(groups) < 2:
            continue
        parts = [
            Layout(
                layout.source,
                table._replace(rows=rows, name=normalize_label(rows[0].cells[column])),
            )
            for rows in groups.values()
        ]
        if not any(_share_rows(parts[0], part) for part in parts[1:]):
            continue
        if "" in groups:
            name = quote_value(table.header[column])
            message = f"the row has no {name}; fill it in, or remove the row"
            raise layout.source.error(message, groups[""][0].line)
        return parts
    return [layout]


def _share_rows(first: Layout, second: Layout) -> bool:
    """Return True if two parts transcribe the same audio, and are no batches of a larger set."""
    key_columns = [(p.session, p.id, p.find_column("reference")) for p in (first, second)]
    for columns in zip(*key_columns, strict=True):
        if None not in columns:
            keys = [
                {strip_audio_path(row.cells[column].strip()) for row in part.table.rows}
                for part, column in zip((first, second), columns, strict=True)
            ]
            return len(keys[0] & keys[1]) >= _MIN_SHARED_ROW_RATIO * max(map(len, keys))
    has_turns = first.is_timed or second.is_timed or first.speaker is not None
    return has_turns or len(first.table.rows) == len(second.table.rows)


def _find_reference_parts(source: Source, parts: Sequence[Layout]) -> list[Layout]:
    """Return the part that is the reference, or the parts that each hold a copy of it."""
    if len(parts) == 1:
        return list(parts)
    options = source.options
    requested = [
        part for part in parts if fold_name(part.table.name) == fold_name(options.sheet or "")
    ]
    named = [part for part in parts if get_column_role(part.table.name) == "reference"]
    for candidates in (requested, named):
        if len(candidates) == 1:
            return candidates
    if name := options.text_column:
        copies = [part for part in parts if part.find_named_column(name) is not None]
    else:
        copies = [part for part in parts if part.find_columns("reference")]
    return copies if all(_share_rows(copies[0], part) for part in copies[1:]) else []


def _make_reference(parts: Sequence[Layout], systems: Sequence[_System]) -> Transcript:
    """Return the reference of the first part, with the rows that only its copies have."""
    first, *copies = (
        make_transcript(part, part.get_reference_columns(), _get_columns(part, systems))
        for part in parts
    )
    if not copies:
        return first
    segments: dict[str | int, Segment] = {}
    for part, transcript in zip(parts, (first, *copies), strict=True):
        for index, segment in enumerate(transcript.segments):
            key = index if segment.id is None else segment.id
            if transcript is first and key in segments:
                return first  # Pairing reports the repeated id.
            if segments.setdefault(key, segment).text != segment.text:
                raise part.source.error(
                    f"the reference for {quote_value(part.table.name)} differs from that in line "
                    f"{segments[key].line}; make them equal, or choose one sheet with --sheet",
                    segment.line,
                )
    return replace(first, segments=list(segments.values()))


def _make_hypothesis(system: _System, systems: Sequence[_System]) -> Transcript:
    part = _as_hypothesis_side(system.part)
    transcript = make_transcript(part, [system.column], _get_columns(system.part, systems))
    return replace(transcript, name=system.name)


def _get_columns(part: Layout, systems: Sequence[_System]) -> list[int]:
    return [system.column for system in systems if system.part is part]


def _find_systems(
    parts: Sequence[Layout], reference_parts: Sequence[Layout] | None
) -> list[_System]:
    """Return the systems that `--hyp-column` names, or else all of them."""
    source = parts[0].source
    names = list(dict.fromkeys(source.options.hyp_columns))
    named_columns = _find_named_columns(parts, names)
    columns = named_columns or {
        part: _find_system_columns(part, len(parts), reference_parts) for part in parts
    }
    columns = {part: indexes for part, indexes in columns.items() if indexes}
    if not columns and reference_parts is None:
        raise _make_sheet_error(source, [part.table for part in parts])
    systems = _name_systems(columns, len(parts))
    if names and not named_columns:
        systems = [_get_system(source, systems, name) for name in names]
    for part in reference_parts or ():
        references = part.get_reference_columns()
        if set(columns.get(part, ())) & set(references):
            raise part.make_column_error(
                f"{HYP_OPTION} names the column that is also the reference",
                HYP_OPTION,
                [i for i in range(len(part.table.header)) if i not in (part.id, *references)],
            )
    first, *others = [*(reference_parts or ()), *(system.part for system in systems)]
    if not all(_share_rows(first, part) for part in others if part is not first):
        raise _make_sheet_error(source, [part.table for part in parts])
    return systems


def _find_named_columns(parts: Sequence[Layout], names: Sequence[str]) -> dict[Layout, list[int]]:
    """Return the columns for `names`, or nothing if one of them is not the name of a column."""
    if len(parts) == 1:
        [part] = parts
        if list(map(fold_name, names)) == [fold_name(part.table.name)]:
            index = part.find_named_column(names[0])
            return {} if index is None else {part: [index]}
        return {part: [part.get_named_column(name, HYP_OPTION) for name in names]} if names else {}
    columns: dict[Layout, list[int]] = {}
    for name in names:
        indexes = {part: part.find_named_column(name) for part in parts}
        if set(indexes.values()) == {None}:
            return {}
        for part, index in indexes.items():
            is_reference = get_column_role(part.table.name) == "reference" and len(names) == 1
            if index is not None and not (is_reference and get_column_role(name) == "text"):
                columns.setdefault(part, []).append(index)
    return columns


def _find_system_columns(
    part: Layout, part_count: int, reference_parts: Sequence[Layout] | None
) -> list[int]:
    is_named_reference = part_count > 1 and get_column_role(part.table.name) == "reference"
    if part in (reference_parts or ()) or is_named_reference:
        return part.find_columns_beside(part.get_reference_columns()[0])
    if part_count > 1 and (references := part.find_columns("reference")):
        return part.find_columns_beside(references[0]) or part.find_columns("text")[:1]
    return part.get_hypothesis_columns()


def _name_systems(columns: dict[Layout, list[int]], part_count: int) -> list[_System]:
    """Name a system after its part if it is the only one there, and otherwise after its column."""
    header_counts = Counter(
        part.table.header[index] for part, indexes in columns.items() for index in indexes
    )
    systems = []
    for part, indexes in columns.items():
        for index in indexes:
            name = part.table.header[index] or f"column {index + 1}"
            is_generic = bool(get_column_role(name)) or header_counts[name] > 1
            if part_count > 1 and len(indexes) == 1 and is_generic:
                name = part.table.name
            elif header_counts[name] > 1 and len(columns) > 1:
                name = f"{part.table.name}/{name}"
            systems.append(_System(name, part, index))
    return systems


def _get_system(source: Source, systems: Sequence[_System], name: str) -> _System:
    for system in systems:
        if fold_name(name) in (fold_name(system.name), fold_name(system.part.table.name)):
            return system
    if not systems:
        raise source.error(
            f"{quote_value(name)} is no system beside the reference; omit {HYP_OPTION}"
        )
    choices = ", ".join(quote_value(system.name) for system in systems)
    raise source.error(
        f"there is no system or column {quote_value(name)}; pass {HYP_OPTION} with one of {choices}"
    )


def _make_sheet_error(source: Source, tables: Sequence[Table]) -> InputError:
    names = ", ".join(quote_value(table.name) for table in tables)
    return source.error(
        f"has several sheets, and their roles are unclear; pass --sheet with one of {names}"
    )

"""Reads lists in JSON and JSON Lines as tables: plain ones, NeMo manifests and SegLST."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from normlang.readers.columns import TEXT_ROLES, count_known_names, get_column_role
from normlang.readers.formats.json.jobs import check_status, check_unrecognized, has_status
from normlang.readers.formats.json.partials import drop_replaced_records
from normlang.readers.formats.json.recognition import get_key_roles, has_selected_key, has_text
from normlang.readers.jsontext import Record
from normlang.readers.source import Alternatives, InvalidCell, Row, Source, Table
from normlang.readers.values import (
    InvalidValueError,
    normalize_label,
    quote_value,
    strip_control_tokens,
)

MAX_KEYS = 1000

_SEGLST_ROLES = {
    "session": "session_id",
    "text": "words",
    "speaker": "speaker",
    "start": "start_time",
    "end": "end_time",
}


def read_json(source: Source) -> Table:
    check_is_transcript(source)
    records = _unwrap_entries(source)
    if all(isinstance(value, str | None) for _, value in records):
        return Table(["text"], [Row(line, [_make_cell(value, "")]) for line, value in records])
    return build_table(source, drop_replaced_records(records))


def read_seglst(source: Source) -> Table:
    return (
        build_table(source, source.records, _SEGLST_ROLES) if source.records else read_json(source)
    )


def check_is_transcript(source: Source) -> None:
    """Refuse an error, a pending job or an acknowledgement, and a log that ends with an error."""
    first = source.first_object
    is_document = len(source.records) == 1
    if not first or has_selected_key(source) or (has_text(first) and not is_document):
        return
    entries = [value[0] for value in first.values() if isinstance(value, list) and value]
    has_entries = any(isinstance(entry, dict) and has_text(entry) for entry in entries)
    line, last_message = source.records[-1]
    try:
        check_status(last_message)
        if is_document and not (has_entries or has_text(first)):
            check_unrecognized(first)
    except InvalidValueError as error:
        raise source.error(str(error), line) from None


def build_table(
    source: Source, records: Sequence[Record], roles: Mapping[str, str] = MappingProxyType({})
) -> Table:
    """Return a row for each record, and a column for each key that holds scalars or texts."""
    last_values: dict[str, Any] = {}
    for line, value in records:
        if not isinstance(value, dict):
            raise source.error('an entry is no object; write it as {"id": ..., "text": ...}', line)
        last_values.update(value)
        if len(last_values) > MAX_KEYS:
            raise source.error(
                f"has more than {MAX_KEYS} different keys; list one entry for each utterance", line
            )
    nested_keys = [
        key
        for key, value in last_values.items()
        if (isinstance(value, list | dict) or key == "words")
        and not any(isinstance(entry.get(key), str) for _, entry in records)
    ]
    header = [key for key in last_values if key not in nested_keys]
    # A list of words or tokens beside the text is not a second text.
    has_text_column = any(get_column_role(key) in ("text", "reference") for key in header)
    if not has_text_column:
        header += [key for key in nested_keys if _holds_references(key, last_values[key])]
    missing_cells = {
        key: InvalidCell.from_reason(
            f"the entry has no plain value for {quote_value(key)}; give it one"
        )
        for key in header
    }
    rows = []
    for line, entry in records:
        cells = []
        for key, missing_cell in missing_cells.items():
            value = entry.get(key, missing_cell)
            is_plain = type(value) is str and "<" not in value and "[" not in value
            cells.append(value if is_plain else _make_cell(value, missing_cell))
        rows.append(Row(line, cells))
    return Table(list(map(normalize_label, header)), rows, roles)


def _holds_references(key: str, value: object) -> bool:
    return key != "words" and get_column_role(key) in ("text", "reference") and _is_text_list(value)


def _is_text_list(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, str) for item in value)


def _make_cell(value: Any, missing_cell: str) -> str:
    if type(value) is str:
        return strip_control_tokens(value)
    if isinstance(value, str):
        return value  # `rewriting` passes a subclass that holds the offsets of the literal.
    if isinstance(value, bool):
        return str(value).lower()
    if _is_text_list(value):
        return Alternatives.from_texts(value)
    return "" if value is None else missing_cell


def _unwrap_entries(source: Source) -> Sequence[Record]:
    """Return the entries of a list that is stored under one key, as columns, or by id."""
    document = source.document
    if not document:
        return source.records if any(value != {} for _, value in source.records) else []
    line, values = source.records[0].line, list(document.values())
    lists = [value for value in values if isinstance(value, list)]
    if len(lists) == len(values) > 1 and len(set(map(len, lists))) == 1:
        rows = zip(*lists, strict=True)
        return [Record(line, dict(zip(document, row, strict=True))) for row in rows]
    scalar_keys = [key for key, value in document.items() if not isinstance(value, list)]
    has_column_names = count_known_names(source, scalar_keys) > 0
    has_text_key = not get_key_roles(document).isdisjoint(TEXT_ROLES)
    if len(lists) == 1 and not (has_column_names and has_text_key):
        return [Record(line, item) for item in lists[0]]
    if has_column_names or has_status(document):
        return source.records
    if all(isinstance(value, str | None) for value in values):
        return [Record(line, {"id": id, "text": text}) for id, text in document.items()]
    if all(isinstance(value, dict) for value in values):
        return [Record(line, {"id": id, **entry}) for id, entry in document.items()]
    return source.records

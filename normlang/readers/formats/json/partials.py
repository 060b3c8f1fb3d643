"""The usual flags with which a streaming log marks the results that a later one replaces."""

from collections.abc import Sequence

from normlang.readers.columns import get_column_role
from normlang.readers.formats.json.paths import matches_any
from normlang.readers.jsontext import Record

_FINAL_FLAG = "is_final|final"
_PARTIAL_FLAG = "is_partial|partial|is_interim|interim"
_STATE = "type|event|status|state"
_PARTIAL_STATES = "partial,interim,recognizing,partial_transcript,partial_transcription"

IS_PARTIAL = (f"{_FINAL_FLAG}=false", f"{_PARTIAL_FLAG}=true", f"{_STATE}={_PARTIAL_STATES}")
HAS_FLAG = (f"{_FINAL_FLAG}|{_PARTIAL_FLAG}=true,false", f"{_STATE}={_PARTIAL_STATES},final")


def drop_replaced_records(records: Sequence[Record]) -> Sequence[Record]:
    """Return the rows of a table without the partial ones that a later row of their id replaces."""
    first = records[0].value if records else None
    if not isinstance(first, dict) or not matches_any(first, HAS_FLAG):
        return records
    id_keys = [key for key in first if get_column_role(key) in ("id", "file", "session")]
    later_ids = set()
    kept_records = []
    for record in reversed(records):
        entry = record.value if isinstance(record.value, dict) else {}
        row_id = tuple(str(entry.get(key)) for key in id_keys)
        if row_id not in later_ids or not matches_any(entry, IS_PARTIAL):
            kept_records.append(record)
        later_ids.add(row_id)
    return kept_records[::-1]

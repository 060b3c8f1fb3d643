"""Groups the rows of a result by a field of the reference, or by the caller's labels."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from normlang.corpus.inputs import list_values, reorder_column
from normlang.errors import InputError
from normlang.model import Segment

_NO_LABEL = "(none)"


def group_rows(
    reference: Sequence[Segment], column: str | Iterable[Any], index: Sequence[Hashable] | None
) -> dict[Any, list[int]]:
    """Return the rows of each label, sorted by label."""
    if isinstance(column, str):
        labels: list[Any] = _get_field_values(reference, column)
    else:
        labels = list_values(reorder_column(column, index, "column"), "column")
        if len(labels) != len(reference):
            raise InputError(
                f"column has {len(labels)} labels and the result has {len(reference)} rows; "
                "give one label for each row, or the name of a field"
            )
    groups: dict[Any, list[int]] = {}
    for row, label in enumerate(labels):
        groups.setdefault(_NO_LABEL if label is None else label, []).append(row)
    return dict(sorted(groups.items(), key=lambda item: (type(item[0]).__name__, item[0])))


def _get_field_values(segments: Sequence[Segment], column: str) -> list[str | None]:
    records = [
        {
            "speaker": segment.speaker,
            "session": segment.session,
            **{name.lower(): value for name, value in (segment.fields or {}).items()},
        }
        for segment in segments
    ]
    names = sorted({name for record in records for name, value in record.items() if value})
    if (name := column.strip().lower()) not in names:
        remedy = f"use one of: {', '.join(names)}" if names else "use a table with such a column"
        raise InputError(f"the reference has no field {column!r}; {remedy}")
    return [(record.get(name) or "").strip() or None for record in records]

"""The first errors of a system, as a reference above its hypothesis."""

from collections.abc import Iterator, Sequence

from normlang.align.columns import AlignmentColumn
from normlang.report.display import ELLIPSIS
from normlang.report.document import ParallelText, Section
from normlang.report.locations import format_location
from normlang.report.messages import Message
from normlang.result import Result

_MARKERS = {"substitution": "S", "deletion": "D", "insertion": "I", "accepted": "≈", "hit": ""}
_CONTEXT_COLUMNS = 8
"""In a long utterance, this many columns are kept on each side of an error."""
_MAX_UNABRIDGED_COLUMNS = 64
_OMISSION = AlignmentColumn("hit", ELLIPSIS, ELLIPSIS, "", "")


def iter_first_errors(
    result: Result, max_count: int
) -> Iterator[tuple[int, list[AlignmentColumn]]]:
    """Yield the rows that hold the first `max_count` errors, each with its alignment."""
    error_counts, _ = result.ratio("wer")
    remaining_count = max_count
    for row, error_count in enumerate(error_counts):
        if remaining_count <= 0:
            return
        if not error_count:
            continue
        columns = result.alignment(row)
        error_indices = [n for n, c in enumerate(columns) if c.op not in ("hit", "accepted")]
        if len(columns) > _MAX_UNABRIDGED_COLUMNS:
            columns = _abridge_alignment(columns, error_indices[:remaining_count])
        remaining_count -= len(error_indices)
        yield row, columns


def _abridge_alignment(
    columns: Sequence[AlignmentColumn], error_indices: Sequence[int]
) -> list[AlignmentColumn]:
    """Replace each run of columns that is far from all `error_indices` by an ellipsis."""
    kept_indices: set[int] = set()
    for index in error_indices:
        kept_indices.update(range(index - _CONTEXT_COLUMNS, index + _CONTEXT_COLUMNS + 1))
    abridged_columns = []
    for index, column in enumerate(columns):
        if index in kept_indices:
            abridged_columns.append(column)
        elif index == 0 or index - 1 in kept_indices:
            abridged_columns.append(_OMISSION)
    return abridged_columns


def build_alignment_section(result: Result, max_error_count: int) -> Section:
    sections = []
    for row, alignment in iter_first_errors(result, max_error_count):
        text = ParallelText(["REF", "HYP", ""], [_format_column(column) for column in alignment])
        sections.append(Section([text], format_location(result, row)))
    return Section(sections, Message("detail.first_errors", system=result.name))


def _format_column(column: AlignmentColumn) -> tuple[str, str, str]:
    marker = _MARKERS[column.op] + ("!" if column.critical else "")
    return column.ref.strip() or "*", column.hyp.strip() or "*", marker

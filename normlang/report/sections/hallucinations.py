"""Rows whose hypothesis is probably not a transcript of the audio."""

from collections.abc import Sequence
from itertools import islice

from normlang.report.display import truncate_text
from normlang.report.document import Cell, Column, Section, Table, TextPosition
from normlang.report.formatting import describe_omission
from normlang.report.locations import format_location
from normlang.report.messages import Message, Text, find_label
from normlang.report.sections.critical import interleave
from normlang.result import Result

_TEXT_WIDTH = 70


def describe_reason(reason: str) -> Text:
    return find_label("detail.hallucination.reason", reason, default=reason)


def build_hallucination_section(results: Sequence[Result], max_count: int | None = None) -> Section:
    """Return a table of at most `max_count` likely hallucinations, with systems interleaved."""
    entries = interleave(
        [(result, *entry) for entry in result.hallucinations] for result in results
    )
    rows: list[list[Text | Cell]] = []
    for result, row, reason in islice(entries, max_count):
        location = Cell(format_location(result, row), link=TextPosition(row))
        text = truncate_text(result.hypothesis[row].text, _TEXT_WIDTH)
        rows.append([result.name, location, describe_reason(reason), text])
    labels = ("common.system", "detail.location", "detail.reason", "critical.hypothesis")
    omitted_count = sum(len(result.hallucinations) for result in results) - len(rows)
    table = Table(
        [Column(Message(label), is_numeric=False) for label in labels],
        rows,
        note=describe_omission(omitted_count),
    )
    return Section([table] if rows else [], Message("detail.hallucination.heading"))

"""Names that a system wrote in another script, and that were accepted as correct."""

from collections import Counter
from collections.abc import Sequence

from normlang.report.document import Column, Section, Table
from normlang.report.formatting import describe_omission
from normlang.report.messages import Joined, Message, Text
from normlang.result import Result


def build_spelling_section(results: Sequence[Result], max_count: int | None = None) -> Section:
    """Return at most `max_count` pairs of spellings, the most frequent first."""
    counts = sum((result.accepted_spellings for result in results), Counter[tuple[str, str]]())
    rows: list[list[Text]] = []
    for pair, count in counts.most_common(max_count):
        systems = [result.name for result in results if pair in result.accepted_spellings]
        rows.append([*pair, count, Joined(systems, ", ")])
    columns = [
        Column(Message("critical.reference"), is_numeric=False),
        Column(Message("critical.hypothesis"), is_numeric=False),
        Column(Message("confusions.count")),
        Column(Message("common.system"), is_numeric=False),
    ]
    table = Table(columns, rows, note=describe_omission(len(counts) - len(rows)))
    return Section([table] if rows else [], Message("detail.spellings.heading"))

"""The turns that a system attributed to the wrong speaker, and its speaker mapping."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from normlang.report.display import truncate_text
from normlang.report.document import Cell, Column, Paragraph, Section, Table, TextPosition
from normlang.report.formatting import describe_omission, format_time
from normlang.report.locations import has_multiple_recordings
from normlang.report.messages import Joined, Message, Text
from normlang.report.sections.critical import interleave
from normlang.result import Result

if TYPE_CHECKING:
    from normlang.metrics.speakers import Misattribution

_COMPACT_TEXT_WIDTH = 50
_TEXT_WIDTH = 200


def get_misattributed_turns(result: Result) -> Sequence[Misattribution]:
    return result.attribution.misattributed if result.attribution else ()


def _format_turn_location(result: Result, turn: Misattribution) -> Text:
    session = turn.session if has_multiple_recordings(result) else None
    return Joined([session, None if turn.start is None else format_time(turn.start)], " · ")


def format_speaker(speaker: str | None) -> Text:
    return speaker or Message("speakers.nobody")


def build_misattribution_summary(results: Sequence[Result], max_count: int) -> Section:
    """Return the first misattributed turns of all systems, one on each line."""
    entries = interleave([(r, turn) for turn in get_misattributed_turns(r)] for r in results)
    rows: list[list[Text]] = []
    for result, turn in islice(entries, max_count):
        speakers = Joined([format_speaker(turn.said_by), format_speaker(turn.given_to)], " → ")
        text = truncate_text(turn.text, _COMPACT_TEXT_WIDTH)
        rows.append([result.name, _format_turn_location(result, turn), speakers, text])
    title = Message("speakers.misattributed")
    total = sum(len(get_misattributed_turns(result)) for result in results)
    if total > len(rows):
        title = Message(
            "common.partial_heading", heading=title, count=len(rows), total=total, option="--detail"
        )
    return Section([Table([Column("", is_numeric=False)] * 4, rows)] if rows else [], title)


def build_misattribution_section(result: Result, max_count: int | None = None) -> Section:
    """Return a table of at most `max_count` misattributed turns of one system.

    Only a limited table has links, because finding each target scans the reference.
    """
    turns = get_misattributed_turns(result)
    rows: list[list[Text | Cell]] = []
    for turn in turns[:max_count]:
        link = _find_turn_position(result, turn) if max_count else None
        location = Cell(_format_turn_location(result, turn), link=link)
        speakers = format_speaker(turn.said_by), format_speaker(turn.given_to)
        rows.append([location, *speakers, truncate_text(turn.text, _TEXT_WIDTH)])
    labels = ("detail.location", "speakers.said_by", "speakers.given_to", "critical.hypothesis")
    omitted_count = len(turns) - len(rows)
    table = Table(
        [Column(Message(label), is_numeric=False) for label in labels],
        rows,
        note=describe_omission(omitted_count),
    )
    title = Message("speakers.misattributed_by", system=result.name, count=len(turns))
    return Section([table] if rows else [], title)


def _find_turn_position(result: Result, turn: Misattribution) -> TextPosition | None:
    """Return the true speaker's reference turn that overlaps `turn` most, in time or else words."""
    words = set(turn.text.split())
    overlaps: dict[int, float] = {}
    for row, segment in enumerate(result.reference):
        if (segment.session, segment.speaker) != (turn.session, turn.said_by):
            continue
        if segment.start is None or segment.end is None or turn.start is None or turn.end is None:
            overlaps[row] = len(words.intersection(result.hypothesis[row].text.split()))
        else:
            overlaps[row] = min(segment.end, turn.end) - max(segment.start, turn.start)
    return TextPosition(max(overlaps, key=overlaps.__getitem__)) if overlaps else None


def build_mapping_section(result: Result, max_recordings: int | None = None) -> Section:
    """Return the reference speaker that each of the system's labels is matched to."""
    mappings = result.attribution.mapping if result.attribution else {}
    paragraphs = []
    for session, mapping in islice(mappings.items(), max_recordings):
        pairs = [Joined([format_speaker(a), format_speaker(b)], " = ") for a, b in mapping.items()]
        paragraphs.append(Paragraph(Joined([session, Joined(pairs, ", ")], ": "), "note"))
    return Section(paragraphs, Message("speakers.mapping", system=result.name))

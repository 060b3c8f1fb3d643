"""The speaker section of a page: who spoke when, and where each system went wrong."""

from collections import Counter
from collections.abc import Sequence

from normlang.model import group_rows_by_session
from normlang.report.axis import fit_time_axis
from normlang.report.document import Block, Paragraph, Section
from normlang.report.messages import Joined, Message, Text
from normlang.report.page_blocks import Lane, Timeline
from normlang.report.sections.speakers import (
    build_mapping_section,
    build_misattribution_section,
    format_speaker,
    get_misattributed_turns,
)
from normlang.result import Result

MAX_TIMELINES = 3
MAX_SPEAKER_LANES = 12
MAX_PAGE_TURNS = 15
"""The number of misattributed turns that a page lists for one system."""


def build_page_section(results: Sequence[Result]) -> Section:
    blocks = build_timelines(results)
    for result in results:
        if get_misattributed_turns(result):
            blocks.append(build_misattribution_section(result, MAX_PAGE_TURNS))
            blocks.append(build_mapping_section(result, MAX_TIMELINES))
    return Section(blocks, Message("speakers.heading"), "speakers")


def build_timelines(results: Sequence[Result]) -> list[Block]:
    """Return the timelines of the first recordings that have speakers and times."""
    reference = results[0].reference
    if not any(turn.speaker and turn.end is not None for turn in reference):
        return []
    sessions = [item for item in group_rows_by_session(reference).items() if len(item[1]) > 1]
    blocks = []
    for session, rows in sessions[:MAX_TIMELINES]:
        blocks += _build_timeline(results, session, rows)
    if omitted_count := len(sessions[MAX_TIMELINES:]):
        blocks.append(Paragraph(Message("speakers.timeline.omitted", count=omitted_count), "note"))
    return blocks


def _build_timeline(
    results: Sequence[Result], session: str | None, rows: Sequence[int]
) -> list[Block]:
    reference = results[0].reference
    intervals = {
        row: (turn.start, turn.end)
        for row in rows
        if (turn := reference[row]).start is not None and turn.end is not None
    }
    times = [time for interval in intervals.values() for time in interval] or [0.0]
    axis = fit_time_axis(min(times) // 60 * 60, max(times))
    turn_counts = Counter(reference[row].speaker for row in intervals)
    speaker_lanes = [
        Lane(
            format_speaker(speaker),
            [interval for row, interval in intervals.items() if reference[row].speaker == speaker],
        )
        for speaker, _ in turn_counts.most_common(MAX_SPEAKER_LANES)
    ]
    system_lanes = []
    for result in results:
        misattributed_intervals = [
            (turn.start, turn.end)
            for turn in get_misattributed_turns(result)
            if turn.session == session and turn.start is not None and turn.end is not None
        ]
        error_times = [
            sum(intervals[row]) / 2 for row, _ in result.critical_index if row in intervals
        ]
        label: Text = result.name
        if not result.attribution:
            label = Message("speakers.timeline.no_speakers", system=result.name)
        system_lanes.append(Lane(label, misattributed_intervals, error_times))
    title = Joined([Message("speakers.timeline.heading"), session], " · ")
    blocks: list[Block] = [Timeline(title, axis, speaker_lanes, system_lanes)]
    if omitted_count := len(turn_counts) - len(speaker_lanes):
        note = Message("speakers.timeline.omitted_speakers", count=omitted_count)
        blocks.append(Paragraph(note, "note"))
    return blocks

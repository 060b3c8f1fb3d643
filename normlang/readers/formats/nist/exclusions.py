"""The regions that md-eval excludes from DER for the `NOSCORE` and `NON-LEX` rows of an RTTM."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from normlang.model import Interval, Region, Segment, merge_intervals

NON_LEX_EXTENSION_SECONDS = 0.5

type _Track = tuple[str, str]
"""A recording and a channel."""


def find_excluded_regions(rows_by_type: Mapping[str, Sequence[Segment]]) -> tuple[Region, ...]:
    turns = _group_intervals(rows_by_type["SPEAKER"])
    words = _group_intervals(rows_by_type["LEXEME"])
    regions = []
    for row_type, extension in (("NOSCORE", 0.0), ("NON-LEX", NON_LEX_EXTENSION_SECONDS)):
        for track, intervals in _group_intervals(rows_by_type[row_type]).items():
            session, channel = track
            for start, end in _extend_intervals(intervals, turns[track], words[track], extension):
                regions.append(Region(session, start, end, channel, row_type == "NON-LEX"))
    return tuple(regions)


def _group_intervals(rows: Sequence[Segment]) -> dict[_Track, list[Interval]]:
    intervals: dict[_Track, list[Interval]] = defaultdict(list)
    for row in rows:
        if row.session and row.fields and row.start is not None and row.end and row.start < row.end:
            intervals[row.session, row.fields["channel"]].append((row.start, row.end))
    return intervals


def _extend_intervals(
    intervals: list[Interval], turns: list[Interval], words: list[Interval], extension: float
) -> Iterator[Interval]:
    """Extend each interval by `extension`, but not into a word or past a turn's start or end.

    If no word or turn follows the last interval, md-eval scores nothing after it.
    """
    word_edges = [time for interval in merge_intervals(words) for time in interval]
    starts = sorted([*(start for start, _ in turns), *word_edges[::2]])
    ends = sorted([*(end for _, end in turns), *word_edges[1::2]])
    merged = merge_intervals(intervals)
    for start, end in merged:
        if bisect_right(word_edges, start) % 2 == 0:
            earlier = [_find_last_until(times, start) for times in (starts, ends)]
            start = max(start - extension, *earlier)
        if bisect_right(word_edges, end) % 2 == 0:
            start_index, end_index = bisect_left(starts, end), bisect_right(ends, end)
            following = starts[start_index : start_index + 1] + ends[end_index : end_index + 1]
            is_last = not following and end == merged[-1][1]
            end = math.inf if is_last else min([end + extension, *following])
        yield start, end


def _find_last_until(times: Sequence[float], limit: float) -> float:
    index = bisect_right(times, limit)
    return times[index - 1] if index else 0.0

"""Time within a recording: an index of intervals, the times of words, and ignored regions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate, pairwise
from operator import itemgetter

from normlang.model import Choice, Interval, Region, Segment, Word
from normlang.readers.alternations import attach_choices, get_choices
from normlang.readers.regions import get_channel

_TOKEN = re.compile(r"\S+")


class IntervalIndex:
    """Finds intervals by time. `intervals` must be sorted by their start."""

    def __init__(self, intervals: Sequence[Interval]) -> None:
        self._intervals = intervals
        self._starts = [start for start, _ in intervals]
        self._max_ends = list(accumulate((end for _, end in intervals), max))

    def get_candidates(self, start: float, end: float) -> range:
        """Return a range of indexes that includes every interval touching `start` to `end`."""
        return range(bisect_left(self._max_ends, start), bisect_right(self._starts, end))

    def find_overlapping(self, start: float, end: float) -> list[int]:
        return [i for i in self.get_candidates(start, end) if self._intervals[i][1] >= start]

    def find_nearest(self, start: float, end: float) -> int:
        following = min(bisect_right(self._starts, end), len(self._intervals) - 1)
        candidates = [*self.find_overlapping(start, end), max(0, following - 1), following]
        return max(
            candidates, key=lambda i: compute_overlap_ratio(self._intervals[i], (start, end))
        )

    def contains(self, time: float) -> bool:
        """Return True if an interval starts at or before `time`, and ends after it."""
        index = bisect_right(self._starts, time)
        return index > 0 and time < self._max_ends[index - 1]


def compute_gap(first: Interval, second: Interval) -> float:
    """Return the seconds between two intervals. The result is negative if they overlap."""
    return max(first[0], second[0]) - min(first[1], second[1])


def compute_overlap_ratio(first: Interval, second: Interval) -> float:
    """Return intersection over union, which is negative for disjoint intervals."""
    extent = max(first[1], second[1]) - min(first[0], second[0])
    return -compute_gap(first, second) / (extent or 1)


def interpolate_times[Time: (float, Decimal)](
    start: Time, end: Time, length: int, positions: Sequence[int]
) -> list[Time]:
    """Return the time of each of `positions` in a text of `length` that is spoken evenly.

    >>> interpolate_times(10.0, 14.0, 8, [0, 2, 8])
    [10.0, 11.0, 14.0]
    """
    step = (end - start) / (length or 1)
    return [start + step * position for position in positions]


def get_word_time(turn: Segment, position: int) -> Interval | None:
    """Return the times that the recognizer gave for the word at character `position`, if any."""
    index = bisect_right(turn.words, position, key=itemgetter(0)) - 1
    if index < 0:
        return None
    word = turn.words[index]
    return None if word.start is None or word.end is None else (word.start, word.end)


def estimate_time(turn: Segment, position: int) -> float:
    """Return the time at which character `position` of a timed turn was spoken."""
    if word_time := get_word_time(turn, position):
        return word_time[0]
    start = turn.start or 0.0
    end = start if turn.end is None else turn.end
    return interpolate_times(start, end, len(turn.text), [position])[0]


def mask_regions(turns: Sequence[Segment], regions: Sequence[Region]) -> list[Segment]:
    """Return `turns` without the words whose midpoint is in one of `regions`, as sclite does."""
    indexes = {
        channel: IntervalIndex(
            sorted(
                (region.start, region.end)
                for region in regions
                if not channel or get_channel(region) in (None, channel)
            )
        )
        for channel in set(map(get_channel, turns))
    }
    masked_turns = []
    for turn in turns:
        index = indexes[get_channel(turn)]
        words = turn.words or _interpolate_words(turn)
        flags, is_masked = [], False
        for word in words:
            # A word without times, such as a full stop, follows the previous one.
            if word.start is not None and word.end is not None:
                is_masked = index.contains((word.start + word.end) / 2)
            flags.append(is_masked)
        masked_turns.append(_delete_words(turn, words, flags) if any(flags) else turn)
    return masked_turns


def _interpolate_words(turn: Segment) -> list[Word]:
    if turn.start is None or turn.end is None:
        return []
    return [
        Word(*match.span(), *interpolate_times(turn.start, turn.end, len(turn.text), match.span()))
        for match in _TOKEN.finditer(turn.text)
    ]


def _delete_words(turn: Segment, words: Sequence[Word], flags: Sequence[bool]) -> Segment:
    """Delete each word whose flag is set, with the text up to the next word."""
    boundaries = [0, *(word.first for word in words[1:]), len(turn.text)]
    is_kept = [
        not flag
        for (start, end), flag in zip(pairwise(boundaries), flags, strict=True)
        for _ in range(start, end)
    ]
    text = "".join(letter for letter, kept in zip(turn.text, is_kept, strict=True) if kept).rstrip()
    new_positions = [min(position, len(text)) for position in accumulate(is_kept, initial=0)]
    choices = [
        Choice(new_positions[start], new_positions[end], options)
        for start, end, options in get_choices(turn.text)
        if new_positions[end] - new_positions[start] == end - start
    ]
    kept_words = [
        word._replace(first=new_positions[word.first], last=new_positions[word.last])
        for word, flag in zip(words, flags, strict=True)
        if not flag
    ]
    times = [time for word in kept_words for time in (word.start, word.end) if time is not None]
    return turn._replace(
        text=attach_choices(text, choices),
        start=min(times, default=turn.start),
        end=max(times, default=turn.end),
        words=tuple(kept_words) if turn.words else (),
    )

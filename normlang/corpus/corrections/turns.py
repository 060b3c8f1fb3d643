"""Removes an excluded turn from a recording by its time, and keeps the turns that overlap it."""

from collections.abc import Sequence

from normlang.model import Interval, Region, Segment, get_recording_id, merge_intervals
from normlang.readers.regions import get_channel
from normlang.timeline import compute_gap, compute_overlap_ratio, mask_regions

_MIN_OVERLAP_RATIO = 0.5


def has_times(segment: Segment) -> bool:
    return segment.start is not None and segment.end is not None


class ExcludedTurn:
    """A timed turn. `kept_turns` are the turns of its recording that are still scored."""

    def __init__(self, turn: Segment, kept_turns: Sequence[Segment]) -> None:
        self._interval = _get_interval(turn)
        self._region = Region(get_recording_id(turn) or "", *self._interval, get_channel(turn))
        self._overlapping_intervals = [
            _get_interval(other)
            for other in kept_turns
            if has_times(other) and compute_gap(_get_interval(other), self._interval) < 0
        ]

    def list_regions(self) -> list[Region]:
        """Return the parts of the turn in which nobody else speaks. Both sides ignore them."""
        start, end = self._interval
        regions = []
        for other_start, other_end in [*merge_intervals(self._overlapping_intervals), (end, end)]:
            if start < other_start:
                regions.append(self._region._replace(start=start, end=other_start))
            start = other_end
        return regions

    def remove_overlapped_words(self, hyp_turns: Sequence[Segment]) -> list[Segment]:
        """Return `hyp_turns` without this turn's words, which `list_regions` may not cover."""
        remaining_turns = []
        for turn in hyp_turns:
            if not self._overlapping_intervals or not self._is_counterpart(_get_interval(turn)):
                remaining_turns.append(turn)
            elif (masked_turn := mask_regions([turn], [self._region])[0]).text:
                remaining_turns.append(masked_turn)
        return remaining_turns

    def _is_counterpart(self, interval: Interval) -> bool:
        """Return True if `interval` is close to this turn's, and closer than to any other's."""
        ratio = compute_overlap_ratio(interval, self._interval)
        return ratio >= _MIN_OVERLAP_RATIO and all(
            ratio > compute_overlap_ratio(interval, other) for other in self._overlapping_intervals
        )


def _get_interval(turn: Segment) -> Interval:
    return turn.start or 0.0, turn.end or 0.0

"""Estimates by how many seconds a hypothesis's clock is late."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from normlang.model import Segment
from normlang.text.phrases import lower
from normlang.timeline import estimate_time

_PROBE_LENGTH = 12
_MAX_PROBES = 200
_MIN_MATCHES = 3
_MIN_SIGNIFICANT_SECONDS = 2.0


class ClockOffset(NamedTuple):
    seconds: float = 0.0
    is_significant: bool = False
    """False if the offset is within what different turn boundaries can explain."""


class _TimedText:
    """All the turns of one side as one lower-case string."""

    def __init__(self, turns: Sequence[Segment]) -> None:
        self._turns = sorted(turns, key=lambda turn: turn.start or 0.0)
        self._starts = list(accumulate((len(turn.text) + 1 for turn in self._turns), initial=0))
        self.text = lower(" ".join(turn.text for turn in self._turns))

    def get_time(self, position: int) -> float:
        index = bisect_right(self._starts, position) - 1
        return estimate_time(self._turns[index], position - self._starts[index])


def estimate_clock_offset(ref: Sequence[Segment], hyp: Sequence[Segment]) -> ClockOffset:
    """Return the median delay of the short strings that occur exactly once in `ref`.

    Shifting `hyp` shifts the estimate by the same amount, so scores do not depend on the clock.
    """
    ref_side, hyp_side = _TimedText(ref), _TimedText(hyp)
    delays = []
    step = max(_PROBE_LENGTH // 4, len(hyp_side.text) // _MAX_PROBES)
    for hyp_position in range(0, len(hyp_side.text) - _PROBE_LENGTH + 1, step):
        probe = hyp_side.text[hyp_position : hyp_position + _PROBE_LENGTH]
        ref_position = ref_side.text.find(probe)
        if ref_position >= 0 and ref_side.text.find(probe, ref_position + 1) < 0:
            delays.append(hyp_side.get_time(hyp_position) - ref_side.get_time(ref_position))
    if len(delays) < _MIN_MATCHES:
        return ClockOffset()
    offset = median(delays)
    deviation = median(abs(delay - offset) for delay in delays)
    # Within one long turn, the time of a word is only known to lie between its ends.
    durations = [(turn.end or 0.0) - (turn.start or 0.0) for turn in (*ref, *hyp)]
    tolerance = max(_MIN_SIGNIFICANT_SECONDS, 3 * deviation, median(durations) / 4)
    return ClockOffset(offset, abs(offset) >= tolerance)

"""The rules of the drift alarm, which watches each dimension and the critical errors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from normlang.statistics.resampling import NORMAL_QUANTILE
from normlang.study.dimensions import DIMENSION_KEYS, METRIC_BY_DIMENSION, Dimension
from normlang.study.entries import Entry

DEFAULT_THRESHOLD = 5.0
"""The points by which an error rate may change without an alarm."""
MIN_OCCURRENCE_COUNT = 20
"""With fewer occurrences, a single error would exceed `DEFAULT_THRESHOLD`."""
CRITICAL_KEY = "critical"


@dataclass(frozen=True)
class Drift:
    """A change beyond the threshold between two comparable runs."""

    key: str
    """The key of a dimension, or `CRITICAL_KEY`."""
    before: Entry
    after: Entry
    change: float
    """The increase of the error rate in points, or of the number of critical errors."""

    @property
    def is_worse(self) -> bool:
        return self.change > 0


def find_drifts(baselines: Sequence[Entry], entry: Entry, threshold: float) -> list[Drift]:
    """Return the most severe drift of `entry` for each key, from any of `baselines`.

    All earlier runs are baselines, so that small changes accumulate. A deterioration is more
    severe than any improvement. Of equally severe drifts, the most recent baseline is reported.
    """
    drifts = []
    for key in (*DIMENSION_KEYS, CRITICAL_KEY):
        candidates = [
            Drift(key, baseline, entry, change)
            for baseline in reversed(baselines)
            if (change := _detect_change(key, baseline, entry, threshold))
        ]
        if candidates:
            drifts.append(max(candidates, key=lambda drift: (drift.is_worse, abs(drift.change))))
    return drifts


def list_unjudged_dimensions(entry: Entry) -> list[str]:
    """Return the keys of the dimensions in which one error is too little evidence of drift."""
    return [
        dimension.key
        for dimension in entry.dimensions
        if dimension.key in METRIC_BY_DIMENSION and 0 < dimension.length < MIN_OCCURRENCE_COUNT
    ]


def _detect_change(key: str, before: Entry, after: Entry, threshold: float) -> float | None:
    """Return the change of `key` if it raises the alarm."""
    if key == CRITICAL_KEY:
        change = after.critical_count - before.critical_count
        standard_error = math.sqrt(before.critical_count + after.critical_count)
        limit = NORMAL_QUANTILE * standard_error * threshold / DEFAULT_THRESHOLD
        return change if abs(change) > limit else None
    old, new = before.get_dimension(key), after.get_dimension(key)
    if old.score is None or new.score is None:
        return None
    # Fractions keep a change of exactly `threshold` points from exceeding it by rounding.
    rate_change = new.errors / Fraction(new.length) - old.errors / Fraction(old.length)
    points = 100 * rate_change
    if key == "readability":
        points /= Fraction(after.worst_marks)
        has_evidence = abs(rate_change) > NORMAL_QUANTILE * _estimate_poisson_error(old, new)
    else:
        has_evidence = new.length >= MIN_OCCURRENCE_COUNT or abs(new.errors - old.errors) > 1
    return float(points) if has_evidence and abs(points) > Fraction(str(threshold)) else None


def _estimate_poisson_error(old: Dimension, new: Dimension) -> float:
    """Return the standard error of the difference of two rates of independent events."""
    return math.sqrt(old.errors / old.length**2 + new.errors / new.length**2)

"""Compares a new run with an old one on the same reference."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from normlang.entities.model import HALLUCINATION
from normlang.metrics.counts import Accuracy
from normlang.metrics.registry import METRICS, METRICS_BY_KEY
from normlang.metrics.row_statistics import CriticalRecord
from normlang.result import Result
from normlang.statistics.intervals import Difference, Ratio, compare_rates
from normlang.statistics.ranking import compare_results

CRITICAL_KEY = "critical"
# The metrics whose value is not an `Accuracy`, and is better if it is higher.
_ASCENDING_KEYS = ("wip", "punctuation")

type Outcome = Literal["worse", "better", "chance", "equal", "too_few", "untested"]


class MetricChange(NamedTuple):
    key: str
    old: float
    new: float
    difference: Difference
    """`new` minus `old`."""
    is_higher_better: bool = False
    is_testable: bool = True
    """False for a metric without counts for each row, which has no interval."""

    @property
    def outcome(self) -> Outcome:
        if not self.difference.value:
            return "equal"
        if self.difference.interval is None:
            return "too_few" if self.is_testable else "untested"
        if not self.difference.is_significant:
            return "chance"
        return "better" if (self.difference.value > 0) == self.is_higher_better else "worse"


class RowChange(NamedTuple):
    """The errors of one row, in the unit of the headline metric."""

    row: int
    old_error_count: int
    new_error_count: int


@dataclass(frozen=True)
class RunDiff:
    old: Result
    new: Result

    @cached_property
    def metric_changes(self) -> list[MetricChange]:
        """The metrics that both runs have, the headline metric first."""
        changes = [change for metric in METRICS if (change := self._compare_metric(metric.key))]
        return sorted(changes, key=lambda change: change.key != self.old.headline)

    @cached_property
    def critical_change(self) -> MetricChange | None:
        """The change in the number of critical errors, or None if they were not computed."""
        if CRITICAL_KEY not in self.old.metrics:
            return None
        old_count, new_count = self.old.critical_count, self.new.critical_count
        rates = compare_rates(_count_critical(self.new), _count_critical(self.old), self.old.blocks)
        length = self.old.wer.length
        interval = rates.interval and (rates.interval[0] * length, rates.interval[1] * length)
        difference = Difference(new_count - old_count, interval)
        return MetricChange(CRITICAL_KEY, old_count, new_count, difference)

    @property
    def all_changes(self) -> list[MetricChange]:
        return [*self.metric_changes, *filter(None, [self.critical_change])]

    @property
    def headline_change(self) -> MetricChange | None:
        """None if the reference has no words."""
        return next((c for c in self.metric_changes if c.key == self.old.headline), None)

    @property
    def is_regression(self) -> bool:
        """True if the headline metric or the critical errors are worse by more than chance."""
        changes = (self.headline_change, self.critical_change)
        return any(change and change.outcome == "worse" for change in changes)

    @cached_property
    def regressions(self) -> list[RowChange]:
        """The rows with more errors than before, the largest increase first."""
        return self._list_row_changes(1)

    @cached_property
    def improvements(self) -> list[RowChange]:
        return self._list_row_changes(-1)

    @cached_property
    def new_critical(self) -> list[int]:
        """The indices into `new.critical` of the errors that `old` does not have."""
        return list(_iter_unshared_critical(self.new, self.old))

    @cached_property
    def fixed_critical(self) -> list[int]:
        """The indices into `old.critical` of the errors that `new` does not have."""
        return list(_iter_unshared_critical(self.old, self.new))

    def _compare_metric(self, key: str) -> MetricChange | None:
        old_rate, new_rate = _get_rate(self.old, key), _get_rate(self.new, key)
        if old_rate is None or new_rate is None:
            return None
        is_accuracy = isinstance(self.old.get(key), Accuracy)
        difference = Difference(new_rate - old_rate, None)
        if is_testable := bool(METRICS_BY_KEY[key].ratio):
            difference = compare_results(self.new, self.old, key)
            difference = difference.negate() if is_accuracy else difference
        is_higher_better = is_accuracy or key in _ASCENDING_KEYS
        return MetricChange(key, old_rate, new_rate, difference, is_higher_better, is_testable)

    def _list_row_changes(self, sign: int) -> list[RowChange]:
        metric = self.old.headline
        counts = zip(self.old.ratio(metric)[0], self.new.ratio(metric)[0], strict=True)
        changes = [
            RowChange(row, int(old), int(new))
            for row, (old, new) in enumerate(counts)
            if sign * (new - old) > 0
        ]
        return sorted(changes, key=lambda c: -abs(c.new_error_count - c.old_error_count))


def _get_rate(result: Result, key: str) -> float | None:
    value = result.get(key)
    rate = getattr(value, "f1", getattr(value, "rate", value))
    return None if rate is None else float(rate)


def _count_critical(result: Result) -> Ratio:
    """Return the critical errors and the words of each row."""
    _, lengths = result.ratio("wer")
    counts = [0] * len(lengths)
    for row, _kind in result.critical_index:
        counts[row] += 1
    return counts, lengths


def _identify_error(record: CriticalRecord) -> Hashable:
    """A figure that is wrong in both runs is one error, even if it is wrong in another way."""
    if record.change == "inserted":
        return record.row, record.kind, "" if record.kind == HALLUCINATION else record.hyp_text
    return record.row, record.kind, record.ref


def _iter_unshared_critical(result: Result, other: Result) -> Iterator[int]:
    remaining_counts = Counter(map(_identify_error, other.row_statistics.critical_records))
    for index, record in enumerate(result.row_statistics.critical_records):
        key = _identify_error(record)
        remaining_counts[key] -= 1
        if remaining_counts[key] < 0:
            yield index

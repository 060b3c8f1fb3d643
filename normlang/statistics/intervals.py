"""The confidence interval of one system's rate, and of the difference between two systems."""

import math
from array import array
from collections.abc import Sequence
from itertools import islice
from operator import le, sub
from typing import NamedTuple

from normlang.statistics.blocks import Blocks, sum_by_block
from normlang.statistics.resampling import NORMAL_QUANTILE, Interval, estimate_ratio_interval

type Ratio = tuple[Sequence[float], Sequence[float]]
"""The error count and the length of each row."""

MIN_ROW_COUNT = 20
"""There is no interval unless at least this many rows have a length."""
TOLERANCE = 1e-11
"""Scores that differ by less than this differ only by floating-point rounding."""


class Difference(NamedTuple):
    """One system's score minus another's."""

    value: float
    interval: Interval | None
    """The 95% interval, or None if there are too few rows."""

    @property
    def is_significant(self) -> bool:
        """True if the interval excludes 0, which is a two-sided paired test at the 5% level."""
        return self.interval is not None and (self.interval[0] > 0 or self.interval[1] < 0)

    def negate(self) -> Difference:
        """Return the difference with the two systems exchanged."""
        # Subtraction from 0.0 avoids a negative zero.
        interval = self.interval and (0.0 - self.interval[1], 0.0 - self.interval[0])
        return Difference(0.0 - self.value, interval)


class BlockScore(NamedTuple):
    """A score of which lower values are better, as a sum over blocks."""

    value: float
    contributions: Sequence[float]
    """Each block's part of `value`."""
    shares: Sequence[float]
    """Each block's fraction of the test set. The fractions sum to 1."""
    has_enough_rows: bool


def has_enough_rows(lengths: Sequence[float]) -> bool:
    """Return True if at least `MIN_ROW_COUNT` of `lengths` are nonzero."""
    return len(list(islice(filter(None, lengths), MIN_ROW_COUNT))) == MIN_ROW_COUNT


def estimate_rate_interval(ratio: Ratio, blocks: Blocks = None) -> Interval | None:
    """Return the 95% interval of an error rate, or None if there are too few rows.

    Error counts are right-skewed, so the upper margin is applied on a logarithmic scale. The
    interval also covers Wilson's, which holds for independent word errors: resampling alone would
    take a test without errors as proof of a rate of 0.

    >>> [round(bound, 3) for bound in estimate_rate_interval(([0] * 20, [10] * 20))]
    [0.0, 0.019]
    """
    errors, lengths = ratio
    if not has_enough_rows(lengths):
        return None
    low, high = estimate_ratio_interval(sum_by_block(errors, blocks), sum_by_block(lengths, blocks))
    if math.isinf(high):
        return None
    total_length = sum(lengths)
    rate = sum(errors) / total_length
    if rate > 0:
        high = max(high, rate * math.exp(min(1.0, high / rate - 1)))
    if 0 <= rate <= 1:
        wilson_low, wilson_high = _compute_wilson_interval(rate, total_length)
        low, high = min(low, wilson_low), max(high, wilson_high)
    if low < 0 <= min(errors):
        low = 0.0
    if high > 1 and all(map(le, errors, lengths, strict=True)):
        high = 1.0
    return low, high


def _compute_wilson_interval(rate: float, trial_count: float) -> Interval:
    prior = NORMAL_QUANTILE**2 / trial_count
    center = rate + prior / 2
    margin = math.sqrt(prior * rate * (1 - rate) + prior**2 / 4)
    return (center - margin) / (1 + prior), (center + margin) / (1 + prior)


def split_rate(ratio: Ratio, blocks: Blocks = None) -> BlockScore:
    """Return an error rate as a sum over `blocks`. Without any length the rate is 0."""
    errors, lengths = ratio
    total_length = sum(lengths) or math.inf
    return BlockScore(
        sum(errors) / total_length,
        array("d", [count / total_length for count in sum_by_block(errors, blocks)]),
        array("d", [length / total_length for length in sum_by_block(lengths, blocks)]),
        has_enough_rows(lengths),
    )


def compare_scores(first: BlockScore, second: BlockScore) -> Difference:
    """Return `first` minus `second`, with the interval of a paired test over their blocks."""
    if len(first.contributions) != len(second.contributions):
        raise ValueError("the systems must be scored on the same reference")
    if first.value < second.value:
        # One orientation makes the resamples independent of the order of the arguments.
        return compare_scores(second, first).negate()
    value = _round_to_zero(first.value - second.value)
    if not (first.has_enough_rows and second.has_enough_rows):
        return Difference(value, None)
    shares = first.shares
    if shares != second.shares:
        shares = [(a + b) / 2 for a, b in zip(first.shares, second.shares, strict=True)]
    differences = map(sub, first.contributions, second.contributions, strict=True)
    low, high = estimate_ratio_interval(differences, shares)
    if math.isinf(high):
        return Difference(value, None)
    return Difference(value, (_round_to_zero(low), _round_to_zero(high)))


def compare_rates(first: Ratio, second: Ratio, blocks: Blocks = None) -> Difference:
    """Return the rate of `first` minus the rate of `second`, which cover the same rows.

    >>> lengths = [10] * 30
    >>> difference = compare_rates(([3, 4] * 15, lengths), ([0, 1] * 15, lengths))
    >>> round(difference.value, 3), difference.is_significant
    (0.3, True)
    """
    return compare_scores(split_rate(first, blocks), split_rate(second, blocks))


def _round_to_zero(value: float) -> float:
    return 0.0 if abs(value) < TOLERANCE else value

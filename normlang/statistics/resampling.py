"""The 95% confidence interval of a ratio of sums, by inversion of a sign-flip permutation test.

Each block has a numerator and a denominator. To test a value θ of the ratio, the test flips the
signs of the residuals `numerator - θ × denominator` in random subsets of the blocks. A flip
increases their sum exactly when the subset's own ratio is below θ, so the values that the test
accepts are those between the 2.5% and 97.5% quantiles of the subsets' ratios. The interval and the
test are therefore one computation, and cannot disagree.

The result depends only on the multiset of blocks. The module does not import numpy, because that
import takes longer than scoring a small test set.
"""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import batched
from operator import add, itemgetter

type Interval = tuple[float, float]
type _Block = tuple[float, float]
"""A numerator and a denominator."""

NORMAL_QUANTILE = 1.959964
"""The 97.5% quantile of the standard normal distribution."""

_SEED = 1
_GROUP_SIZE = 10
"""All subsets of each group of this many blocks are enumerated."""
_SUBSET_COUNT = 1 << _GROUP_SIZE
_TAIL_COUNT = int(0.025 * _SUBSET_COUNT)
_MAX_ENUMERATED_BLOCKS = 6 * _GROUP_SIZE
"""Only the blocks with the largest numerators are enumerated; the rest enter as a normal sum."""


def estimate_ratio_interval(numerators: Iterable[float], denominators: Iterable[float]) -> Interval:
    """Return the 95% interval of `sum(numerators) / sum(denominators)`.

    It excludes 0 if and only if the two-sided sign-flip test of the numerators has p < 0.05. That
    test is exact if at most 10 numerators are nonzero. A bound is infinite unless at least 6
    denominators are positive.

    >>> estimate_ratio_interval([1] * 5 + [0] * 15, [10] * 20)[0]  # p = 2 / 32
    0.0
    >>> estimate_ratio_interval([1] * 6 + [0] * 14, [10] * 20)[0] > 0  # p = 2 / 64
    True
    """
    block_counts = Counter(zip(numerators, denominators, strict=True))
    largest_blocks, other_blocks = _split_largest_blocks(block_counts)
    subset_numerators, subset_denominators = _approximate_subset_sums(other_blocks)
    for group_index, group in enumerate(batched(largest_blocks, _GROUP_SIZE, strict=False)):
        group_numerators, group_denominators = zip(*group, strict=True)
        subset_numerators = _add_subset_sums(subset_numerators, group_numerators, group_index)
        subset_denominators = _add_subset_sums(subset_denominators, group_denominators, group_index)
    ratios = sorted(
        numerator / denominator
        for numerator, denominator in zip(subset_numerators, subset_denominators, strict=True)
        if denominator > 0
    )
    # A subset without a denominator is evidence against no value, so it counts in both tails.
    tail_count = _TAIL_COUNT - (_SUBSET_COUNT - len(ratios))
    if tail_count < 0:
        return -math.inf, math.inf
    return ratios[tail_count], ratios[-1 - tail_count]


def _split_largest_blocks(block_counts: Counter[_Block]) -> tuple[list[_Block], Counter[_Block]]:
    """Return the blocks to enumerate, by descending absolute numerator, and the other blocks."""
    largest_blocks: list[_Block] = []
    other_blocks = block_counts.copy()
    for block in sorted(block_counts, key=lambda b: (abs(b[0]), b[1], b[0]), reverse=True):
        count = min(block_counts[block], _MAX_ENUMERATED_BLOCKS - len(largest_blocks))
        if not count:
            break
        largest_blocks += [block] * count
        other_blocks[block] -= count
    return largest_blocks, other_blocks


def _add_subset_sums(totals: list[float], values: Sequence[float], group_index: int) -> list[float]:
    """Add the sum of a different subset of `values` to each of `totals`."""
    subset_sums = [0.0]
    for value in values:
        subset_sums += [subset_sum + value for subset_sum in subset_sums]
    subset_sums *= _SUBSET_COUNT // len(subset_sums)
    # `map` halves the time of this loop, which runs 12 times for each pair of systems.
    return list(map(add, totals, _make_permutation(group_index)(subset_sums), strict=True))


@cache
def _make_permutation(group_index: int) -> itemgetter[tuple[int, ...]]:
    """Return a seeded permutation that makes one group's subsets independent of the others'."""
    indices = list(range(_SUBSET_COUNT))
    random.Random(_SEED + group_index).shuffle(indices)
    return itemgetter(*indices)


def _approximate_subset_sums(block_counts: Counter[_Block]) -> tuple[list[float], list[float]]:
    """Return the numerators and denominators of random subsets, from their joint normal limit."""
    blocks = block_counts.items()
    numerator_mean = math.fsum(count * x for (x, _), count in blocks) / 2
    denominator_mean = math.fsum(count * y for (_, y), count in blocks) / 2
    numerator_variance = math.fsum(count * x * x for (x, _), count in blocks) / 4
    denominator_variance = math.fsum(count * y * y for (_, y), count in blocks) / 4
    covariance = math.fsum(count * x * y for (x, y), count in blocks) / 4

    # The Cholesky factor of the covariance matrix.
    numerator_scale = math.sqrt(numerator_variance)
    shared_scale = covariance / numerator_scale if numerator_scale else 0.0
    residual_scale = math.sqrt(max(0.0, denominator_variance - shared_scale**2))
    points = _make_normal_points()
    return (
        [numerator_mean + numerator_scale * x for x, _ in points],
        [denominator_mean + shared_scale * x + residual_scale * y for x, y in points],
    )


@cache
def _make_normal_points() -> list[tuple[float, float]]:
    """Return a standard bivariate normal sample, as the Box-Muller transform of a lattice.

    Its quantiles are more accurate than those of a pseudorandom sample of the same size.
    """
    golden_angle = math.pi * (3 - math.sqrt(5))
    points = []
    for index in range(_SUBSET_COUNT):
        radius = math.sqrt(-2 * math.log((index + 0.5) / _SUBSET_COUNT))
        angle = index * golden_angle
        points.append((radius * math.cos(angle), radius * math.sin(angle)))
    return points

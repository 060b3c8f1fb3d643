"""The sign-flip interval, against enumeration, theory and its invariants."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from normlang.statistics.intervals import MIN_ROW_COUNT, compare_rates, estimate_rate_interval
from normlang.statistics.resampling import estimate_ratio_interval


def compute_exact_p_value(differences):
    """Return the two-sided p-value of the sign-flip test, by enumeration."""
    sums = [
        abs(sum(sign * value for sign, value in zip(signs, differences, strict=True)))
        for signs in itertools.product((1, -1), repeat=len(differences))
    ]
    return sum(value >= abs(sum(differences)) for value in sums) / len(sums)


@settings(max_examples=60)
@given(st.lists(st.integers(-2, 9), min_size=5, max_size=10), st.sampled_from([20, 500]))
def test_interval_excludes_zero_exactly_when_the_permutation_test_rejects(differences, row_count):
    padding = [0] * (row_count - len(differences))
    lengths = [3 + row % 11 for row in range(row_count)]
    first = [2 + difference for difference in differences + padding]
    difference = compare_rates((first, lengths), ([2] * row_count, lengths))
    assert difference.is_significant == (compute_exact_p_value(differences) < 0.05)


@pytest.mark.parametrize("row_count", [55, 300, 20_000])
def test_width_agrees_with_the_normal_approximation(row_count):
    generator = random.Random(0)
    values = [generator.gauss(0, 1) for _ in range(row_count)]
    standard_error = sum(value**2 for value in values) ** 0.5 / row_count
    low, high = estimate_ratio_interval(values, [1] * row_count)
    assert high - low == pytest.approx(2 * 1.96 * standard_error, rel=0.07)


def test_one_outlier_does_not_make_a_difference_significant():
    lengths = [10] * 500
    assert not compare_rates(([900] + [0] * 499, lengths), ([0] * 500, lengths)).is_significant


def test_only_rows_with_a_length_count_toward_the_minimum():
    def make_ratio(row_count):
        return [1] * 1000, [1] * row_count + [0] * (1000 - row_count)

    assert estimate_rate_interval(([], [])) is None
    assert estimate_rate_interval(make_ratio(MIN_ROW_COUNT - 1)) is None
    low, high = estimate_rate_interval(make_ratio(MIN_ROW_COUNT))
    assert 1 < low < 1000 / MIN_ROW_COUNT < high


def test_five_blocks_give_no_interval():
    ratio = [1] * 25, [10] * 25
    blocks = [range(start, start + 5) for start in range(0, 25, 5)]
    assert estimate_rate_interval(ratio, blocks) is None
    assert compare_rates(ratio, ([0] * 25, ratio[1]), blocks).interval is None


def test_rates_of_zero_and_one_are_not_certain():
    assert estimate_rate_interval(([0] * 20, [1] * 20)) == (0, pytest.approx(0.161, abs=0.001))
    assert estimate_rate_interval(([1] * 20, [1] * 20)) == (pytest.approx(0.839, abs=0.001), 1)


@pytest.mark.parametrize("row_count", [40, 400])
def test_errors_may_be_negative(row_count):
    low, high = estimate_rate_interval(([-3, 1] * (row_count // 2), [10] * row_count))
    assert -0.2 < low < -0.1 < high < 0


def test_pairing_detects_a_small_consistent_difference():
    better = [row % 9 for row in range(100)], [10] * 100
    worse = [count + (row % 5 == 0) for row, count in enumerate(better[0])], better[1]
    assert estimate_rate_interval(worse)[0] < estimate_rate_interval(better)[1]
    assert compare_rates(worse, better).interval[0] > 0


def test_systems_must_have_the_same_rows():
    with pytest.raises(ValueError, match="same reference"):
        compare_rates(([0] * 20, [1] * 20), ([0] * 21, [1] * 21))

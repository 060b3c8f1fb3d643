"""The speaker assignment, with scipy as the oracle."""

import random
import sys

import pytest
from scipy.optimize import linear_sum_assignment

from normlang.metrics.assignment import find_best_pairs


@pytest.mark.parametrize("scale", [1, 0.001, 10**9])
@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (4, 1), (3, 3), (5, 3), (3, 40), (25, 20)])
def test_total_gain_equals_scipy(shape, scale):
    row_count, column_count = shape
    rng = random.Random(0)
    for _ in range(30):
        limit = rng.choice([1, 3, 100])
        # A bias per column makes rows compete for the same columns.
        biases = [rng.randint(0, limit) for _ in range(column_count)]
        gains = [
            [scale * (bias + rng.randint(-limit, limit)) for bias in biases]
            for _ in range(row_count)
        ]
        pairs = find_best_pairs(gains)
        assert pairs == sorted(pairs)
        assert len(dict(pairs)) == len({column for _, column in pairs}) == min(shape)
        expected_pairs = zip(*linear_sum_assignment(gains, maximize=True), strict=True)
        expected = sum(gains[row][column] for row, column in expected_pairs)
        assert sum(gains[row][column] for row, column in pairs) == pytest.approx(expected)


def test_a_unit_difference_between_large_gains_decides():
    base = 10**12
    gains = [[base + gain for gain in row] for row in ([3, 3, 0], [3, 2, 0], [3, 2, 1])]
    assert find_best_pairs(gains) == [(0, 1), (1, 0), (2, 2)]


def test_an_empty_matrix_has_no_pairs():
    assert find_best_pairs([]) == find_best_pairs([[], []]) == []


def test_an_evident_assignment_needs_no_solver(monkeypatch):
    monkeypatch.setitem(sys.modules, "lap", None)
    assert find_best_pairs([[9, 8], [9, 1]]) == [(0, 1), (1, 0)]
    gains = [[0] * 50] + [[int(column == row) for column in range(50)] for row in range(49)]
    assert find_best_pairs(gains) == [(0, 49)] + [(row + 1, row) for row in range(49)]

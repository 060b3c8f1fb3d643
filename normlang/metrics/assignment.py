"""The linear assignment problem, which pairs reference and hypothesis speakers one to one."""

import heapq
import math
from collections.abc import Sequence

type Matrix = Sequence[Sequence[float]]

# The dominance test takes cubic time, so on a larger matrix it costs more than importing lap.
_MAX_DOMINANCE_ROWS = 16


def find_best_pairs(gains: Matrix) -> list[tuple[int, int]]:
    """Return the sorted (row, column) pairs with the maximum total gain.

    Every index of the shorter dimension of `gains` is paired.

    >>> find_best_pairs([[1, 9, 0], [2, 8, 0]])
    [(0, 1), (1, 0)]
    """
    if not gains or not gains[0]:
        return []
    if len(gains) > len(gains[0]):
        transposed = list(zip(*gains, strict=True))
        return sorted((row, column) for column, row in find_best_pairs(transposed))
    # The first two are exact where they succeed, and avoid the import of lap and numpy.
    columns = _assign_row_maxima(gains) or _assign_dominant_pairs(gains) or _solve_assignment(gains)
    return list(enumerate(columns))


def _assign_row_maxima(gains: Matrix) -> list[int] | None:
    """Return a distinct maximum-gain column for each row, or None if the greedy choice fails."""
    best_columns = []
    for row_gains in gains:
        max_gain = max(row_gains)
        best_columns.append([column for column, gain in enumerate(row_gains) if gain == max_gain])
    row_by_column: dict[int, int] = {}
    # Rows with the fewest tied columns are assigned first.
    for row in sorted(range(len(gains)), key=lambda row: len(best_columns[row])):
        column = next((column for column in best_columns[row] if column not in row_by_column), None)
        if column is None:
            return None
        row_by_column[column] = row
    return sorted(row_by_column, key=row_by_column.__getitem__)


def _assign_dominant_pairs(gains: Matrix) -> list[int] | None:
    """Return each row's column by removing dominant pairs in turn, or None if there is none."""
    if len(gains) > _MAX_DOMINANCE_ROWS:
        return None
    remaining_gains = {row: dict(enumerate(row_gains)) for row, row_gains in enumerate(gains)}
    assigned_columns = [0] * len(gains)
    while remaining_gains:
        if (pair := _find_dominant_pair(remaining_gains)) is None:
            return None
        row, column = pair
        assigned_columns[row] = column
        del remaining_gains[row]
        for row_gains in remaining_gains.values():
            del row_gains[column]
    return assigned_columns


def _find_dominant_pair(gains: dict[int, dict[int, float]]) -> tuple[int, int] | None:
    """Return a row and its best column, if no other row can gain more from it than this row does.

    Swapping such a pair into an assignment never lowers the total, so an optimal one includes it.
    """
    min_gains = {row: min(row_gains.values()) for row, row_gains in gains.items()}
    for row, row_gains in gains.items():
        best_columns = heapq.nlargest(2, row_gains, row_gains.__getitem__)
        column = best_columns[0]
        margin = row_gains[column] - row_gains[best_columns[-1]]
        if all(gains[other][column] - min_gains[other] <= margin for other in gains.keys() - {row}):
            return row, column
    return None


def _solve_assignment(gains: Matrix) -> list[int]:
    """Return the optimal column of each row. `gains` has no more rows than columns."""
    import lap
    import numpy

    columns = _select_candidate_columns(gains)
    costs = -numpy.array(gains, dtype=float)[:, columns]
    # lap treats a cost of 1e6 as infinite. Scaling by a power of two adds no rounding error.
    _, exponent = math.frexp(abs(costs).max())
    assigned, _ = lap.lapjv(numpy.ldexp(costs, -exponent), extend_cost=True, return_cost=False)
    return [columns[index] for index in assigned]


def _select_candidate_columns(gains: Matrix) -> list[int]:
    """Return the columns that are among the `len(gains)` best of some row.

    An optimal assignment needs no others, and lap pads its input to a square matrix.
    """
    columns: set[int] = set()
    for row_gains in gains:
        columns.update(heapq.nlargest(len(gains), range(len(row_gains)), row_gains.__getitem__))
    return sorted(columns)

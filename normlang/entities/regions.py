"""Groups edit operations into error regions, and maps token ranges through them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from normlang.align.edit_distance import Op
from normlang.entities.model import Entity, Range

type Region = tuple[int, int, int, int]
"""A run of errors: its start and end in one text, then its start and end in the other."""


class ErrorRegions:
    """The error regions of an alignment, from the side of one of its texts.

    >>> ref, hyp = find_error_regions([("replace", 1, 1), ("insert", 2, 2)])
    >>> ref.regions, hyp.regions
    ([(1, 2, 1, 3)], [(1, 3, 1, 2)])
    >>> ref.has_error(0, 1), ref.has_error(0, 2), ref.map_range(3, 4)
    (False, True, (4, 5))
    """

    __slots__ = ("_ends", "regions")

    def __init__(self, regions: list[Region]) -> None:
        self.regions = regions
        self._ends = [region[1] for region in regions]

    def find_region(self, start: int, end: int) -> Region | None:
        """Return the first region that overlaps the range, or is a gap strictly inside it."""
        index = bisect_right(self._ends, start)
        if index < len(self._ends) and self.regions[index][0] < end:
            return self.regions[index]
        return None

    def has_error(self, start: int, end: int) -> bool:
        return self.find_region(start, end) is not None

    def map_range(self, start: int, end: int, tolerance: int = 0) -> Range:
        """Return the corresponding range of the other text.

        It is extended by up to `tolerance` tokens at each end, but only over errors.
        """
        start_position, lower_bound, _ = self._map_position(start, is_start=True)
        end_position, _, upper_bound = self._map_position(end, is_start=False)
        return (
            max(lower_bound, start_position - tolerance),
            min(upper_bound, max(start_position, end_position) + tolerance),
        )

    def _map_position(self, position: int, is_start: bool) -> tuple[int, int, int]:
        """Return the other text's position, and the bounds there of a region that touches it."""
        index = bisect_left(self._ends, position)
        if index < len(self._ends) and self.regions[index][0] <= position:
            start, end, other_start, other_end = self.regions[index]
            if position == end and (is_start or start < end):
                return other_end, other_start, other_end
            return min(other_start + position - start, other_end), other_start, other_end
        if index:
            position += self.regions[index - 1][3] - self._ends[index - 1]
        return position, position, position


class RowSide(NamedTuple):
    """One of the two texts of an aligned row."""

    codes: str
    entities: list[Entity]
    errors: ErrorRegions


def find_error_regions(ops: Sequence[Op]) -> tuple[ErrorRegions, ErrorRegions]:
    """Return the regions of `ops` in the reference and in the hypothesis."""
    regions: list[Region] = []
    ref_start = ref_end = hyp_start = hyp_end = -1
    for tag, ref_index, hyp_index in ops:
        if ref_index == ref_end:
            regions.pop()
        else:
            ref_start, hyp_start = ref_index, hyp_index
        ref_end = ref_index if tag == "insert" else ref_index + 1
        hyp_end = hyp_index if tag == "delete" else hyp_index + 1
        regions.append((ref_start, ref_end, hyp_start, hyp_end))
    return ErrorRegions(regions), ErrorRegions([(c, d, a, b) for a, b, c, d in regions])

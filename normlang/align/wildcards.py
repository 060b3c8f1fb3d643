"""Deletes the hypothesis words that stand opposite an unintelligible span of the reference."""

import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise

from normlang.align.edit_distance import Op, compute_distance, split_sides
from normlang.text.edits import Edit
from normlang.text.encoded import EncodedBatch, EncodedText
from normlang.text.readings import WILDCARD

MAX_WILDCARD_WORDS = 10
"""One wildcard matches at most this many words. Further ones are insertions."""


class WildcardMatcher:
    def __init__(self, word_length: int) -> None:
        self._max_length = MAX_WILDCARD_WORDS * word_length

    def select_rows(
        self, refs: EncodedBatch, hyps: EncodedBatch, ops: Sequence[Sequence[Op]]
    ) -> Iterable[int]:
        return {
            row
            for row, text in refs.annotated.items()
            for span in text.spans
            if span.form.kind == WILDCARD and ops[row]
        }

    def find_edits(self, ref: EncodedText, hyp: EncodedText, ops: Sequence[Op]) -> list[Edit]:
        positions = sorted({span.start for span in ref.spans if span.form.kind == WILDCARD})
        ref_side, _ = split_sides(ops)
        edits = []
        ref_start = hyp_start = 0
        for position, next_position in pairwise([*positions, sys.maxsize]):
            if position - self._max_length > ref_start:
                ref_start = position - self._max_length
                hyp_start = max(hyp_start, ref_side.map_position(ref_start, False))
            ref_end = min(position + self._max_length, len(ref.symbols))
            hyp_end = max(hyp_start, ref_side.map_position(ref_end, True))
            ref_end = min(ref_end, next_position)
            start, end = self._find_range(
                ref.symbols[ref_start:position],
                ref.symbols[position:ref_end],
                hyp.symbols[hyp_start:hyp_end],
                is_open_ended=ref_end == next_position,
            )
            if start < end:
                edits.append(Edit(hyp_start + start, hyp_start + end, ""))
            ref_start, hyp_start = position, hyp_start + end
        return edits

    def _find_range(self, left: str, right: str, hyp: str, is_open_ended: bool) -> tuple[int, int]:
        """Return the shortest range of `hyp` whose deletion leaves the fewest errors.

        `left` and `right` are the reference on either side of the wildcard. If `is_open_ended`,
        another wildcard follows `right`, so the end of `hyp` is not charged.
        """
        # A longer prefix would be insertions wherever the range lies.
        limit = min(len(hyp), len(left) + 3 * self._max_length)
        left_costs = [compute_distance(left, hyp[:start]) for start in range(limit + 1)]
        right_costs = [
            compute_distance(right, hyp[end : end + len(right)] if is_open_ended else hyp[end:])
            for end in range(limit + 1)
        ]
        _, length, start = min(
            (left_costs[start] + right_costs[end], end - start, start)
            for start in range(limit + 1)
            for end in range(start, min(limit, start + self._max_length) + 1)
        )
        return start, start + length

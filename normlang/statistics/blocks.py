"""Groups the rows of a reference into blocks whose errors are close to independent.

One fault, such as a dropout or a burst of noise, corrupts several consecutive turns of a
recording. Counting those turns as separate evidence would separate equal systems.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from normlang.model import Lines, Segment

type Blocks = Sequence[Sequence[int]] | None
"""The row indices of each block. None means that each row is a block, as in a list."""

_MIN_BLOCK_COUNT = 6
"""With fewer blocks, no result of a two-sided sign-flip test is significant."""
_PREFERRED_BLOCK_COUNT = 8
_PREFERRED_BLOCK_LENGTH = 4


def derive_blocks(reference: Sequence[Segment]) -> Blocks:
    """Divide the n turns of `reference` into about √n blocks of consecutive turns.

    A block never spans two recordings, and an utterance of a list is a block of its own.

    >>> derive_blocks([Segment("vâng", session="call", start=second) for second in range(24)])[:2]
    [[0, 1, 2, 3], [4, 5, 6, 7]]
    >>> derive_blocks([Segment("vâng", id="u1"), Segment("dạ", id="u2")]) is None
    True
    """
    if isinstance(reference, Lines) or not any(_is_turn(segment) for segment in reference):
        return None
    blocks: list[list[int]] = []
    rows_by_session: dict[str | None, list[int]] = {}
    for row, segment in enumerate(reference):
        if _is_turn(segment):
            rows_by_session.setdefault(segment.session, []).append(row)
        else:
            blocks.append([row])
    turn_count = len(reference) - len(blocks)
    target_block_count = _choose_block_count(turn_count)
    for rows in rows_by_session.values():
        _sort_chronologically(rows, reference)
        block_count = min(len(rows), math.ceil(target_block_count * len(rows) / turn_count))
        boundaries = [len(rows) * index // block_count for index in range(block_count + 1)]
        blocks.extend(rows[start:end] for start, end in pairwise(boundaries))
    return blocks


def sum_by_block(column: Sequence[float], blocks: Blocks) -> Sequence[float]:
    """Return the sum of the per-row values in `column` for each block."""
    if blocks is None:
        return column
    return [sum(column[row] for row in block) for block in blocks]


def _choose_block_count(turn_count: int) -> int:
    """Return √n, or up to 8 in a short recording: more blocks give power, longer ones safety."""
    short_count = min(_PREFERRED_BLOCK_COUNT, turn_count // _PREFERRED_BLOCK_LENGTH)
    return max(_MIN_BLOCK_COUNT, short_count, math.isqrt(turn_count))


def _is_turn(segment: Segment) -> bool:
    """Return True for a segment of a recording, which may be the only one and have no name."""
    if segment.session is not None:
        return True
    return segment.id is None and (segment.speaker is not None or segment.start is not None)


def _sort_chronologically(rows: list[int], reference: Sequence[Segment]) -> None:
    """Sort `rows` by time, else by id (`u9` before `u10`), else leave them in file order."""
    if all(reference[row].start is not None for row in rows):
        rows.sort(key=lambda row: (reference[row].start, reference[row].end or 0))
    elif all(reference[row].id is not None for row in rows):
        rows.sort(key=lambda row: (len(reference[row].id or ""), reference[row].id))

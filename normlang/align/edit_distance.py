"""Levenshtein distances and edit operations, and positions mapped through them."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence

from rapidfuzz.distance import Editops, Levenshtein

type Op = tuple[str, int, int]
"""`replace`, `delete` or `insert`, with its index in the reference and in the hypothesis."""

# Above this length, a search in a band around the diagonal saves most of the time.
LONG_TEXT_LENGTH = 2000
ANCHOR_WINDOW = 12_000
_MIN_ANCHOR_LENGTH = 12
_MAX_ANCHORED_RATE = 0.35


def _estimate_distance(ref: Sequence[Hashable], hyp: Sequence[Hashable]) -> int:
    """Extrapolate from the first eighth. A slight overestimate is the fastest hint."""
    return 9 * compute_distance(ref[: len(ref) // 8], hyp[: len(hyp) // 8])


def _compute_anchored_ops(ref: Sequence[Hashable], hyp: Sequence[Hashable]) -> list[Op] | None:
    """Align very long texts a window at a time, in linear time. Return None if that is unsafe.

    Each window is cut at an anchor: its longest run of hits that is far from both ends. A path
    that avoids the anchor would have to leave the window's diagonal by thousands of symbols,
    which cannot pay off if every window has few errors.
    """
    if min(len(ref), len(hyp)) < 2 * ANCHOR_WINDOW:
        return None
    ops: list[Op] = []
    ref_start = hyp_start = 0
    while True:
        is_last = min(len(ref) - ref_start, len(hyp) - hyp_start) < 2 * ANCHOR_WINDOW
        size = max(len(ref), len(hyp)) if is_last else ANCHOR_WINDOW
        window_ops = _compute_exact_ops(
            ref[ref_start : ref_start + size], hyp[hyp_start : hyp_start + size], ANCHOR_WINDOW // 4
        )
        anchor = None if is_last else _find_anchor(window_ops)
        if anchor:
            ref_length, hyp_length, op_count = anchor
        elif is_last:
            ref_length, hyp_length, op_count = (
                len(ref) - ref_start,
                len(hyp) - hyp_start,
                len(window_ops),
            )
        else:
            return None
        if (
            op_count > _MAX_ANCHORED_RATE * ref_length
            or abs(ref_length - hyp_length) > ANCHOR_WINDOW // 8
        ):
            return None
        ops += [(tag, ref_start + i, hyp_start + j) for tag, i, j in window_ops[:op_count]]
        if is_last:
            return ops
        ref_start, hyp_start = ref_start + ref_length, hyp_start + hyp_length


def _find_anchor(ops: Sequence[Op]) -> tuple[int, int, int] | None:
    """Return the position of the anchor in each text, and the number of `ops` before it."""
    low, high = ANCHOR_WINDOW // 2, 3 * ANCHOR_WINDOW // 4
    best_length, anchor = _MIN_ANCHOR_LENGTH - 1, None
    run_start = hyp_offset = 0
    for op_count, (tag, run_end, hyp_index) in enumerate([*ops, ("", ANCHOR_WINDOW, 0)]):
        start, end = max(run_start, low), min(run_end, high)
        if end - start > best_length:
            middle = (start + end) // 2
            best_length, anchor = end - start, (middle, middle + hyp_offset, op_count)
        run_start = run_end + (tag != "insert")
        hyp_offset = hyp_index + (tag != "delete") - run_start
    return anchor


def _compute_exact_ops(
    ref: Sequence[Hashable], hyp: Sequence[Hashable], hint: int | None
) -> list[Op]:
    return Levenshtein.editops(ref, hyp, score_hint=hint).as_list()  # type: ignore[return-value]


def compute_distance(ref: Sequence[Hashable], hyp: Sequence[Hashable]) -> int:
    if len(ref) <= LONG_TEXT_LENGTH:
        return Levenshtein.distance(ref, hyp)
    if (ops := _compute_anchored_ops(ref, hyp)) is not None:
        return len(ops)
    return Levenshtein.distance(ref, hyp, score_hint=_estimate_distance(ref, hyp))


def compute_distances(
    refs: Sequence[Sequence[Hashable]], hyps: Sequence[Sequence[Hashable]]
) -> list[int]:
    is_short = max(map(len, refs), default=0) <= LONG_TEXT_LENGTH
    return list(
        map(Levenshtein.distance if is_short else compute_distance, refs, hyps, strict=True)
    )


def compute_ops(ref: str, hyp: str, expected_distance: int = 0) -> list[Op]:
    """Return the cheapest edit operations. `expected_distance` affects only speed."""
    if len(ref) <= LONG_TEXT_LENGTH:
        return _compute_exact_ops(ref, hyp, None)
    if (ops := _compute_anchored_ops(ref, hyp)) is not None:
        return ops
    return _compute_exact_ops(ref, hyp, expected_distance or _estimate_distance(ref, hyp))


def compute_batch_ops(refs: Sequence[str], hyps: Sequence[str]) -> list[list[Op]]:
    if max(map(len, refs), default=0) > LONG_TEXT_LENGTH:
        return list(map(compute_ops, refs, hyps, strict=True))
    editops = map(Levenshtein.editops, refs, hyps, strict=True)
    return list(map(Editops.as_list, editops))  # type: ignore[arg-type]


def trim_to_errors(
    refs: Sequence[str], hyps: Sequence[str], ops: Sequence[Sequence[Op]]
) -> tuple[list[str], list[str]]:
    """Return each text from its first error to its last. Trimming changes no distance.

    >>> trim_to_errors(["abcd"], ["axcd"], [compute_ops("abcd", "axcd")])
    (['b'], ['x'])
    """
    ref_parts, hyp_parts = [""] * len(ops), [""] * len(ops)
    for row, row_ops in enumerate(ops):
        if row_ops:
            start = row_ops[0][1]
            tag, ref_index, hyp_index = row_ops[-1]
            ref_parts[row] = refs[row][start : ref_index + (tag != "insert")]
            hyp_parts[row] = hyps[row][start : hyp_index + (tag != "delete")]
    return ref_parts, hyp_parts


def expand_ops(ops: Sequence[Op], ref_length: int) -> Iterator[Op]:
    """Yield `ops`, and an `equal` operation for each hit between them."""
    ref_index = hyp_index = 0
    for tag, error_index, _ in [*ops, ("", ref_length, 0)]:
        while ref_index < error_index:
            yield "equal", ref_index, hyp_index
            ref_index += 1
            hyp_index += 1
        if tag:
            yield tag, ref_index, hyp_index
        ref_index += tag != "insert"
        hyp_index += tag != "delete"


class AlignmentSide:
    """The errors of an alignment, as sorted positions in one of its two texts."""

    __slots__ = ("errors", "gaps", "unpaired")

    def __init__(self) -> None:
        self.errors: list[int] = []
        """The symbols that are not hits."""
        self.unpaired: list[int] = []
        """The `errors` that have no counterpart in the other text."""
        self.gaps: list[int] = []
        """One entry for each unpaired symbol of the other text."""

    def count_errors(self, start: int, end: int) -> int:
        return bisect_left(self.errors, end) - bisect_left(self.errors, start)

    def is_error_free(self, start: int, end: int) -> bool:
        """Return True if the range is all hits, with no gap strictly inside it."""
        return bisect_left(self.errors, start) == bisect_left(self.errors, end) and (
            bisect_right(self.gaps, start) >= bisect_left(self.gaps, end)
        )

    def get_column(self, position: int, after_gap: bool) -> int:
        """Return the alignment column of `position`, before or after any gap there."""
        return position + (bisect_right if after_gap else bisect_left)(self.gaps, position)

    def map_position(self, position: int, after_gap: bool) -> int:
        """Return the corresponding position in the other text, before or after any gap."""
        return self.get_column(position, after_gap) - bisect_left(self.unpaired, position)


def split_sides(ops: Sequence[Op]) -> tuple[AlignmentSide, AlignmentSide]:
    """Return the errors as positions in the reference and in the hypothesis.

    >>> ref, hyp = split_sides(compute_ops("abcd", "acxd"))
    >>> ref.is_error_free(0, 1), ref.is_error_free(0, 2), ref.map_position(4, False)
    (True, False, 4)
    """
    ref, hyp = AlignmentSide(), AlignmentSide()
    for tag, ref_index, hyp_index in ops:
        if tag == "insert":
            ref.gaps.append(ref_index)
            hyp.unpaired.append(hyp_index)
        else:
            ref.errors.append(ref_index)
        if tag == "delete":
            hyp.gaps.append(hyp_index)
            ref.unpaired.append(ref_index)
        else:
            hyp.errors.append(hyp_index)
    return ref, hyp

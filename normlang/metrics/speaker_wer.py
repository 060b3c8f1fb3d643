"""The errors of cpWER and tcpWER, as meeteval defines them, on tokens of one code point each.

Both maximize the *gain* of pairing two speakers: the deletions and insertions that it saves,
which is 2 for each hit and 1 for each substitution. Most pairs are two different people, so
each pair starts with a cheap upper bound, which is tightened only if the pair could be chosen.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Context, Decimal, localcontext
from heapq import heapify, heapreplace
from itertools import accumulate, pairwise, repeat
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from normlang.errors import check_collar
from normlang.metrics.assignment import find_best_pairs
from normlang.timeline import interpolate_times

type Pairs = list[tuple[int, int]]
type Bounds = Iterator[tuple[int, bool]]
"""Decreasing upper bounds on a gain, each with a flag that is True for the last, exact one."""

FIRST_BAND = 512
"""The errors, beyond the difference in length, that the first attempt at a distance allows."""
LOOKAHEAD = 96
"""The number of hypothesis tokens beyond the collar that are indexed at a time."""
_MAX_COUNTED_TOKENS = 2000


class Turn(NamedTuple):
    """The tokens of one speaker between two times, in seconds."""

    codes: str
    widths: Sequence[int]
    """The number of characters of each token, in proportion to which they divide the time."""
    start: float
    end: float


def count_cp_errors(ref: Sequence[str], hyp: Sequence[str]) -> tuple[int, Pairs]:
    """Return the errors under the best pairing of speakers, and its (ref, hyp) indexes.

    >>> count_cp_errors(["abc", "de", "f"], ["de", "abx"])
    (2, [(0, 1), (1, 0)])
    """
    gains = [[2 * min(len(ref_codes), len(hyp_codes)) for hyp_codes in hyp] for ref_codes in ref]
    gain, pairs = _maximize_gain(gains, lambda row, column: _bound_gain(ref[row], hyp[column]))
    return sum(map(len, ref)) + sum(map(len, hyp)) - gain, pairs


def count_tcp_errors(
    ref: Sequence[Sequence[Turn]], hyp: Sequence[Sequence[Turn]], collar: float
) -> tuple[int, Pairs]:
    """As `count_cp_errors`, but two tokens align only if less than `collar` seconds apart.

    Each speaker's turns are in order of their start. A reference token lasts for its fraction
    of the turn's characters, and a hypothesis token is the midpoint of its fraction.

    >>> turn, late_turn = Turn("ab", (3, 3), 0, 2), Turn("ab", (3, 3), 60, 62)
    >>> count_tcp_errors([[turn]], [[turn]], 5), count_tcp_errors([[turn]], [[late_turn]], 5)
    ((0, [(0, 0)]), (4, [(0, 0)]))
    """
    check_collar(collar)
    with localcontext(Context(prec=28)):
        refs = [_time_reference(turns) for turns in ref]
        hyps = [_time_hypothesis(turns, Decimal(str(collar))) for turns in hyp]

    def get_bounds(row: int, column: int) -> Bounds:
        yield _compute_timed_gain(refs[row], hyps[column]), True

    gain, pairs = _maximize_gain(_bound_timed_gains(ref, hyps), get_bounds)
    return sum(len(turn.codes) for turns in (*ref, *hyp) for turn in turns) - gain, pairs


def _maximize_gain(
    gains: list[list[int]], get_bounds: Callable[[int, int], Bounds]
) -> tuple[int, Pairs]:
    """Tighten the upper bounds `gains` until the best pairing has only exact gains.

    Among equally good pairings, the one that pairs most speakers in their given order is chosen.
    """
    if not gains or not gains[0]:
        return 0, []
    scale = len(gains) + 1
    weights = [[scale * gain for gain in row_gains] for row_gains in gains]
    for index in range(min(len(gains), len(gains[0]))):
        weights[index][index] += 1
    bounds: dict[tuple[int, int], Bounds] = {}
    exact: set[tuple[int, int]] = set()

    def tighten_bound(row: int, column: int) -> None:
        if (row, column) not in bounds:
            bounds[row, column] = get_bounds(row, column)
        gains[row][column], is_exact = next(bounds[row, column])
        weights[row][column] = scale * gains[row][column] + (row == column)
        if is_exact:
            exact.add((row, column))
            del bounds[row, column]

    # Find each speaker's best partner first, since loose bounds would each need the solver.
    rows, columns = range(len(gains)), range(len(gains[0]))
    is_wide = len(rows) <= len(columns)
    for speaker in rows if is_wide else columns:
        pairs = [
            (speaker, other) if is_wide else (other, speaker)
            for other in (columns if is_wide else rows)
        ]
        heap = [(-weights[row][column], row, column) for row, column in pairs]
        heapify(heap)
        while heap[0][1:] not in exact:
            _, row, column = heap[0]
            tighten_bound(row, column)
            heapreplace(heap, (-weights[row][column], row, column))
    while True:
        pairs = find_best_pairs(weights)
        inexact = [pair for pair in pairs if pair not in exact]
        if not inexact:
            return sum(gains[row][column] for row, column in pairs), pairs
        for pair in inexact:
            tighten_bound(*pair)


def _bound_gain(ref: str, hyp: str) -> Bounds:
    """A distance is cheap to rule out below a cutoff, so the cutoff doubles until it suffices."""
    band = FIRST_BAND
    while True:
        cutoff = abs(len(ref) - len(hyp)) + band
        distance = Levenshtein.distance(ref, hyp, score_cutoff=cutoff)
        yield len(ref) + len(hyp) - distance, distance <= cutoff
        band *= 2


class _TimedReference(NamedTuple):
    """A reference speaker's tokens, with the interval of each."""

    codes: str
    starts: list[float]
    ends: list[float]


class _TimedHypothesis(NamedTuple):
    """A hypothesis speaker's tokens by time. Self-overlap makes that differ from their order."""

    codes: str
    indexes: list[int]
    """The index of each token in the speaker's text."""
    starts: list[float]
    ends: list[float]
    """With `starts`, the collar around each token."""


def _get_token_boundaries(turn: Turn) -> list[Decimal]:
    """Times are decimals, as in a file. Binary rounding would decide a tie with the collar."""
    if not turn.codes:
        return []
    start, end = Decimal(str(turn.start)), Decimal(str(turn.end))
    if len(turn.codes) == 1:
        return [start, end]
    positions = list(accumulate(turn.widths, initial=0))
    return interpolate_times(start, end, positions[-1], positions)


def _time_reference(turns: Sequence[Turn]) -> _TimedReference:
    starts: list[float] = []
    ends: list[float] = []
    for turn in turns:
        boundaries = list(map(float, _get_token_boundaries(turn)))
        starts += boundaries[:-1]
        ends += boundaries[1:]
    return _TimedReference("".join(turn.codes for turn in turns), starts, ends)


def _time_hypothesis(turns: Sequence[Turn], collar: Decimal) -> _TimedHypothesis:
    codes = "".join(turn.codes for turn in turns)
    midpoints = [
        (start + end) / 2 for turn in turns for start, end in pairwise(_get_token_boundaries(turn))
    ]
    indexes = sorted(range(len(codes)), key=midpoints.__getitem__)
    return _TimedHypothesis(
        "".join([codes[index] for index in indexes]),
        indexes,
        [float(midpoints[index] - collar) for index in indexes],
        [float(midpoints[index] + collar) for index in indexes],
    )


def _bound_timed_gains(
    ref: Sequence[Sequence[Turn]], hyps: Sequence[_TimedHypothesis]
) -> list[list[int]]:
    """A turn cannot have more hits than a speaker has tokens within the collar of it."""
    tokens = sorted(
        (start, end, column)
        for column, hyp in enumerate(hyps)
        for start, end in zip(hyp.starts, hyp.ends, strict=True)
    )
    starts = [start for start, _, _ in tokens]
    ends = [end for _, end, _ in tokens]
    columns = [column for _, _, column in tokens]
    gains = []
    for turns in ref:
        hits = [0] * len(hyps)
        for codes, _, start, end in turns:
            first, last = bisect_right(ends, start), bisect_left(starts, end)
            # Counting a very long range would be quadratic, and would hardly lower the bound.
            is_long = last - first > _MAX_COUNTED_TOKENS
            counts = (
                dict.fromkeys(range(len(hyps)), len(codes))
                if is_long
                else Counter(columns[first:last])
            )
            for column, count in counts.items():
                hits[column] += min(count, len(codes))
        gains.append(
            [2 * min(count, len(hyp.codes)) for count, hyp in zip(hits, hyps, strict=True)]
        )
    return gains


def _compute_timed_gain(ref: _TimedReference, hyp: _TimedHypothesis) -> int:
    """Return the gain, as the length of a longest common subsequence.

    Write each token as a common separator followed by its code. A hit then shares two symbols
    and a substitution one, and the collar only forbids some matches. That suits Allison and
    Dix's bit-string algorithm: a set bit of `steps` is a hypothesis symbol at which the length
    grows. Only the bits from `base` up are updated, which keeps the integers short.
    """
    window_starts = map(bisect_right, repeat(hyp.ends), ref.starts)
    window_ends = map(bisect_left, repeat(hyp.starts), ref.ends)
    steps = lower_steps = base = 0
    # `window_mask` has the separator bits of the tokens from `left` to `right`.
    window_mask = left = right = indexed_end = 0
    code_masks: dict[str, int] = {}
    indexes = hyp.indexes
    for code, start, end in zip(ref.codes, window_starts, window_ends, strict=True):
        if start >= end:
            continue
        if start < left or end < right or end > indexed_end:
            indexed_end = end + max(LOOKAHEAD, end - start)
            steps = steps << 2 * base | lower_steps
            base = min(indexes[start:indexed_end])
            steps, lower_steps = steps >> 2 * base, steps & (1 << 2 * base) - 1
            window_mask, left, right, code_masks = 0, start, start, {}
            for hyp_code, index in zip(
                hyp.codes[start:indexed_end], indexes[start:indexed_end], strict=True
            ):
                code_masks[hyp_code] = code_masks.get(hyp_code, 0) | 1 << 2 * (index - base)
        while right < end:
            window_mask ^= 1 << 2 * (indexes[right] - base)
            right += 1
        while left < start:
            window_mask ^= 1 << 2 * (indexes[left] - base)
            left += 1
        for matches in (window_mask, (window_mask & code_masks.get(code, 0)) << 1):
            candidates = steps | matches
            steps = candidates & (2 * steps - candidates)
    return steps.bit_count() + lower_steps.bit_count()

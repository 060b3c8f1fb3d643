"""Divides the alignment of each stream among the reference's turns."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from normlang.align.edit_distance import Op, compute_ops, split_sides
from normlang.meetings.streams import Grouping, Stream, join_codes
from normlang.meetings.transcript import SessionTranscript
from normlang.meetings.turn_assignment import are_times_selective
from normlang.timeline import IntervalIndex


class Fragment(NamedTuple):
    """The words `start` to `end` of the hypothesis turn `turn`."""

    turn: int
    start: int
    end: int


@dataclass
class TurnAlignment:
    """The hypothesis words that count towards one reference turn."""

    aligned: list[Fragment] = field(default_factory=list)
    ops: list[Op] = field(default_factory=list)
    """From the words of the reference turn to those of `aligned`."""
    inserted: list[Fragment] = field(default_factory=list)
    """Words that align with no turn. They count as insertions in the nearest one."""

    @property
    def error_count(self) -> int:
        return len(self.ops) + sum(end - start for _, start, end in self.inserted)

    def align_words(self, ref_codes: str, hyp_codes: Sequence[str]) -> None:
        """Set `ops`, from the codes of the reference turn and of all hypothesis turns."""
        codes = "".join([hyp_codes[turn][start:end] for turn, start, end in self.aligned])
        self.ops = compute_ops(ref_codes, codes)

    def count_hits(self) -> list[tuple[int, int]]:
        """Return, for each of `aligned`, the number of its hits and of its substitutions."""
        _, side = split_sides(self.ops)
        counts, position = [], 0
        for _, start, end in self.aligned:
            limit = position + end - start
            errors = side.count_errors(position, limit)
            insertions = bisect_right(side.unpaired, limit - 1) - bisect_right(
                side.unpaired, position - 1
            )
            counts.append((end - start - errors, errors - insertions))
            position = limit
        return counts


def align_turns(
    grouping: Grouping,
    ref: SessionTranscript,
    hyp: SessionTranscript,
    ref_codes: Sequence[str],
    hyp_codes: Sequence[str],
) -> list[TurnAlignment]:
    """Return the alignment of each reference turn. Their errors add up to those of `grouping`."""
    alignments = [TurnAlignment() for _ in ref.turns]
    ref_index = IntervalIndex(ref.times) if are_times_selective(ref, hyp, 0) else None
    for stream in grouping:
        for turn, fragment, is_aligned in _divide_stream(stream, ref_codes, hyp_codes):
            if turn is not None and is_aligned:
                alignments[turn].aligned.append(fragment)
                continue
            if ref_index:
                turn = ref_index.find_nearest(*hyp.times[fragment.turn])
            elif turn is None:
                turn = fragment.turn * len(ref.turns) // len(hyp.turns)
            alignments[turn].inserted.append(fragment)
    for alignment, codes in zip(alignments, ref_codes, strict=True):
        alignment.align_words(codes, hyp_codes)
    return alignments


def _divide_stream(
    stream: Stream, ref_codes: Sequence[str], hyp_codes: Sequence[str]
) -> Iterator[tuple[int | None, Fragment, bool]]:
    """Yield each fragment with a reference turn, and whether it is aligned with that turn.

    An unaligned fragment has the preceding reference turn, or None if the stream has none.
    """
    ref_turns, hyp_turns = stream
    hyp_starts = list(accumulate((len(hyp_codes[turn]) for turn in hyp_turns), initial=0))
    turn_starts = set(hyp_starts)

    def split_range(start: int, end: int) -> Iterator[Fragment]:
        while start < end:
            index = bisect_right(hyp_starts, start) - 1
            offset, limit = hyp_starts[index], min(end, hyp_starts[index + 1])
            yield Fragment(hyp_turns[index], start - offset, limit - offset)
            start = limit

    ops = compute_ops(join_codes(ref_codes, ref_turns), join_codes(hyp_codes, hyp_turns))
    ref_side, _ = split_sides(ops)
    position = 0
    boundaries = accumulate((len(ref_codes[turn]) for turn in ref_turns), initial=0)
    for index, boundary in enumerate(boundaries):
        # Words inserted between two turns stay with the words of their own hypothesis turn.
        gap_start = max(position, ref_side.map_position(boundary, False))
        gap_end = ref_side.map_position(boundary, True)
        if position < gap_start < gap_end and gap_start not in turn_starts:
            turn_end = hyp_starts[bisect_right(hyp_starts, gap_start)]
            if turn_end <= gap_end:
                gap_start = turn_end
        previous_turn = ref_turns[max(0, index - 1)] if ref_turns else None
        for fragment in split_range(position, gap_start):
            yield previous_turn, fragment, True
        position = gap_start
        if index < len(ref_turns) and not ref_codes[ref_turns[index]]:
            continue  # An empty turn follows, so the gap is divided at its end.
        if gap_start < gap_end and gap_end not in turn_starts:
            gap_end = max(gap_start, hyp_starts[bisect_right(hyp_starts, gap_end) - 1])
        for fragment in split_range(gap_start, gap_end):
            yield previous_turn, fragment, False
        position = max(position, gap_end)

"""Assigns each hypothesis turn to the reference speaker whose words it matches best."""

from bisect import bisect_left, insort
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import LCSseq

from normlang.meetings.transcript import SessionTranscript
from normlang.metrics.speakers import Speaker
from normlang.timeline import IntervalIndex, compute_overlap_ratio

MAX_PASSES = 3
MAX_CONCURRENT_TURNS = 200
"""With more turns than this near an average turn, times do not locate speech."""


def are_times_selective(ref: SessionTranscript, hyp: SessionTranscript, collar: float) -> bool:
    """Return True if the turns within `collar` of a hypothesis turn are few enough to compare."""
    if not (ref.is_timed and hyp.is_timed):
        return False
    index = IntervalIndex(ref.times)
    # This counts the intervals that start before the end, less those that end before the start.
    ends = sorted(end for _, end in ref.times)
    pair_count = sum(
        index.get_candidates(start, end + collar).stop - bisect_left(ends, start - collar)
        for start, end in hyp.times
    )
    return pair_count <= MAX_CONCURRENT_TURNS * (len(ref.times) + len(hyp.times))


def _clip_symbols(side: SessionTranscript, indexes: Sequence[int], start: float, end: float) -> str:
    """Return the symbols of the turns `indexes` between two times, assuming an even pace."""
    parts = []
    for index in indexes:
        symbols, (turn_start, turn_end) = side.encoded[index].symbols, side.times[index]
        if turn_start < start or end < turn_end:
            pace = len(symbols) / (turn_end - turn_start or 1)
            first, last = int((start - turn_start) * pace), int((end - turn_start) * pace) + 1
            symbols = symbols[max(0, first) : max(0, last)]
        parts.append(symbols)
    return "".join(parts)


def _list_candidates(
    ref: SessionTranscript,
    hyp: SessionTranscript,
    collar: float,
    mapping: Mapping[Speaker, Speaker],
) -> list[list[Speaker]]:
    """Return the reference speakers within `collar` of each hypothesis turn, the closest first."""
    ref_index = IntervalIndex(ref.times)
    candidates = []
    for turn, (start, end) in zip(hyp.turns, hyp.times, strict=True):
        nearby = ref_index.find_overlapping(start - collar, end + collar)
        mapped_speaker = mapping.get(turn.speaker)
        ranked = sorted(
            (
                -round(compute_overlap_ratio(ref.times[index], (start, end)), 2),
                ref.turns[index].speaker != mapped_speaker,
                index,
            )
            for index in nearby or [ref_index.find_nearest(start, end)]
        )
        candidates.append(list(dict.fromkeys(ref.turns[index].speaker for *_, index in ranked)))
    return candidates


def assign_turns(
    ref: SessionTranscript,
    hyp: SessionTranscript,
    collar: float,
    mapping: Mapping[Speaker, Speaker],
) -> list[Speaker]:
    """Return a reference speaker for each hypothesis turn, among those who speak within `collar`.

    A turn moves to the speaker with whom it most lengthens the longest common subsequence.
    `mapping`, from hypothesis speakers to reference speakers, breaks ties.
    """
    ref_index, hyp_index = IntervalIndex(ref.times), IntervalIndex(hyp.times)
    candidates = _list_candidates(ref, hyp, collar, mapping)
    assigned = [speakers[0] for speakers in candidates]
    pending = [turn for turn, speakers in enumerate(candidates) if len(speakers) > 1]
    for _ in range(MAX_PASSES):
        affected: set[int] = set()
        for turn in pending:
            start, end = hyp.times[turn][0] - 2 * collar, hyp.times[turn][1] + 2 * collar
            ref_nearby = ref_index.find_overlapping(start, end)
            hyp_nearby = [i for i in hyp_index.find_overlapping(start, end) if i != turn]
            gains = {}
            for speaker in dict.fromkeys((assigned[turn], *candidates[turn])):
                ref_turns = [i for i in ref_nearby if ref.turns[i].speaker == speaker]
                hyp_turns = [i for i in hyp_nearby if assigned[i] == speaker]
                ref_symbols = _clip_symbols(ref, ref_turns, start, end)
                before = LCSseq.similarity(ref_symbols, _clip_symbols(hyp, hyp_turns, start, end))
                insort(hyp_turns, turn)
                after = LCSseq.similarity(ref_symbols, _clip_symbols(hyp, hyp_turns, start, end))
                gains[speaker] = after - before
                if gains[speaker] >= len(hyp.encoded[turn].symbols):
                    break
            if (best := max(gains, key=gains.__getitem__)) != assigned[turn]:
                assigned[turn] = best
                affected.update(i for i in hyp_nearby if len(candidates[i]) > 1)
        pending = sorted(affected)
    return assigned

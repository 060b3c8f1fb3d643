"""Finds words that align only because a stream ignores the other speakers and the time.

If a speaker answers "Không", and says "Được tăng giá" after the next question, their stream
equals that of the single later turn "Không được tăng giá". Such words count as a deletion in
one turn and an insertion in the other.
"""

from collections.abc import Sequence

from normlang.meetings.transcript import SessionTranscript
from normlang.meetings.turn_alignment import Fragment, TurnAlignment
from normlang.timeline import IntervalIndex, compute_gap

# If more hits than this lie beyond the collar, the cause is a drifting clock.
_MAX_DISTANT_FRACTION, _MAX_DISTANT_COUNT = 0.02, 4
_MIN_DISTANT_SECONDS = 5.0
_TOLERANCE_SECONDS = 0.05
_MAX_PAUSE_SECONDS = 0.5

type _Hits = Sequence[dict[Fragment, int]]
"""For each reference turn, the number of hits in each fragment that has any."""
type _Move = tuple[int, Fragment, int]
"""A reference turn, one of its fragments, and the turn in which the hypothesis has it."""


def unalign_moved_words(
    alignments: Sequence[TurnAlignment],
    ref: SessionTranscript,
    hyp: SessionTranscript,
    collar: float | None,
) -> set[int]:
    """Make each moved fragment an insertion, and return the reference turns that lost one.

    If `collar` is None, the times are unusable, and only the order of the turns is compared.
    """
    hits = [
        {
            fragment: hit_count
            for fragment, (hit_count, _) in zip(
                alignment.aligned, alignment.count_hits(), strict=True
            )
            if hit_count
        }
        for alignment in alignments
    ]
    moved = (
        _find_moves_by_order(hits, ref)
        if collar is None
        else _find_moves_by_time(hits, ref, hyp, collar)
    )
    for turn, fragment, target in moved:
        alignments[turn].aligned.remove(fragment)
        alignments[target].inserted.append(fragment)
    return {turn for turn, _, _ in moved}


def _find_moves_by_order(hits: _Hits, ref: SessionTranscript) -> list[_Move]:
    """Return the fragments that joined their speaker's other turn, past a longer turn.

    If the passed turn is the shorter one, it is an interjection, whose position is arbitrary.
    """
    matches: dict[int, list[tuple[int, Fragment]]] = {}
    for turn, fragments in enumerate(hits):
        for fragment in fragments:
            matches.setdefault(fragment.turn, []).append((turn, fragment))
    moved: list[_Move] = []
    for pair in matches.values():
        if len(pair) != 2:
            continue
        (turn, fragment), (target, _) = sorted(pair, key=lambda match: hits[match[0]][match[1]])
        speaker = ref.turns[turn].speaker
        if abs(turn - target) != 2 or ref.turns[target].speaker != speaker:
            continue
        passed = (turn + target) // 2
        if (
            ref.turns[passed].speaker != speaker
            and sum(hits[passed].values()) > hits[turn][fragment]
            and all(
                len(matches[other.turn]) == 1 and (other.turn < fragment.turn) == (turn < target)
                for other in hits[passed]
            )
        ):
            moved.append((turn, fragment, target))
    return moved


def _find_moves_by_time(
    hits: _Hits, ref: SessionTranscript, hyp: SessionTranscript, collar: float
) -> list[_Move]:
    ref_index = IntervalIndex(ref.times)
    moved: list[_Move] = []
    distant: list[_Move] = []
    for turn, fragments in enumerate(hits):
        for fragment in fragments:
            times = hyp.times[fragment.turn]
            gap = compute_gap(ref.times[turn], times)
            if gap <= 0:
                continue
            # The turn during which the words were written. Its own words must be on time.
            target = ref_index.find_nearest(*times)
            if compute_gap(ref.times[target], times) > _TOLERANCE_SECONDS or not any(
                compute_gap(ref.times[target], hyp.times[other.turn]) < 0 for other in hits[target]
            ):
                continue
            # A whole turn that merely has a wrong time is not joined to the words of another.
            is_joined = ref.turns[target].speaker == ref.turns[turn].speaker and any(
                other.turn == fragment.turn
                or -_TOLERANCE_SECONDS
                <= compute_gap(times, hyp.times[other.turn])
                <= _MAX_PAUSE_SECONDS
                for other in hits[target]
            )
            if is_joined and _passes_other_speaker(turn, target, fragment, hits, ref, hyp):
                moved.append((turn, fragment, target))
            elif gap > max(collar, _MIN_DISTANT_SECONDS):
                distant.append((turn, fragment, target))
    hit_count = sum(sum(fragments.values()) for fragments in hits)
    distant_count = sum(hits[turn][fragment] for turn, fragment, _ in distant)
    limit = max(_MAX_DISTANT_COUNT, _MAX_DISTANT_FRACTION * hit_count)
    if distant_count <= limit and 2 * distant_count < hit_count:
        moved += distant
    return moved


def _passes_other_speaker(
    turn: int,
    target: int,
    fragment: Fragment,
    hits: _Hits,
    ref: SessionTranscript,
    hyp: SessionTranscript,
) -> bool:
    """Return True if `fragment` and a turn between `turn` and `target` have swapped their order.

    Only orders are compared, so the result does not depend on the hypothesis's clock.
    """
    is_late = turn < target
    for other in range(min(turn, target) + 1, max(turn, target)):
        if ref.turns[other].speaker == ref.turns[turn].speaker or not hits[other]:
            continue
        if compute_gap(ref.times[turn], ref.times[other]) < -_TOLERANCE_SECONDS:
            continue
        if all(
            (other_fragment.turn < fragment.turn) == is_late
            and compute_gap(hyp.times[other_fragment.turn], hyp.times[fragment.turn])
            >= -_TOLERANCE_SECONDS
            for other_fragment in hits[other]
        ):
            return True
    return False

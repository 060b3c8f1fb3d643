"""Scores all the recordings of a corpus."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from normlang.align.alignment import Alignment
from normlang.errors import InputError
from normlang.meetings.clock import ClockOffset, estimate_clock_offset
from normlang.meetings.session import SessionInput, SessionScore, score_sessions
from normlang.meetings.transcript import has_times
from normlang.metrics.der import der
from normlang.metrics.row_statistics import RowStatistics, concatenate_statistics
from normlang.metrics.speakers import Attribution
from normlang.model import (
    Recordings,
    Region,
    Segment,
    Transcript,
    group_by_session,
    group_rows_by_session,
)
from normlang.parallel import Workers
from normlang.settings import Settings
from normlang.timeline import mask_regions

_CHARACTERS_PER_TASK = 100_000

type Sessions = Mapping[str | None, Sequence[Segment]]


class RecordingScores(NamedTuple):
    """One system's scores. Each sequence has one item for each segment of the reference."""

    statistics: RowStatistics
    reference: Sequence[Segment]
    """The reference without the words in its ignored regions."""
    hypothesis: list[Segment]
    alignments: list[Alignment]
    attribution: Attribution | None
    """None unless both sides have speakers."""
    clock_offsets: dict[str | None, float]


def score_recordings(
    ref: Transcript, systems: Sequence[Recordings], settings: Settings, workers: Workers
) -> list[RecordingScores]:
    ref_sessions = group_by_session(ref.segments)
    ignored: dict[str | None, list[Region]] = {}
    for region in ref.ignored:
        ignored.setdefault(region.session, []).append(region)
    offsets = [
        {key: _estimate_offset(turns, system.sessions[key]) for key, turns in ref_sessions.items()}
        for system in systems
    ]
    inputs: list[SessionInput] = []
    for key, turns in ref_sessions.items():
        regions = ignored.get(key, [])
        hyps = [
            (_mask_hypothesis(system, key, regions, by_session[key]), by_session[key].seconds)
            for system, by_session in zip(systems, offsets, strict=True)
        ]
        inputs.append((mask_regions(turns, regions) if regions else turns, hyps))
    tasks = _split_tasks(inputs)
    task_results = workers.map(partial(score_sessions, settings), tasks.__getitem__, len(tasks))
    session_scores = [scores for task_result in task_results for scores in task_result]
    session_rows = group_rows_by_session(ref.segments)
    reference = ref.segments
    if ignored:
        reference = _reorder_items(
            (turns for turns, _ in inputs), list(chain(*session_rows.values()))
        )
    results = []
    for index, system in enumerate(systems):
        scores = dict(zip(ref_sessions, (scores[index] for scores in session_scores), strict=True))
        rows = [session_rows[key][row] for key, score in scores.items() for row in score.rows]
        statistics = concatenate_statistics([score.statistics for score in scores.values()])
        results.append(
            RecordingScores(
                statistics.reorder(rows),
                reference,
                _reorder_items((score.hypothesis for score in scores.values()), rows),
                _reorder_items((score.alignments for score in scores.values()), rows),
                _build_attribution(ref_sessions, system.sessions, scores, ref.ignored, settings),
                {
                    key: value.seconds
                    for key, value in offsets[index].items()
                    if value.is_significant
                },
            )
        )
    return results


def _estimate_offset(ref: Sequence[Segment], hyp: Sequence[Segment]) -> ClockOffset:
    return estimate_clock_offset(ref, hyp) if has_times(ref) and has_times(hyp) else ClockOffset()


def _mask_hypothesis(
    system: Recordings, key: str | None, regions: Sequence[Region], offset: ClockOffset
) -> Sequence[Segment]:
    turns = system.sessions[key]
    if not regions:
        return turns
    if any(turn.text and (turn.start is None or turn.end is None) for turn in turns):
        raise InputError(
            f"the reference ignores regions of {key!r}, and {system.name} has no start and end "
            "times to locate them; pass a hypothesis with times, or delete those regions from "
            "the reference"
        )
    delay = offset.seconds if offset.is_significant else 0.0
    shifted = [
        region._replace(start=region.start + delay, end=region.end + delay) for region in regions
    ]
    return mask_regions(turns, shifted)


def _split_tasks(inputs: Iterable[SessionInput]) -> list[list[SessionInput]]:
    """The first task is empty, since the parent process runs it before it forks."""
    tasks: list[list[SessionInput]] = [[]]
    size = _CHARACTERS_PER_TASK
    for turns, hyps in inputs:
        if size >= _CHARACTERS_PER_TASK:
            tasks.append([])
            size = 0
        tasks[-1].append((turns, hyps))
        size += sum(len(turn.text) + 20 for turn in turns) * len(hyps)
    return tasks


def _reorder_items[Item](parts: Iterable[Sequence[Item]], rows: Sequence[int]) -> list[Item]:
    items = dict(zip(rows, (item for part in parts for item in part), strict=True))
    return [items[row] for row in range(len(rows))]


def _build_attribution(
    ref: Sessions,
    hyp: Sessions,
    scores: Mapping[str | None, SessionScore],
    ignored: Sequence[Region],
    settings: Settings,
) -> Attribution | None:
    for side in (ref, hyp):
        if all(turn.speaker is None for turns in side.values() for turn in turns):
            return None
    is_timed = all(has_times(turns) for side in (ref, hyp) for turns in side.values())
    tcp_errors = diarization = None
    if is_timed and "tcpwer" in settings.metrics:
        tcp_errors = sum(score.tcp_errors or 0 for score in scores.values())
    if is_timed and "der" in settings.metrics:
        diarization = der(ref, hyp, collar=settings.der_collar, ignored=ignored).total
    return Attribution(
        {key: score.mapping for key, score in scores.items()},
        [turn for score in scores.values() for turn in score.misattributed],
        tcp_errors,
        diarization,
    )

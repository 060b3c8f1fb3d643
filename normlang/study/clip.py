"""Checks whether a reference has enough of the content that distinguishes systems."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from normlang.entities.model import NAME, NEGATION
from normlang.errors import InputError
from normlang.evaluation import score
from normlang.model import Segment, Transcript, group_by_session
from normlang.settings import Settings

TARGETS = {
    "seconds": 720,
    "speakers": 4,
    "overlap_seconds": 90,
    "terms": 25,
    "figures": 15,
    "negations": 3,
}
_MIN_DURATION_FRACTION = 0.9


class Requirement(NamedTuple):
    key: str
    """A key of `TARGETS`."""
    value: float | None
    """None if the reference lacks the times, speakers or term list to measure it."""

    @property
    def target(self) -> int:
        return TARGETS[self.key]

    @property
    def is_met(self) -> bool | None:
        fraction = _MIN_DURATION_FRACTION if self.key == "seconds" else 1
        return None if self.value is None else self.value >= fraction * self.target


@dataclass(frozen=True)
class ClipCheck:
    requirements: tuple[Requirement, ...]
    recording_count: int
    term_occurrence_count: int
    unused_terms: Sequence[str]
    notes: tuple[str, ...]
    signature: str


def check_clip(reference: Transcript, settings: Settings) -> ClipCheck:
    check_has_words(reference)
    [result] = score(reference, [replace(reference, name="the reference")], settings)
    recordings = group_by_session(reference.segments).values()
    seconds = measure_duration(reference)
    speaker_count = max(len({turn.speaker for turn in turns} - {None}) for turns in recordings)
    overlap_seconds = None
    if seconds is not None and speaker_count:
        overlap_seconds = sum(measure_overlap(turns) for turns in recordings)
    values = {
        "seconds": seconds,
        "speakers": speaker_count or None,
        "overlap_seconds": overlap_seconds,
        "terms": None if settings.terms is None else len(result.row_statistics.used_names),
        "figures": result.figures.total,
        "negations": result.row_statistics.entity_counts[NEGATION],
    }
    return ClipCheck(
        tuple(Requirement(key, value and round(value, 3)) for key, value in values.items()),
        len(recordings),
        result.row_statistics.entity_counts[NAME],
        result.unused_terms,
        tuple(dict.fromkeys(result.notes)),
        result.signature,
    )


def check_has_words(reference: Transcript) -> None:
    if not any(text.strip() for text in reference.texts):
        raise InputError("the reference has no words; name the correct transcript", reference.path)


def has_times(transcript: Transcript) -> bool:
    return all(turn.start is not None and turn.end is not None for turn in transcript.segments)


def measure_duration(transcript: Transcript) -> float | None:
    """Return the seconds from first to last word, summed over recordings. None without times."""
    if not has_times(transcript):
        return None
    return sum(
        max(turn.end or 0 for turn in turns) - min(turn.start or 0 for turn in turns)
        for turns in group_by_session(transcript.segments).values()
    )


def measure_overlap(turns: Sequence[Segment]) -> float:
    """Return the seconds in which two or more different speakers are active."""
    events = [(turn.start or 0, 1, turn.speaker) for turn in turns]
    events += [(turn.end or 0, -1, turn.speaker) for turn in turns]
    active_turn_counts = Counter[str | None]()
    overlap_seconds = previous_time = 0.0
    for time, step, speaker in sorted(events, key=lambda event: event[0]):
        if sum(count > 0 for count in active_turn_counts.values()) > 1:
            overlap_seconds += time - previous_time
        active_turn_counts[speaker] += step
        previous_time = time
    return overlap_seconds

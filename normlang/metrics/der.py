"""Diarization error rate, as in section 6.1 of NIST's RT-09 evaluation plan and in md-eval."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from normlang.errors import InputError, check_collar
from normlang.metrics.assignment import find_best_pairs
from normlang.metrics.counts import Additive, compute_ratio
from normlang.model import Interval, Region, Segment, merge_intervals
from normlang.readers.names import strip_audio_path
from normlang.readers.regions import get_channel
from normlang.readers.values import is_silence_tag

type _Speaker = str | None
type _SpeakerIntervals = Mapping[_Speaker, list[Interval]]

# The state at an instant is a bit set: these flags, then one bit for each speaker.
_EVALUATED, _IGNORED, _UNSCORED = 1, 2, 4
_FLAG_COUNT = 3


@dataclass(frozen=True)
class Diarization(Additive):
    """Seconds of speaker time: one second in which two people speak counts as two."""

    miss: float = 0.0
    false_alarm: float = 0.0
    confusion: float = 0.0
    length: float = 0.0

    @property
    def errors(self) -> float:
        return self.miss + self.false_alarm + self.confusion

    @property
    def rate(self) -> float | None:
        return compute_ratio(self.errors, self.length)

    @property
    def shares(self) -> tuple[float | None, ...]:
        """Miss, false alarm and confusion, each divided by `length`."""
        components = self.miss, self.false_alarm, self.confusion
        return tuple(compute_ratio(seconds, self.length) for seconds in components)

    def to_dict(self) -> dict[str, float | None]:
        return {**asdict(self), "errors": self.errors, "rate": self.rate}


class SessionDer(NamedTuple):
    counts: Diarization
    mapping: Mapping[_Speaker, _Speaker]
    """The hypothesis speaker of each reference speaker who overlaps one. In a session that is
    scored by channel, a key is `channel-speaker`."""


class DerResult(NamedTuple):
    total: Diarization
    sessions: Mapping[str | None, SessionDer]
    missing: tuple[str | None, ...] = ()
    """Sessions without hypothesis segments. All their speech is missed."""
    without_uem: tuple[str | None, ...] = ()
    """Sessions with a channel that the UEM lacks. As in md-eval, such a channel is scored from
    the reference's first speech to its last."""
    with_unscored_channels: tuple[str | None, ...] = ()
    """Sessions in which the hypothesis has a channel that the reference lacks."""


class _Settings(NamedTuple):
    collar: float
    skip_overlap: bool
    has_uem: bool


class _Track(NamedTuple):
    """What is scored with one speaker mapping: a session, or one of its channels."""

    channel: str | None
    ref: Sequence[Segment]
    hyp: Sequence[Segment]
    uem: Sequence[Region]
    ignored: Sequence[Region]


def der(
    ref: Mapping[str | None, Sequence[Segment]],
    hyp: Mapping[str | None, Sequence[Segment]],
    *,
    collar: float = 0.0,
    uem: Sequence[Region] | None = None,
    ignored: Sequence[Region] = (),
    skip_overlap: bool = False,
    strict_channels: bool = False,
) -> DerResult:
    """Return the DER of each session of `ref`.

    Nothing is scored within `collar` seconds of either end of a reference segment. Without a
    `uem`, all speech on either side is scored. Channels are scored separately if both sides have
    several or, with `strict_channels`, if either has. Otherwise they are pooled.

    >>> lan = Segment("", speaker="Lan", start=0, end=8)
    >>> minh = Segment("", speaker="Minh", start=8, end=10)
    >>> der({"m": [lan, minh]}, {"m": [Segment("", speaker="1", start=1, end=10)]}).total
    Diarization(miss=1.0, false_alarm=0.0, confusion=2.0, length=10.0)
    """
    check_collar(collar)
    settings = _Settings(collar, skip_overlap, has_uem=uem is not None)
    uem_by_session = _group_regions(uem or (), ref)
    ignored_by_session = _group_regions(ignored, ref)
    sessions = {}
    without_uem, with_unscored_channels = [], []
    for session, segments in ref.items():
        regions = uem_by_session[session], ignored_by_session[session]
        pooled = _Track(None, segments, hyp.get(session, ()), *regions)
        tracks = _split_channels(pooled, strict_channels)
        sessions[session] = _score_tracks(tracks, settings)
        if settings.has_uem and not all(track.uem for track in tracks):
            without_uem.append(session)
        if sum(len(track.hyp) for track in tracks) < len(pooled.hyp):
            with_unscored_channels.append(session)
    return DerResult(
        sum((score.counts for score in sessions.values()), Diarization()),
        sessions,
        tuple(session for session in ref if not hyp.get(session)),
        tuple(without_uem),
        tuple(with_unscored_channels),
    )


def _group_regions(
    regions: Sequence[Region], sessions: Collection[str | None]
) -> Mapping[str | None, list[Region]]:
    """Return the regions of each session. A region may name the session's audio file."""
    regions_by_session: dict[str | None, list[Region]] = defaultdict(list)
    for region in regions:
        name, start, end = region[:3]
        if not start <= end:
            raise InputError(f"a region of {name!r} runs from {start} to {end}; correct its times")
        if name not in sessions:
            # md-eval strips the directory and the first suffix.
            candidates = (
                strip_audio_path(name),
                re.sub(r"\.[^.]*", "", name.rpartition("/")[2], count=1),
            )
            name = next((candidate for candidate in candidates if candidate in sessions), name)
        regions_by_session[name].append(region)
    if len(regions_by_session) == 1 and list(sessions) == [None]:
        # A single unnamed recording can only be the one that the regions describe.
        regions_by_session[None] = list(regions)
    return regions_by_session


def _split_channels(pooled: _Track, strict_channels: bool) -> list[_Track]:
    ref_channels, hyp_channels = _list_channels(pooled.ref), _list_channels(pooled.hyp)
    if not pooled.hyp:
        hyp_channels = ref_channels
    has_several = len(ref_channels) > 1, len(hyp_channels) > 1
    is_separable = None not in ref_channels | hyp_channels and ref_channels & hyp_channels
    if not (is_separable and (any(has_several) if strict_channels else all(has_several))):
        # Tools number a single channel 0 or 1, so regions of other channels apply if none match.
        uem = [region for region in pooled.uem if get_channel(region) in (None, *ref_channels)]
        return [pooled._replace(uem=uem or pooled.uem)]
    return [
        _Track(
            channel,
            [segment for segment in pooled.ref if get_channel(segment) == channel],
            [segment for segment in pooled.hyp if get_channel(segment) == channel],
            [region for region in pooled.uem if get_channel(region) in (None, channel)],
            [region for region in pooled.ignored if get_channel(region) in (None, channel)],
        )
        for channel in sorted(filter(None, ref_channels))
    ]


def _list_channels(segments: Sequence[Segment]) -> set[str | None]:
    # The segments of one channel usually share their `fields`, so few need to be examined.
    representatives = {id(segment.fields): segment for segment in segments}
    return set(map(get_channel, representatives.values()))


def _score_tracks(tracks: Iterable[_Track], settings: _Settings) -> SessionDer:
    counts = Diarization()
    mapping: dict[_Speaker, _Speaker] = {}
    for track in tracks:
        score = _score_track(track, settings)
        counts += score.counts
        for ref_speaker, hyp_speaker in score.mapping.items():
            mapping[f"{track.channel}-{ref_speaker}" if track.channel else ref_speaker] = (
                hyp_speaker
            )
    return SessionDer(counts, mapping)


def _score_track(track: _Track, settings: _Settings) -> SessionDer:
    ref, hyp = _group_by_speaker(track.ref), _group_by_speaker(track.hyp)
    evaluated = [(region.start, region.end) for region in track.uem]
    if not evaluated:
        evaluated = _find_extent(ref) if settings.has_uem else [(-math.inf, math.inf)]
    ignored: list[Interval] = []
    unscored = _list_collars(ref, settings.collar)
    for region in track.ignored:
        (unscored if region.counts_for_mapping else ignored).append((region.start, region.end))
    durations = _measure_states([evaluated, ignored, unscored, *ref.values(), *hyp.values()])

    overlap_seconds = [[0.0] * len(hyp) for _ in ref]
    scored_states = []
    for state, seconds in durations.items():
        if state & (_EVALUATED | _IGNORED) != _EVALUATED or not state >> _FLAG_COUNT:
            continue
        speakers = list(_list_set_bits(state >> _FLAG_COUNT))
        ref_indexes = [index for index in speakers if index < len(ref)]
        hyp_indexes = [index - len(ref) for index in speakers[len(ref_indexes) :]]
        # As in md-eval, collars and skipped overlap still count towards the mapping.
        for row in ref_indexes:
            for column in hyp_indexes:
                overlap_seconds[row][column] += seconds
        if not (state & _UNSCORED or (settings.skip_overlap and len(ref_indexes) > 1)):
            scored_states.append((ref_indexes, hyp_indexes, seconds))

    pairs = find_best_pairs(overlap_seconds)
    mapping = {row: column for row, column in pairs if overlap_seconds[row][column]}
    ref_speakers, hyp_speakers = list(ref), list(hyp)
    return SessionDer(
        _count_errors(scored_states, mapping),
        {ref_speakers[row]: hyp_speakers[column] for row, column in mapping.items()},
    )


def _count_errors(
    states: Iterable[tuple[list[int], list[int], float]], mapping: Mapping[int, int]
) -> Diarization:
    """Sum the errors of `states`: the active speakers of each side, and for how many seconds."""
    miss = false_alarm = confusion = length = 0.0
    for ref_indexes, hyp_indexes, seconds in states:
        paired_count = min(len(ref_indexes), len(hyp_indexes))
        correct_count = len(set(hyp_indexes).intersection(map(mapping.get, ref_indexes)))
        miss += seconds * (len(ref_indexes) - paired_count)
        false_alarm += seconds * (len(hyp_indexes) - paired_count)
        confusion += seconds * (paired_count - correct_count)
        length += seconds * len(ref_indexes)
    return Diarization(miss, false_alarm, confusion, length)


def _group_by_speaker(segments: Iterable[Segment]) -> _SpeakerIntervals:
    intervals: dict[_Speaker, list[Interval]] = defaultdict(list)
    for text, _, _, speaker, start, end, _, _, line in segments:
        if start is None or end is None or not -math.inf < start <= end < math.inf:
            location = f" on line {line}" if line else ""
            raise InputError(
                f"a segment{location} runs from {start} to {end}; "
                "DER needs a start time and an end time that is no earlier"
            )
        if not (text and is_silence_tag(text)):
            intervals[speaker].append((start, end))
    # Sorted by name, so that the order of a file's lines cannot decide between equal mappings.
    return dict(sorted(intervals.items(), key=lambda item: item[0] or ""))


def _find_extent(speakers: _SpeakerIntervals) -> list[Interval]:
    times = list(_list_boundaries(speakers))
    return [(min(times), max(times))] if times else []


def _list_collars(speakers: _SpeakerIntervals, collar: float) -> list[Interval]:
    return [(time - collar, time + collar) for time in _list_boundaries(speakers)] if collar else []


def _list_boundaries(speakers: _SpeakerIntervals) -> Iterator[float]:
    for intervals in speakers.values():
        for interval in intervals:
            yield from interval


def _measure_states(interval_lists: Iterable[list[Interval]]) -> dict[int, float]:
    """Return the total duration of each state, whose bit i is set inside `interval_lists[i]`."""
    toggles: dict[float, int] = {}
    for index, intervals in enumerate(interval_lists):
        bit = 1 << index
        for start, end in merge_intervals(intervals):
            toggles[start] = toggles.get(start, 0) ^ bit
            toggles[end] = toggles.get(end, 0) ^ bit
    durations: dict[int, float] = defaultdict(float)
    state, previous_time = 0, 0.0
    for time in sorted(toggles):
        durations[state] += time - previous_time
        state ^= toggles[time]
        previous_time = time
    return durations


def _list_set_bits(number: int) -> Iterator[int]:
    while number:
        lowest_bit = number & -number
        yield lowest_bit.bit_length() - 1
        number ^= lowest_bit

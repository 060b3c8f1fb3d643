"""The transcript model that every reader returns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, overload

type Interval = tuple[float, float]
"""A start and an end, in seconds."""


class Choice(NamedTuple):
    """A span of a text, and its accepted alternatives. An empty option accepts its omission."""

    start: int
    end: int
    options: tuple[str, ...]


class Alternated(str):
    """Text with sclite's alternations. As a string it holds the first option of each."""

    choices: tuple[Choice, ...] = ()


class Word(NamedTuple):
    """The times and the confidence of the token `Segment.text[first:last]`."""

    first: int
    last: int
    start: float | None = None
    end: float | None = None
    confidence: float | None = None


class Segment(NamedTuple):
    """An utterance of a list, which has an id, or a turn of a recording, which has a session."""

    text: str
    id: str | None = None
    session: str | None = None
    speaker: str | None = None
    start: float | None = None
    end: float | None = None
    words: tuple[Word, ...] = ()
    fields: Mapping[str, str] | None = None
    line: int | None = None


class Region(NamedTuple):
    """An interval of a recording, in seconds. Without a `channel` it covers all channels."""

    session: str
    start: float
    end: float
    channel: str | None = None
    counts_for_mapping: bool = False
    """For an ignored region: DER still uses its time to map speakers, as with a collar."""


@dataclass(frozen=True)
class Lines(Sequence[Segment]):
    """Plain lines as segments, made on demand so that a large corpus stays a list of strings."""

    texts: Sequence[str]

    def __len__(self) -> int:
        return len(self.texts)

    @overload
    def __getitem__(self, index: int) -> Segment: ...
    @overload
    def __getitem__(self, index: slice) -> list[Segment]: ...
    def __getitem__(self, index: int | slice) -> Segment | list[Segment]:
        rows = range(len(self.texts))
        if isinstance(index, slice):
            return [self[row] for row in rows[index]]
        return Segment(self.texts[index], line=rows[index] + 1)


@dataclass(frozen=True)
class Transcript:
    """One side of a comparison: the reference, or one system's output."""

    segments: Sequence[Segment]
    name: str = ""
    path: str | None = None
    ignored: tuple[Region, ...] = ()
    """Regions that the reference excludes from scoring."""
    notes: tuple[str, ...] = ()
    """Messages about how the file was read, such as which field was scored."""
    format: str | None = None
    """The name of the format that was read, or `folder`."""

    @property
    def texts(self) -> Sequence[str]:
        return get_texts(self.segments)

    def with_texts(self, texts: Sequence[str]) -> Transcript:
        """Return a copy with new texts. A segment whose text changes loses its word times."""
        if isinstance(self.segments, Lines):
            return replace(self, segments=Lines(texts))
        segments = [
            segment if text is segment.text else segment._replace(text=text, words=())
            for segment, text in zip(self.segments, texts, strict=True)
        ]
        return replace(self, segments=segments)


class Utterances(NamedTuple):
    """A system's output, paired one to one with the reference's segments."""

    name: str
    segments: Sequence[Segment]
    """In the reference's order. One that the system lacks has empty text."""
    missing: tuple[str, ...] = ()


class Recordings(NamedTuple):
    """A system's output, with its own segmentation, paired with the reference by recording."""

    name: str
    sessions: Mapping[str | None, Sequence[Segment]]
    """The turns for each `session` of the reference; none for a recording that the system lacks."""
    missing: tuple[str, ...] = ()


Paired = Utterances | Recordings


def get_texts(segments: Sequence[Segment]) -> Sequence[str]:
    return segments.texts if isinstance(segments, Lines) else [s.text for s in segments]


def get_recording_id(segment: Segment) -> str | None:
    """Return the session, or the id of a segment that has none and is a whole recording."""
    return segment.id if segment.session is None else segment.session


def group_rows_by_session(segments: Sequence[Segment]) -> dict[str | None, list[int]]:
    rows: dict[str | None, list[int]] = {}
    for row, segment in enumerate(segments):
        rows.setdefault(get_recording_id(segment), []).append(row)
    return rows


def group_by_session(segments: Sequence[Segment]) -> dict[str | None, list[Segment]]:
    sessions: dict[str | None, list[Segment]] = {}
    for segment in segments:
        sessions.setdefault(get_recording_id(segment), []).append(segment)
    return sessions


def merge_intervals(intervals: Iterable[Interval]) -> list[Interval]:
    """Return the union of `intervals`, sorted.

    >>> merge_intervals([(4, 5), (0, 2), (1, 3)])
    [(0, 3), (4, 5)]
    """
    merged: list[Interval] = []
    for interval in sorted(intervals):
        if not merged or interval[0] > merged[-1][1]:
            merged.append(interval)
        elif interval[1] > merged[-1][1]:
            merged[-1] = merged[-1][0], interval[1]
    return merged

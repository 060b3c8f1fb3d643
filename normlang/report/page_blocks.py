"""The `Document` blocks that only a page shows: charts and the transcript."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from normlang.report.axis import Axis
from normlang.report.document import Cell, PageBlock, TextPosition
from normlang.report.messages import Text


class Estimate(NamedTuple):
    """A value with its confidence interval, in the unit of a chart's axis."""

    value: float
    interval: tuple[float, float] | None = None


class LeaderboardRow(NamedTuple):
    system: str
    badge: Text
    """The rank, or a word such as `leads`. An empty string shows no badge."""
    is_best: bool
    main_cells: Sequence[Cell]
    estimate: Estimate | None
    other_cells: Sequence[Cell]


@dataclass(frozen=True)
class Leaderboard(PageBlock):
    """A table of ranked systems, with an interval chart between its main and other columns."""

    main_headers: Sequence[Cell]
    chart_title: Text
    other_headers: Sequence[Cell]
    rows: Sequence[LeaderboardRow]


@dataclass(frozen=True)
class IntervalChart(PageBlock):
    """Labelled scores, on an axis that ends at 100."""

    estimates: Sequence[tuple[Text, Estimate]]


class Lane(NamedTuple):
    """One row of a timeline. All times are in seconds."""

    label: Text
    intervals: Sequence[tuple[float, float]]
    marker_times: Sequence[float] = ()


@dataclass(frozen=True)
class Timeline(PageBlock):
    title: Text
    axis: Axis
    speaker_lanes: Sequence[Lane]
    system_lanes: Sequence[Lane]


class TrendPoint(NamedTuple):
    date: datetime.date
    value: float | None
    is_comparable: bool
    is_alarm: bool


@dataclass(frozen=True)
class TrendChart(PageBlock):
    """One value for each run. The runs are evenly spaced, and a line joins the comparable ones."""

    title: Text
    axis: Axis
    points: Sequence[TrendPoint]


class TranscriptSpan(NamedTuple):
    """Consecutive words of a hypothesis. Correct words have no `tags` and no `ref`."""

    hyp: str
    ref: str = ""
    tags: frozenset[str] = frozenset()
    critical_label: Text = ""
    low_confidence: float | None = None


class TranscriptLine(NamedTuple):
    """One hypothesis of a passage, and all systems that produced it."""

    systems: Sequence[str]
    spans: Sequence[TranscriptSpan]
    remarks: Sequence[Text]
    tags: frozenset[str]
    """The keys of the filters that this line matches."""


class Passage(NamedTuple):
    """An utterance, or a part of a long one, across all systems."""

    location: Text
    reference: str
    lines: Sequence[TranscriptLine]
    link_targets: Sequence[TextPosition] = ()


@dataclass(frozen=True)
class TranscriptView(PageBlock):
    passages: Sequence[Passage]
    systems: Sequence[str]
    filters: Mapping[str, Text]
    """The label of each tag. The first filter that matches a passage is selected."""
    legend: Sequence[tuple[Text, TranscriptSpan]]

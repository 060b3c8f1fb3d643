"""Metrics over speakers. The `meetings` package counts them, a recording at a time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from normlang.metrics.counts import ErrorCounts
from normlang.metrics.metric import Metric, Totals, define_error_rate
from normlang.metrics.words import CharacterCounter
from normlang.model import Segment, group_rows_by_session

if TYPE_CHECKING:
    from normlang.metrics.der import Diarization

type Speaker = str | None


class Misattribution(NamedTuple):
    """A hypothesis turn, or a part of one, that has the wrong speaker."""

    session: str | None
    start: float | None
    end: float | None
    said_by: Speaker
    given_to: Speaker
    """A speaker of the reference or, if none maps to this label, the system's own label."""
    text: str


@dataclass(frozen=True)
class Attribution:
    """The findings about speakers. `tcp_errors` and `der` need times on both sides."""

    mapping: Mapping[str | None, Mapping[Speaker, Speaker]]
    """For each recording, the reference speaker of each of the system's labels."""
    misattributed: Sequence[Misattribution]
    tcp_errors: int | None = None
    der: Diarization | None = None

    def __add__(self, other: Attribution) -> Attribution:
        tcp_errors = None
        if self.tcp_errors is not None and other.tcp_errors is not None:
            tcp_errors = self.tcp_errors + other.tcp_errors
        return Attribution(
            {**self.mapping, **other.mapping},
            [*self.misattributed, *other.misattributed],
            tcp_errors,
            self.der and other.der and self.der + other.der,
        )


def count_words_as_one_speaker(
    reference: Sequence[Segment], columns: Mapping[str, Sequence[int]]
) -> list[int]:
    """Return the words of each row that are missed, or misattributed by a list without speakers.

    The list counts as one speaker in each recording: the one with the most aligned words.
    """
    lengths, deletions = columns["length"], columns["deletions"]
    counts = list(lengths)
    for rows in group_rows_by_session(reference).values():
        aligned_counts = Counter[Speaker]()
        for row in rows:
            aligned_counts[reference[row].speaker] += lengths[row] - deletions[row]
        [(main_speaker, _)] = aligned_counts.most_common(1)
        for row in rows:
            if reference[row].speaker == main_speaker:
                counts[row] = deletions[row]
    return counts


def _sum_tcp_errors(totals: Totals) -> ErrorCounts | None:
    if not totals.attribution or totals.attribution.tcp_errors is None:
        return None
    return ErrorCounts(totals.attribution.tcp_errors, totals.sums["length"])


def _get_der(totals: Totals) -> Diarization | None:
    return totals.attribution.der if totals.attribution else None


METRICS = (
    define_error_rate("cpwer", "speakers", "cp_errors", "length", requires="speakers"),
    define_error_rate(
        "cpcer",
        "speakers",
        "cp_character_errors",
        "characters",
        counter=CharacterCounter,
        requires="speakers",
        is_summary=False,
    ),
    Metric("tcpwer", "speakers", _sum_tcp_errors, requires="times"),
    define_error_rate("attribution_gap", "speakers", "gap_errors", "length", requires="speakers"),
    Metric("der", "speakers", _get_der, requires="times"),
)

"""The input of all reports of `normlang eval`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from normlang.metrics.counts import ErrorCounts
from normlang.result import Result
from normlang.review import MIN_SYSTEM_COUNT
from normlang.statistics.ranking import Ranking, rank_results
from normlang.statistics.verdict import Verdict

if TYPE_CHECKING:
    from normlang.review.suspects import SuspectSummary


class DetailOptions(NamedTuple):
    """The detail that a report adds to its summary."""

    show_detail: bool = False
    show_critical: bool = False
    error_count: int = 0
    confusion_count: int = 0
    group_columns: Sequence[str] = ()


@dataclass(frozen=True)
class Evaluation:
    """Systems that were scored on one reference. Every report takes its ranking from here."""

    results: Sequence[Result]
    """In the order of the arguments."""
    step_results: Mapping[str, Sequence[Result]] = field(default_factory=dict)
    """The results after each normalization step."""
    meeteval_rates: Mapping[str, Mapping[str, ErrorCounts]] = field(default_factory=dict)
    """The rates by system name and metric name."""

    @cached_property
    def ranking(self) -> Ranking:
        return rank_results(self.results)

    @cached_property
    def suspects(self) -> SuspectSummary | None:
        """None if there are too few systems for a majority."""
        if len(self.results) < MIN_SYSTEM_COUNT:
            return None
        from normlang.review.suspects import summarize_suspects

        return summarize_suspects(self.results)

    @cached_property
    def verdict(self) -> Verdict:
        order_change = self.suspects.find_order_change() if self.suspects else None
        return replace(self.ranking.verdict, order_change=order_change)

    @cached_property
    def ranked_results(self) -> list[Result]:
        """The results, the best first."""
        return [self.results[index] for index in self.ranking.order]

"""Orders systems by a score, and tests each pair of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Protocol

from normlang.statistics.blocks import Blocks
from normlang.statistics.intervals import (
    BlockScore,
    Difference,
    Ratio,
    compare_rates,
    compare_scores,
    split_rate,
)
from normlang.statistics.verdict import Contestant, Lead, Verdict


class ScoredSystem(Protocol):
    """The part of a `normlang.Result` that a comparison needs."""

    @property
    def name(self) -> str: ...
    @property
    def headline(self) -> str: ...
    @property
    def critical_count(self) -> int: ...
    @property
    def blocks(self) -> Blocks: ...
    def ratio(self, metric: str) -> Ratio: ...


@dataclass(frozen=True)
class Ranking:
    """Systems, identified by their index, with scores of which the lowest is the best."""

    metric: str
    contestants: tuple[Contestant, ...]
    scores: tuple[float, ...]
    differences: Mapping[tuple[int, int], Difference]
    """For each `(i, j)`, in both orders, the score of `i` minus the score of `j`."""
    too_few: bool
    """True if there are too few rows for a test. No pair is separated then."""
    is_measured: bool = True
    """False if the reference has nothing to score."""

    def separated(self, i: int, j: int) -> bool:
        """Return True if the scores of systems `i` and `j` differ significantly."""
        return i != j and self.differences[i, j].is_significant

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The indices of the systems, the best first. Equal scores keep their order."""
        return tuple(sorted(range(len(self.scores)), key=self._count_better_systems))

    @cached_property
    def ranks(self) -> tuple[int, ...]:
        """The rank of each system, which never falls as the score rises.

        The best remaining system shares its rank with all systems up to the last one that it
        does not beat. Only a leader has rank 1 alone.
        """
        ranks = [0] * len(self.scores)
        start_index = 0
        while start_index < len(ranks):
            end_index = self._find_tier_end(start_index)
            for system in self.order[start_index:end_index]:
                ranks[system] = start_index + 1
            start_index = end_index
        return tuple(ranks)

    @cached_property
    def verdict(self) -> Verdict:
        if not (self.scores and self.is_measured):
            return Verdict(self.metric)
        best, *rivals = self.order
        leads = [Lead(self.contestants[rival], self.differences[rival, best]) for rival in rivals]
        return Verdict(self.metric, self.contestants[best], self.scores[best], tuple(leads))

    def _count_better_systems(self, system: int) -> int:
        others = (other for other in range(len(self.scores)) if other != system)
        return sum(self.differences[system, other].value > 0 for other in others)

    def _find_tier_end(self, start_index: int) -> int:
        """Return the index in `order` after the systems that share a rank with `start_index`."""
        remaining = self.order[start_index:]
        better_counts = {system: self._count_better_systems(system) for system in remaining}
        best_systems = [system for system in remaining if better_counts[system] == start_index]
        last_count = max(
            better_counts[system]
            for system in remaining
            if not all(self.separated(best, system) for best in best_systems)
        )
        return start_index + sum(count <= last_count for count in better_counts.values())


def rank_scores(
    metric: str, contestants: Sequence[Contestant], scores: Sequence[BlockScore]
) -> Ranking:
    """Rank `contestants` by their `scores`. The test of a pair depends on that pair alone."""
    differences = {}
    for i, j in combinations(range(len(scores)), 2):
        differences[i, j] = compare_scores(scores[i], scores[j])
        differences[j, i] = differences[i, j].negate()
    too_few = not all(score.has_enough_rows for score in scores) or any(
        difference.interval is None for difference in differences.values()
    )
    values = tuple(score.value for score in scores)
    is_measured = any(any(score.shares) for score in scores)
    return Ranking(metric, tuple(contestants), values, differences, too_few, is_measured)


def rank_results(results: Sequence[ScoredSystem], metric: str | None = None) -> Ranking:
    """Rank systems that were scored on one reference by `metric`, by default their headline."""
    if not results:
        return rank_scores(metric or "wer", (), ())
    metric = metric or results[0].headline
    blocks = results[0].blocks
    contestants = [Contestant(result.name, result.critical_count) for result in results]
    scores = [split_rate(result.ratio(metric), blocks) for result in results]
    return rank_scores(metric, contestants, scores)


def compare_results(first: ScoredSystem, second: ScoredSystem, metric: str) -> Difference:
    """Return the error rate `metric` of `first` minus that of `second`, on one reference."""
    return compare_rates(first.ratio(metric), second.ratio(metric), first.blocks)

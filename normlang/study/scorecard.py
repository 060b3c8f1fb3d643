"""Five scores and a total for each system, and a verdict for each group of comparable systems."""

from collections.abc import Sequence
from dataclasses import dataclass

from normlang.result import Result
from normlang.review.suspects import SuspectSummary
from normlang.statistics.verdict import Verdict
from normlang.study.conditions import Mismatch
from normlang.study.dimensions import DIMENSION_KEYS, Weighting
from normlang.study.systems import SystemRun, SystemScore, score_system
from normlang.study.totals import compare_totals


@dataclass(frozen=True)
class Group:
    """Systems with the same conditions and measured dimensions, which are ranked together."""

    systems: tuple[SystemScore, ...]
    """By descending total."""
    verdict: Verdict
    mismatches: tuple[Mismatch, ...] = ()
    """The conditions that differ from those of the scorecard's first group."""
    unshared_dimensions: tuple[str, ...] = ()
    """The dimensions that are in the totals of only one of this group and the first."""


@dataclass(frozen=True)
class Scorecard:
    systems: tuple[SystemScore, ...]
    """In the order of the input."""
    groups: tuple[Group, ...]
    """The largest first. Usually there is one."""
    weighting: Weighting
    title: str = ""
    is_from_study: bool = False
    """False for bare results, for which no conditions can be recorded."""
    is_duration_estimated: bool = False
    """True if the real-time factors use the duration of the reference, not that of the audio."""
    suspects: SuspectSummary | None = None

    @property
    def verdict(self) -> Verdict:
        """The verdict of the first group."""
        return self.groups[0].verdict

    @property
    def results(self) -> list[Result]:
        return [system.result for system in self.systems]

    @property
    def signature(self) -> str:
        return self.systems[0].result.signature


def score_results(results: Sequence[Result]) -> Scorecard:
    """Return the scorecard, with the default weights, of systems scored on one reference."""
    return build_scorecard([SystemRun(result) for result in results], Weighting())


def build_scorecard(runs: Sequence[SystemRun], weighting: Weighting, title: str = "") -> Scorecard:
    """Score each run on its own, and rank those that are comparable."""
    systems = tuple(score_system(run, weighting) for run in runs)
    partition = _partition_systems(systems)
    groups = tuple(
        Group(*compare_totals(members), *_find_differences(members[0], partition[0][0]))
        for members in partition
    )
    return Scorecard(systems, groups, weighting, title)


def _partition_systems(systems: Sequence[SystemScore]) -> list[list[SystemScore]]:
    """Return the sets of comparable systems, the largest first."""
    partition: list[list[SystemScore]] = []
    for system in systems:
        for members in partition:
            if not any(_find_differences(system, members[0])):
                members.append(system)
                break
        else:
            partition.append([system])
    return sorted(partition, key=len, reverse=True)


def _find_differences(
    system: SystemScore, other: SystemScore
) -> tuple[tuple[Mismatch, ...], tuple[str, ...]]:
    """Return the conditions that differ, and the dimensions that only one total includes."""
    unshared_keys = system.weight_fractions.keys() ^ other.weight_fractions.keys()
    return (
        tuple(system.conditions.find_mismatches(other.conditions)),
        tuple(key for key in DIMENSION_KEYS if key in unshared_keys),
    )

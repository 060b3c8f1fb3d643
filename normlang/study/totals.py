"""The verdict on the totals of systems that have the same dimensions and weights."""

from collections.abc import Sequence
from dataclasses import replace

from normlang.statistics.blocks import Blocks
from normlang.statistics.intervals import BlockScore, has_enough_rows, split_rate
from normlang.statistics.ranking import rank_scores
from normlang.statistics.verdict import TOTAL_METRIC, Contestant, Verdict
from normlang.study.dimensions import METRIC_BY_DIMENSION
from normlang.study.systems import SystemScore


def compare_totals(systems: Sequence[SystemScore]) -> tuple[tuple[SystemScore, ...], Verdict]:
    """Return `systems` by descending total, and the verdict on them."""
    blocks = systems[0].result.blocks
    minute_count = max(len(system.marks.counts) if system.marks else 0 for system in systems)
    ranking = rank_scores(
        TOTAL_METRIC,
        [Contestant(system.name, system.result.critical_count) for system in systems],
        [_split_lost_points(system, blocks, minute_count) for system in systems],
    )
    ordered_systems = tuple(systems[index] for index in ranking.order)
    best, *rivals = ordered_systems
    if best.total is None:
        return ordered_systems, ranking.verdict
    leads = tuple(
        lead._replace(main_dimension=_find_main_dimension(best, rival))
        for lead, rival in zip(ranking.verdict.leads, rivals, strict=True)
    )
    return ordered_systems, replace(
        ranking.verdict, score=best.total, leads=leads, is_provisional=best.is_provisional
    )


def _split_lost_points(system: SystemScore, blocks: Blocks, minute_count: int) -> BlockScore:
    """Return 100 minus the total, as a sum over `blocks` and the rows of the readability sheet."""
    word_counts = system.result.ratio("wer")[1]
    text_block_count = len(word_counts if blocks is None else blocks)
    contributions = [0.0] * (text_block_count + minute_count)
    shares = contributions.copy()
    for key, weight_fraction in system.weight_fractions.items():
        if key == "readability" and system.marks:
            rate = split_rate((system.marks.counts, system.marks.minutes))
            start_index = text_block_count
        else:
            rate = split_rate(system.result.ratio(METRIC_BY_DIMENSION[key]), blocks)
            start_index = 0
        # Scaling by the score accounts for `worst_marks`, and for the lower bound of 0 points.
        lost_points = 100 - (system.get_dimension(key).score or 0)
        scale = weight_fraction * lost_points / rate.value if rate.value else 0.0
        block_values = zip(rate.contributions, rate.shares, strict=True)
        for index, (contribution, share) in enumerate(block_values, start_index):
            contributions[index] += scale * contribution
            shares[index] += weight_fraction * share
    value = 100 - (system.total or 0)
    return BlockScore(value, contributions, shares, has_enough_rows(word_counts))


def _find_main_dimension(best: SystemScore, rival: SystemScore) -> str:
    """Return the key of the dimension on which `best` gains the most points over `rival`."""
    gains = {
        own.key: own.weight * (own.score - other.score)
        for own, other in zip(best.dimensions, rival.dimensions, strict=True)
        if own.score is not None and other.score is not None
    }
    return max(gains, key=gains.__getitem__)

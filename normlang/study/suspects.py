"""The suspect references of a scorecard, and their effect on the order of the totals."""

from collections.abc import Sequence
from dataclasses import replace

from normlang.evaluation import score
from normlang.model import Segment, Transcript
from normlang.result import Result
from normlang.review import MIN_SYSTEM_COUNT
from normlang.review.suspects import Suspect, summarize_suspects
from normlang.statistics.verdict import find_order_change
from normlang.study.dimensions import METRIC_BY_DIMENSION, Scores, convert_rate_to_score
from normlang.study.scorecard import Scorecard
from normlang.study.systems import SystemScore
from normlang.text.edits import Edit, apply

_TEXT_DIMENSIONS = ("terms", "figures", "wer")


def add_suspects(card: Scorecard) -> Scorecard:
    """Return `card` with its suspects, and with their effect in the verdict of each group."""
    if len(card.systems) < MIN_SYSTEM_COUNT:
        return card
    summary = summarize_suspects(card.results)
    ignored_totals, corrected_totals = {}, {}
    for index, system in enumerate(card.systems):
        own_suspects = [suspect for suspect in summary.suspects if index in suspect.votes.voters]
        ignored_totals[system.name] = _estimate_total(system, own_suspects)
        corrected_totals[system.name] = _estimate_total(system, summary.suspects)
    groups = []
    for group in card.groups:
        names = [system.name for system in group.systems]
        order_change = find_order_change(
            names,
            [-(system.total or 0) for system in group.systems],
            [-ignored_totals[name] for name in names],
            [-corrected_totals[name] for name in names],
        )
        groups.append(replace(group, verdict=replace(group.verdict, order_change=order_change)))
    return replace(card, groups=tuple(groups), suspects=summary)


def _estimate_total(system: SystemScore, suspects: Sequence[Suspect]) -> float:
    """Return the total of `system` if the reference had the words that `suspects` propose.

    Only the rows concerned are scored again, and each dimension keeps its denominator.
    """
    if not suspects:
        return system.total or 0
    result = system.result
    edits: dict[int, list[Edit]] = {}
    for row, wording, _ in sorted(suspects, key=lambda suspect: suspect.wording.span):
        edits.setdefault(row, []).append(Edit(*wording.span, wording.replacement))
    old_refs = {row: result.reference[row].text for row in edits}
    new_refs = {row: apply(text, edits[row]) for row, text in old_refs.items()}
    old_result, new_result = _score_rows(result, old_refs), _score_rows(result, new_refs)
    dimensions = []
    for dimension in system.dimensions:
        if dimension.key in _TEXT_DIMENSIONS and dimension.score is not None:
            metric = METRIC_BY_DIMENSION[dimension.key]
            removed_count = sum(old_result.ratio(metric)[0]) - sum(new_result.ratio(metric)[0])
            rate = (dimension.errors - removed_count) / dimension.length
            dimensions.append(replace(dimension, score=convert_rate_to_score(rate)))
        else:
            dimensions.append(dimension)
    return Scores(dimensions=tuple(dimensions)).total or 0


def _score_rows(result: Result, refs: dict[int, str]) -> Result:
    """Score the hypothesis of each row in `refs` against that text, as a list of utterances."""
    ref = Transcript([Segment(text, str(row)) for row, text in refs.items()])
    hyp = Transcript([Segment(result.hypothesis[row].text, str(row)) for row in refs])
    return score(ref, [hyp], replace(result.settings, corrections=(), check_script=False))[0]

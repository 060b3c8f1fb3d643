"""Metrics over figures, names and negators. The `entities` package counts them."""

from normlang.align.aligner import Aligner
from normlang.metrics.counts import Accuracy
from normlang.metrics.metric import Metric, RowCounter, Totals, define_error_rate
from normlang.settings import Settings


def create_entity_counter(aligner: Aligner, settings: Settings) -> RowCounter:
    from normlang.entities.scorer import EntityScorer

    return EntityScorer(aligner, settings)


def _sum_figures(totals: Totals) -> Accuracy:
    return Accuracy(totals.sums["figures"] - totals.sums["wrong_figures"], totals.sums["figures"])


def _sum_names(totals: Totals) -> Accuracy:
    return Accuracy(totals.sums["names"] - totals.sums["wrong_names"], totals.sums["names"])


def _sum_entities(totals: Totals) -> Accuracy:
    return _sum_figures(totals) + _sum_names(totals)


METRICS = (
    Metric("entities", "entities", _sum_entities, create_entity_counter),
    Metric(
        "figures",
        "entities",
        _sum_figures,
        create_entity_counter,
        ("wrong_figures", "figures"),
        is_summary=False,
    ),
    Metric(
        "names", "entities", _sum_names, create_entity_counter, requires="terms", is_summary=False
    ),
    define_error_rate("terms", "entities", "term_errors", "terms", counter=create_entity_counter),
)

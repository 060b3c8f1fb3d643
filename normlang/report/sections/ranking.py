"""The size of the corpus, and the table of the systems in the order of their ranking."""

from collections.abc import Sequence

from normlang.metrics.metric import Metric
from normlang.report.document import Column, Table
from normlang.report.evaluation import Evaluation
from normlang.report.formatting import format_interval
from normlang.report.messages import Joined, LanguageName, Message, Text
from normlang.report.metric_fields import (
    MetricField,
    get_fields,
    is_critical_measured,
    tabulate_fields,
)
from normlang.result import Result
from normlang.statistics.ranking import Ranking

RANKING_GROUPS = ("words", "entities")
"""The metric groups of the ranking table. Each other group has a table of its own."""


def get_language_name(result: Result) -> LanguageName:
    language = result.settings.normalizer.language
    return LanguageName(language.code, language.name)


def describe_corpus(results: Sequence[Result]) -> Text:
    """Return the language and the size of the reference."""
    first = results[0]
    has_turns = any(result.attribution for result in results)
    row_count = Message(
        "common.turns" if has_turns else "common.utterances", count=len(first.reference)
    )
    is_syllabic = first.settings.normalizer.language.compounder and first.settings.unit != "word"
    word_count = Message("eval.syllables" if is_syllabic else "eval.words", count=first.wer.length)
    size = Joined([row_count, word_count], ", ")
    return Message("eval.corpus", language=get_language_name(first), size=size)


def format_ranks(ranking: Ranking) -> list[str]:
    """Return the ranks, the best first. `=` marks a shared rank. Without a test they are empty."""
    if ranking.too_few or len(ranking.ranks) == 1:
        return [""] * len(ranking.ranks)
    ranks = [ranking.ranks[index] for index in ranking.order]
    return [f"{rank}=" if ranks.count(rank) > 1 else str(rank) for rank in ranks]


def build_ranking_table(evaluation: Evaluation, metrics: Sequence[Metric]) -> Table:
    """Return a row for each system, with `metrics` and the interval of the first metric."""
    results, ranks = evaluation.ranked_results, format_ranks(evaluation.ranking)
    field_rows = []
    for result in results:
        fields = get_fields(result, metrics)
        fields.insert(1, MetricField("interval", format_interval(result.interval(result.headline))))
        if is_critical_measured(result):
            fields.append(MetricField("critical", result.critical_count))
        field_rows.append(fields)
    metric_columns, metric_rows = tabulate_fields(field_rows, "short")
    columns = [Column("#" if any(ranks) else "", False), Column(Message("common.system"), False)]
    rows = [
        [rank, result.name, *cells]
        for rank, result, cells in zip(ranks, results, metric_rows, strict=True)
    ]
    return Table([*columns, *metric_columns], rows)

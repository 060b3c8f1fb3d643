"""The ranking on a page: a row for each system, with a chart of confidence intervals."""

from collections.abc import Sequence

from normlang.metrics.metric import Metric
from normlang.report.document import Block, Cell, Paragraph
from normlang.report.messages import Joined, Message, Text
from normlang.report.metric_fields import (
    MetricField,
    get_label,
    get_main_fields,
    group_metrics,
    is_critical_measured,
    list_measured_metrics,
    tabulate_fields,
)
from normlang.report.page_blocks import Estimate, Leaderboard, LeaderboardRow
from normlang.report.sections.ranking import format_ranks
from normlang.result import Result
from normlang.statistics.intervals import MIN_ROW_COUNT
from normlang.statistics.ranking import Ranking


def build_critical_count_cell(result: Result) -> Cell:
    return Cell(result.critical_count, style="alert" if result.critical_count else "normal")


def build_leaderboard(results: Sequence[Result], ranking: Ranking) -> list[Block]:
    """Return the leaderboard of `results`, which are in the order of `ranking`, and its legend."""
    ranks = format_ranks(ranking)
    headline, *other_metrics = list_measured_metrics(results)
    other_metrics = _select_leaderboard_metrics(other_metrics)
    field_rows = [get_main_fields(result, other_metrics) for result in results]
    columns, cell_rows = tabulate_fields(field_rows, "label", lambda _, field: _build_cell(field))
    rows = []
    for rank, result, cells in zip(ranks, results, cell_rows, strict=True):
        [field] = get_main_fields(result, [headline])
        main_cells = [_build_cell(field)]
        if is_critical_measured(result):
            main_cells.append(build_critical_count_cell(result))
        rows.append(
            LeaderboardRow(
                result.name,
                badge=rank,
                is_best=rank in ("1", "1="),
                main_cells=main_cells,
                estimate=_build_estimate(field, result),
                other_cells=[cell if isinstance(cell, Cell) else Cell(cell) for cell in cells],
            )
        )
    label = get_label(headline.key, "label")
    main_headers = [Cell(label)]
    if is_critical_measured(results[0]):
        main_headers.append(Cell(Message("critical.heading")))
    board = Leaderboard(
        main_headers=main_headers,
        chart_title=Message("page.ranking.chart", metric=label),
        other_headers=[Cell(column.label) for column in columns],
        rows=rows,
    )
    return [board, Paragraph(_describe_leaderboard(rows), "note")]


def _select_leaderboard_metrics(metrics: Sequence[Metric]) -> list[Metric]:
    """Return all entity metrics, which a decision depends on, and the first of each other group."""
    selected_metrics = []
    for group, members in group_metrics(metrics).items():
        selected_metrics += members if group == "entities" else members[:1]
    if any(metric.key == "figures" for metric in selected_metrics):
        # `entities` is only the sum of `figures` and `names`.
        return [metric for metric in selected_metrics if metric.key != "entities"]
    return selected_metrics


def _build_cell(field: MetricField) -> Cell:
    return Cell(field.text, [field.counts])


def _build_estimate(field: MetricField, result: Result) -> Estimate | None:
    if field.rate is None:
        return None
    bounds = result.intervals.get(field.key)
    return Estimate(100 * field.rate, bounds and (100 * bounds[0], 100 * bounds[1]))


def _describe_leaderboard(rows: Sequence[LeaderboardRow]) -> Text:
    sentences = [Message("page.ranking.legend")]
    if any(row.estimate and row.estimate.interval for row in rows):
        sentences.append(Message("page.ranking.interval"))
    else:
        sentences.append(Message("page.ranking.no_interval", count=MIN_ROW_COUNT))
    if any(row.badge for row in rows):
        sentences.append(Message("page.ranking.ranks"))
    return Joined(sentences)

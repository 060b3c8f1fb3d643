"""The totals and dimension scores of a scorecard, as a page's leaderboard."""

from collections.abc import Sequence

from normlang.report.document import Block, Cell, Paragraph, Section
from normlang.report.formatting import format_score
from normlang.report.messages import Joined, Message, Text
from normlang.report.page_blocks import Estimate, IntervalChart, Leaderboard, LeaderboardRow
from normlang.report.sections.leaderboard import build_critical_count_cell
from normlang.report.study_labels import describe_counts, label_dimension
from normlang.result import Result
from normlang.statistics.verdict import Verdict
from normlang.study.scorecard import Group, score_results
from normlang.study.systems import SystemScore


def build_score_section(results: Sequence[Result]) -> Section:
    """Return the scores of `results` with the default weights, without a second verdict."""
    boards = [_build_leaderboard(group.systems, None) for group in score_results(results).groups]
    explanation = Joined([Message("page.scores.legend"), Message("page.scores.explanation")])
    return Section(
        [Paragraph(explanation, "note"), *boards], Message("page.scores.heading"), "scores"
    )


def build_group_standings(group: Group) -> list[Block]:
    """Return the leaderboard of `group` and its legend. A single system gets a chart instead."""
    blocks: list[Block] = [_build_leaderboard(group.systems, group.verdict)]
    legend = Message("page.scores.margin_legend")
    if not group.verdict.leads:
        legend = Message("page.scores.interval_legend")
        estimates = [
            (label_dimension(dimension), Estimate(dimension.score, dimension.interval))
            for dimension in group.systems[0].dimensions
            if dimension.score is not None
        ]
        blocks.append(IntervalChart(estimates))
    return [*blocks, Paragraph(Joined([Message("page.scores.legend"), legend]), "note")]


def _build_leaderboard(systems: Sequence[SystemScore], verdict: Verdict | None) -> Leaderboard:
    """Return a row for each system. Badges and the chart of margins need a `verdict`."""
    margins = {}
    if verdict and verdict.leads:
        margins = {
            lead.rival.name: Estimate(lead.margin.value, lead.margin.interval)
            for lead in verdict.leads
        }
        margins[systems[0].name] = Estimate(0)
    rows = []
    for system in systems:
        badge = _get_badge(system.name, verdict)
        details = [Message("page.scores.provisional")] if system.is_provisional else []
        total = Cell(format_score(system.total), details)
        rows.append(
            LeaderboardRow(
                system.name,
                badge,
                is_best=bool(badge),
                main_cells=[total, build_critical_count_cell(system.result)],
                estimate=margins.get(system.name),
                other_cells=[
                    Cell(format_score(dimension.score), [describe_counts(dimension)])
                    for dimension in system.dimensions
                ],
            )
        )
    return Leaderboard(
        main_headers=[
            Cell(Message("common.total"), [Message("page.scores.maximum")]),
            Cell(Message("critical.heading")),
        ],
        chart_title=Message("page.scores.chart", system=systems[0].name),
        other_headers=[
            Cell(
                label_dimension(dimension), [Message("page.scores.weight", weight=dimension.weight)]
            )
            for dimension in systems[0].dimensions
        ],
        rows=rows,
    )


def _get_badge(system: str, verdict: Verdict | None) -> Text:
    if verdict and system == verdict.leader:
        return Message("page.scores.leads")
    if verdict and verdict.outcome == "tied" and system in verdict.tied:
        return Message("page.scores.tied")
    return ""

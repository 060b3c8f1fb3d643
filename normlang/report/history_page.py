"""The page of `normlang history --html`."""

from collections.abc import Sequence

from normlang.report import study_history
from normlang.report.axis import fit_axis
from normlang.report.document import Block, BulletList, Document, Paragraph, Section, SideBySide
from normlang.report.messages import Message
from normlang.report.page_blocks import TrendChart, TrendPoint
from normlang.report.study_labels import build_legend
from normlang.study.history import History, Series


def build_history_page(history: History) -> Document:
    summary: list[Block] = [study_history.describe_history(history)]
    if notes := study_history.list_history_notes(history):
        summary.append(Section([BulletList(notes)], Message("page.notes")))
    term_charts = _build_charts(
        Message("page.history.term_chart"), [_get_term_points(s) for s in history.series], 0
    )
    total_charts = _build_charts(
        Message("page.history.total_chart"), [_get_total_points(s) for s in history.series], 100
    )
    sections = [Section(summary, id="summary")]
    for index, series in enumerate(history.series):
        blocks = _build_series_blocks(series, [term_charts[index], total_charts[index]])
        sections.append(Section(blocks, f"{series.system} ({series.lang})", f"series-{index}"))
    subtitle = Message("page.history.date", date=history.today)
    return Document(sections, Message("page.history.title"), subtitle)


def _build_series_blocks(series: Series, charts: Sequence[TrendChart]) -> list[Block]:
    charts = [chart for chart in charts if any(p.value is not None for p in chart.points)]
    return [
        Paragraph(study_history.describe_due_date(series)),
        SideBySide(charts),
        Paragraph(Message("page.history.legend"), "note"),
        study_history.build_series_table(series),
        *build_legend(series.entries),
        Paragraph(Message("page.history.signature"), "note"),
        Paragraph(series.entries[-1].signature, "code"),
    ]


def _build_charts(
    title: Message, points_by_series: Sequence[Sequence[TrendPoint]], best_value: float
) -> list[TrendChart]:
    """Return a chart for each series, on one axis that contains `best_value`."""
    values = [p.value for points in points_by_series for p in points if p.value is not None]
    axis = fit_axis([best_value, *values])
    return [TrendChart(title, axis, points) for points in points_by_series]


def _get_term_points(series: Series) -> list[TrendPoint]:
    alarm_runs = {drift.after.run_id for drift in series.drifts if drift.key == "terms"}
    return [
        TrendPoint(
            entry.date,
            None if entry.terms.rate is None else 100 * entry.terms.rate,
            is_comparable=not entry.differences,
            is_alarm=entry.run_id in alarm_runs,
        )
        for entry in series.entries
    ]


def _get_total_points(series: Series) -> list[TrendPoint]:
    alarm_runs = {drift.after.run_id for drift in series.drifts}
    return [
        TrendPoint(
            entry.date,
            entry.total,
            is_comparable=entry.has_comparable_total and not entry.differences,
            is_alarm=entry.run_id in alarm_runs,
        )
        for entry in series.entries
    ]

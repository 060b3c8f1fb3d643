"""Renders the leaderboard and the charts as HTML with inline SVG."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from string.templatelib import Template

from normlang.report.axis import Axis, fit_axis
from normlang.report.document import Cell
from normlang.report.formatting import format_score, format_time
from normlang.report.html.blocks import render_block, render_cell_content
from normlang.report.html.markup import RenderContext, join_templates, render_heading
from normlang.report.messages import Message, Text
from normlang.report.page_blocks import (
    Estimate,
    IntervalChart,
    Lane,
    Leaderboard,
    LeaderboardRow,
    Timeline,
    TrendChart,
    TrendPoint,
)

_MIN_BAR_WIDTH = 0.12
"""In percent of the chart, so that a short turn of a long meeting is visible."""
_MAX_DATE_LABELS = 3
_MAX_VALUE_LABELS = 8
_MAX_SPACIOUS_ROWS = 4
"""A leaderboard with more rows is rendered densely."""


def _fit_estimates(estimates: Iterable[Estimate], origin: float) -> Axis:
    """Return an axis that contains `origin` and all `estimates` with their intervals."""
    values = [origin]
    for estimate in estimates:
        values += [estimate.value, *(estimate.interval or ())]
    return fit_axis(values)


def _render_grid(axis: Axis) -> Template:
    lines = []
    for tick in axis.ticks:
        x, line_class = axis.get_position(tick), "grid" if tick else "origin"
        lines.append(t'<line class="{line_class}" x1="{x:g}%" x2="{x:g}%" y2="100%"/>')
    return join_templates(lines)


def _render_scale(axis: Axis, format_tick: Callable[[float], Text] = float) -> Template:
    labels = [
        t'<text x="{axis.get_position(tick):g}%" y="11">{format_tick(tick)}</text>'
        for tick in axis.ticks
    ]
    return t'<svg class="scale" aria-hidden="true">{labels}</svg>'


def _render_estimate(estimate: Estimate, axis: Axis) -> Template:
    label: Text = format_score(estimate.value)
    line = t""
    if estimate.interval:
        lower, upper = estimate.interval
        label = Message("page.estimate", value=estimate.value, lower=lower, upper=upper)
        x1, x2 = axis.get_position(lower), axis.get_position(upper)
        line = t'<line class="interval" x1="{x1:g}%" x2="{x2:g}%" y1="50%" y2="50%"/>'
    return (
        t'<svg class="estimate" role="img"><title>{label}</title>{_render_grid(axis)}{line}'
        t'<circle cx="{axis.get_position(estimate.value):g}%" cy="50%" r="5"/></svg>'
    )


@render_block.register
def _render_leaderboard(board: Leaderboard, context: RenderContext) -> Template:
    estimates = [row.estimate for row in board.rows if row.estimate]
    axis = _fit_estimates(estimates, origin=0) if estimates else None
    headers = [t'<th scope="col">{Message("common.system")}</th>']
    headers += [_render_header(cell) for cell in board.main_headers]
    if axis:
        headers.append(
            t'<th scope="col" class="chart">{board.chart_title}{_render_scale(axis)}</th>'
        )
    headers += [_render_header(cell) for cell in board.other_headers]
    rows = [_render_leaderboard_row(board, row, axis) for row in board.rows]
    density = " dense" if len(rows) > _MAX_SPACIOUS_ROWS else ""
    return (
        t'<table class="leaderboard{density}"><thead><tr>{headers}</tr></thead>'
        t"<tbody>\n{rows}</tbody></table>"
    )


def _render_header(cell: Cell) -> Template:
    return t'<th scope="col" class="number">{render_cell_content(cell)}</th>'


def _render_leaderboard_row(board: Leaderboard, row: LeaderboardRow, axis: Axis | None) -> Template:
    """A narrow screen hides the header row, and shows each cell's `data-label` instead."""

    def render_cells(headers: Iterable[Cell], cells: Iterable[Cell], role: str) -> list[Template]:
        return [
            t'<td class="number {role} {cell.style}" data-label="{header.value}">'
            t"{render_cell_content(cell)}</td>"
            for header, cell in zip(headers, cells, strict=True)
        ]

    badge = t'<span class="badge">{row.badge}</span>' if row.badge else t""
    cells = [t'<th scope="row"><div>{badge}<span class="name">{row.system}</span></div></th>']
    cells += render_cells(board.main_headers, row.main_cells, "main")
    if axis:
        chart = [_render_estimate(row.estimate, axis), _render_scale(axis)] if row.estimate else []
        cells.append(t'<td class="chart" data-label="{board.chart_title}">{chart}</td>')
    cells += render_cells(board.other_headers, row.other_cells, "other")
    row_class = t' class="best"' if row.is_best else t""
    return t"<tr{row_class}>{cells}</tr>\n"


@render_block.register
def _render_interval_chart(chart: IntervalChart, context: RenderContext) -> Template:
    axis = _fit_estimates((estimate for _, estimate in chart.estimates), origin=100)
    rows = [
        t"<span>{label}</span>{_render_estimate(estimate, axis)}"
        for label, estimate in chart.estimates
    ]
    return t'<div class="lanes">{rows}<span></span>{_render_scale(axis)}</div>'


@render_block.register
def _render_timeline(timeline: Timeline, context: RenderContext) -> Template:
    axis = timeline.axis
    speakers = [_render_lane(lane, axis, "speaker") for lane in timeline.speaker_lanes]
    systems = [_render_lane(lane, axis, "system") for lane in timeline.system_lanes]
    return (
        t'<figure>{render_heading(timeline.title, context)}<div class="lanes">'
        t'<span class="group">{Message("speakers.timeline.speakers")}</span>{speakers}'
        t'<span class="group">{Message("speakers.timeline.systems")}</span>{systems}'
        t"<span></span>{_render_scale(axis, format_time)}</div></figure>"
    )


def _render_lane(lane: Lane, axis: Axis, lane_class: str) -> Template:
    bars = []
    for start, end in lane.intervals:
        x = axis.get_position(start)
        bars.append(f"M{x:g} 0h{max(axis.get_position(end) - x, _MIN_BAR_WIDTH):.2f}v1H{x:g}z")
    # Markers that are less than 0.5% apart would overlap, so they are merged.
    positions = sorted({round(2 * axis.get_position(time)) / 2 for time in lane.marker_times})
    markers = [t'<text x="{x:g}%" y="12">▼</text>' for x in positions]
    y, height = (14, 10) if lane_class == "system" else (5, 14)
    return (
        t'<span>{lane.label}</span><svg class="lane {lane_class}" role="img" '
        t'aria-label="{lane.label}">{_render_grid(axis)}'
        t'<svg y="{y:d}" height="{height:d}" viewBox="0 0 100 1" preserveAspectRatio="none">'
        t'<path d="{bars}"/></svg>{markers}</svg>\n'
    )


@render_block.register
def _render_trend_chart(chart: TrendChart, context: RenderContext) -> Template:
    shapes = []
    for tick in chart.axis.ticks:
        y = 100 - chart.axis.get_position(tick)
        shapes.append(t'<line class="grid" x2="100%" y1="{y:g}%" y2="{y:g}%"/>')
        shapes.append(t'<text class="tick" x="-6" y="{y:g}%" dy="4">{tick}</text>')
    dots = [
        (100 * (index + 0.5) / len(chart.points), 100 - chart.axis.get_position(point.value), point)
        for index, point in enumerate(chart.points)
        if point.value is not None
    ]
    for (x1, y1, _), (x2, y2, _) in pairwise(dot for dot in dots if dot[2].is_comparable):
        shapes.append(
            t'<line class="interval" x1="{x1:g}%" y1="{y1:g}%" x2="{x2:g}%" y2="{y2:g}%"/>'
        )
    last_index = len(dots) - 1
    dated_indices = {last_index * n // (_MAX_DATE_LABELS - 1) for n in range(_MAX_DATE_LABELS)}
    for index, (x, y, point) in enumerate(dots):
        shapes.append(_render_trend_point(point, x, y))
        if len(dots) <= _MAX_VALUE_LABELS or index == last_index:
            value = format_score(point.value)
            shapes.append(t'<text class="value" x="{x:g}%" y="{y:g}%" dy="-13">{value}</text>')
        if index in dated_indices:
            shapes.append(t'<text x="{x:g}%" y="100%" dy="24">{point.date}</text>')
    return (
        t"<figure>{render_heading(chart.title, context)}"
        t'<svg class="trend" role="img" aria-label="{chart.title}">{shapes}</svg></figure>'
    )


def _render_trend_point(point: TrendPoint, x: float, y: float) -> Template:
    center = t'cx="{x:g}%" cy="{y:g}%"'
    ring = t'<circle class="alarm" {center} r="9"/>' if point.is_alarm else t""
    dot_class = "comparable" if point.is_comparable else "incomparable"
    title = t"<title>{point.date}: {format_score(point.value)}</title>"
    return t'{ring}<circle class="{dot_class}" {center} r="4.5">{title}</circle>'

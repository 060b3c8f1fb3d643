"""Tables of metrics: by system, by kind of entity, and by a field of the reference."""

from collections.abc import Sequence

from normlang.metrics.metric import Metric
from normlang.report.display import truncate_text
from normlang.report.document import Cell, Column, Section, Table
from normlang.report.formatting import format_interval
from normlang.report.messages import Message, Text, find_label
from normlang.report.metric_fields import (
    LabelStyle,
    MetricField,
    format_accuracy,
    get_fields,
    get_main_fields,
    group_metrics,
    is_critical_measured,
    list_measured_metrics,
    list_summary_metrics,
    tabulate_fields,
)
from normlang.result import Result

_GROUP_VALUE_WIDTH = 30
SYSTEM_COLUMN = Column(Message("common.system"), is_numeric=False)


def build_summary_table(results: Sequence[Result], metrics: Sequence[Metric]) -> Table:
    """Return `metrics` for each system, without counts or intervals."""
    columns, rows = tabulate_fields([get_fields(result, metrics) for result in results], "short")
    return Table([SYSTEM_COLUMN, *columns], _prepend_names(results, rows))


def build_metric_sections(results: Sequence[Result], style: LabelStyle) -> list[Section]:
    """Return a table for each group of metrics, with intervals. The style `label` adds counts."""

    def format_field(row_index: int, field: MetricField) -> Cell:
        bounds = results[row_index].intervals.get(field.key)
        counts = field.counts if style == "label" else ""
        return Cell(field.text, [counts, format_interval(bounds) or ""])

    sections = []
    for group, metrics in group_metrics(list_measured_metrics(results)).items():
        field_rows = [get_fields(result, metrics) for result in results]
        columns, rows = tabulate_fields(field_rows, style, format_field)
        table = Table([SYSTEM_COLUMN, *columns], _prepend_names(results, rows))
        sections.append(Section([table], find_label("metrics.group", group)))
    return sections


def build_entity_kind_section(results: Sequence[Result]) -> Section:
    kinds = list(results[0].entities_by_kind)
    columns = [Column(find_label("metrics.entity_kind", kind)) for kind in kinds]
    rows = [[format_accuracy(r.entities_by_kind.get(kind)) for kind in kinds] for r in results]
    table = Table([SYSTEM_COLUMN, *columns], _prepend_names(results, rows))
    return Section([table] if kinds else [], Message("detail.entity_kinds"))


def build_breakdown_section(
    results: Sequence[Result], column: str, style: LabelStyle, max_group_count: int | None = None
) -> Section:
    """Return the metrics for each value of the reference's `column`, or for the largest groups."""
    metrics = list_summary_metrics(results)
    groups_by_system = [result.by(column) for result in results]
    sizes = {value: rates.wer.length for value, rates in groups_by_system[0].items()}
    values = sorted(sorted(sizes, key=sizes.__getitem__, reverse=True)[:max_group_count])
    label_rows: list[list[Text]] = []
    field_rows = []
    for value in values:
        for index, (result, groups) in enumerate(zip(results, groups_by_system, strict=True)):
            rates = groups[value]
            label = truncate_text(value, _GROUP_VALUE_WIDTH) if index == 0 else ""
            label_rows.append([label, result.name])
            fields = [MetricField("size", sizes[value]), *get_main_fields(rates, metrics)]
            if is_critical_measured(result):
                fields.append(MetricField("critical", rates.sums["critical"]))
            field_rows.append(fields)
    columns, rows = tabulate_fields(field_rows, style)
    column_label = find_label("detail.field", column.strip().lower(), default=column)
    omitted_count = len(sizes) - len(values)
    table = Table(
        [Column(Message("common.capitalized", text=column_label), False), SYSTEM_COLUMN, *columns],
        [[*labels, *cells] for labels, cells in zip(label_rows, rows, strict=True)],
        note=Message("detail.omitted_groups", count=omitted_count) if omitted_count else "",
    )
    return Section([table], Message("detail.breakdown", field=column_label))


def _prepend_names(
    results: Sequence[Result], rows: Sequence[Sequence[Text | Cell]]
) -> list[list[Text | Cell]]:
    return [[result.name, *cells] for result, cells in zip(results, rows, strict=True)]

"""Converts metric values to table columns, by the type of the value and not by the metric.

The labels of a metric are the keys `short.<key>`, `label.<key>` and `description.<key>` of the
catalog `metrics`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from normlang.metrics.counts import Accuracy, ErrorCounts, WordErrors
from normlang.metrics.formatting import PunctuationCounts
from normlang.metrics.metric import Metric
from normlang.metrics.registry import DEFAULT_KEYS, METRICS
from normlang.report.document import Cell, Column
from normlang.report.formatting import format_percent
from normlang.report.messages import Joined, Message, Text, find_label
from normlang.result import Rates, Result

type LabelStyle = Literal["short", "label"]
"""`short` is the technical abbreviation, and `label` is a name in plain words."""


class MetricField(NamedTuple):
    """One number of a metric's value. Most metrics have one field, which has the metric's key."""

    key: str
    text: Text
    rate: float | None = None
    counts: Text = ""
    """The counts behind the rate."""


def get_label(key: str, style: LabelStyle) -> Text:
    return find_label(f"metrics.{style}", key)


def list_measured_metrics(results: Sequence[Result]) -> list[Metric]:
    """Return the metrics that at least one of `results` has, the headline metric first."""
    metrics = [
        metric
        for metric in METRICS
        if any(result.get(metric.key) is not None for result in results)
    ]
    return sorted(metrics, key=lambda metric: metric.key != results[0].headline)


def list_summary_metrics(results: Sequence[Result]) -> list[Metric]:
    """Return the metrics for a compact table. A selection without the defaults is shown whole."""
    has_defaults = has_default_metrics(results[0])
    return [m for m in list_measured_metrics(results) if m.is_summary or not has_defaults]


def has_default_metrics(result: Result) -> bool:
    return set(DEFAULT_KEYS) <= set(result.settings.metrics)


def is_critical_measured(result: Result) -> bool:
    return "critical" in result.metrics


def group_metrics(metrics: Iterable[Metric]) -> dict[str, list[Metric]]:
    groups: dict[str, list[Metric]] = {}
    for metric in metrics:
        groups.setdefault(metric.group, []).append(metric)
    return groups


def get_fields(rates: Rates, metrics: Iterable[Metric]) -> list[MetricField]:
    return [field for m in metrics for field in split_value(m.key, rates.get(m.key))]


def get_main_fields(rates: Rates, metrics: Iterable[Metric]) -> list[MetricField]:
    """Return the first field of each metric that is measured."""
    return [field for metric in metrics for field in get_fields(rates, [metric])[:1]]


def split_value(key: str, value: Any) -> list[MetricField]:
    """Return the fields of the `value` of the metric `key`. An unmeasured metric has none."""
    match value:
        case None:
            return []
        case WordErrors():
            operations = Joined([value.substitutions, value.deletions, value.insertions], "/")
            return [build_rate_field(key, value), MetricField("operations", operations)]
        case ErrorCounts():
            return [build_rate_field(key, value)]
        case Accuracy():
            return [MetricField(key, format_accuracy(value), value.rate)]
        case float() | int():
            return [_build_percent_field(key, value)]
        case PunctuationCounts():
            scores = {key: value.f1, "precision": value.precision, "recall": value.recall}
            return [_build_percent_field(*score) for score in scores.items()]
        case object(rate=rate, shares=shares):  # `Diarization`, which a list never imports
            parts = zip(("miss", "false_alarm", "confusion"), shares, strict=True)
            return [_build_percent_field(key, rate), *(_build_percent_field(*p) for p in parts)]
    raise TypeError(f"the metric {key!r} has a value of the unsupported type {type(value)}")


def build_rate_field(key: str, counts: ErrorCounts) -> MetricField:
    fraction = Message("metrics.error_counts", errors=counts.errors, length=counts.length)
    return MetricField(key, format_percent(counts.rate), counts.rate, fraction)


def format_accuracy(accuracy: Accuracy | None) -> Text:
    if accuracy is None or not accuracy.total:
        return None
    return Message("common.fraction", part=accuracy.correct, total=accuracy.total)


def _build_percent_field(key: str, rate: float | None) -> MetricField:
    return MetricField(key, format_percent(rate), rate)


def tabulate_fields(
    field_rows: Sequence[Sequence[MetricField]],
    style: LabelStyle,
    format_field: Callable[[int, MetricField], Text | Cell] = lambda row, field: field.text,
) -> tuple[list[Column], list[list[Text | Cell]]]:
    """Return a column for each field key, and the cells of each row. A missing field is None."""
    longest_first = sorted(field_rows, key=len, reverse=True)
    keys = list(dict.fromkeys(field.key for fields in longest_first for field in fields))
    rows = []
    for row_index, fields in enumerate(field_rows):
        cells: Mapping[str, Text | Cell] = {f.key: format_field(row_index, f) for f in fields}
        rows.append([cells.get(key) for key in keys])
    return [Column(get_label(key, style)) for key in keys], rows

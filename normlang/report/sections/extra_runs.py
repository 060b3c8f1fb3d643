"""The scores of the additional runs that `--steps` and `--meeteval` request."""

from collections.abc import Mapping, Sequence

from normlang.metrics.counts import ErrorCounts
from normlang.report.document import Column, Section, Table
from normlang.report.formatting import format_percent
from normlang.report.messages import Message, Text, find_label
from normlang.report.metric_fields import get_label
from normlang.report.sections.metrics import SYSTEM_COLUMN
from normlang.result import Result

_MEETEVAL_METRIC_COUNT = 3


def build_steps_section(step_results: Mapping[str, Sequence[Result]]) -> Section:
    """Return the headline rate of each system after each normalization step."""
    if not step_results:
        return Section([])
    first_results = next(iter(step_results.values()))
    metric = first_results[0].headline
    columns = [Column(Message("detail.steps.step"), is_numeric=False)]
    columns += [Column(result.name) for result in first_results]
    rows: list[list[Text]] = []
    for step, results in step_results.items():
        rates = [format_percent(result.get(metric).rate) for result in results]
        rows.append([find_label("detail.steps.name", step), *rates])
    title = Message("detail.steps.heading", metric=get_label(metric, "short"))
    return Section([Table(columns, rows)], title)


def build_meeteval_section(rates_by_system: Mapping[str, Mapping[str, ErrorCounts]]) -> Section:
    if not rates_by_system:
        return Section([])
    rows: list[list[Text]] = [
        [system, metric, format_percent(counts.rate)]
        for system, rates in rates_by_system.items()
        for metric, counts in rates.items()
    ]
    is_complete = len(rows) == _MEETEVAL_METRIC_COUNT * len(rates_by_system)
    table = Table(
        [SYSTEM_COLUMN, Column("", is_numeric=False), Column("")],
        rows,
        note="" if is_complete else Message("detail.meeteval.omitted"),
    )
    return Section([table], Message("detail.meeteval.heading"))

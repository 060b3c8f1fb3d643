"""Checks results against the limits that `--max-wer`, `--max-cer` and `--max-critical` set."""

from collections.abc import Iterator, Mapping, Sequence

from normlang.report.formatting import format_percent
from normlang.report.messages import Message
from normlang.report.metric_fields import get_label
from normlang.result import Result

_TOLERANCE = 1e-9


def iter_threshold_alarms(
    results: Sequence[Result], max_rates: Mapping[str, float], max_critical_count: int | None
) -> Iterator[Message]:
    """Yield a message for each limit that a system exceeds. `max_rates` is keyed by metric."""
    for result in results:
        for metric, max_rate in max_rates.items():
            counts = result.get(metric)
            # Counts are compared, because the rate of an empty reference is None.
            if counts.errors > max_rate * counts.length + _TOLERANCE:
                yield Message(
                    "eval.alarm.rate",
                    system=result.name,
                    metric=get_label(metric, "short"),
                    rate=format_percent(counts.rate),
                    limit=format_percent(max_rate),
                )
        if max_critical_count is not None and result.critical_count > max_critical_count:
            yield Message(
                "eval.alarm.critical",
                system=result.name,
                count=result.critical_count,
                limit=max_critical_count,
            )

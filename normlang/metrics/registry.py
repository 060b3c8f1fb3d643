"""Every metric, in the order in which reports show them."""

from collections.abc import Iterable

from normlang.errors import InputError
from normlang.metrics import entities, formatting, speakers, words
from normlang.metrics.hallucinations import HallucinationDetector
from normlang.metrics.metric import CounterFactory, Metric

METRICS: tuple[Metric, ...] = (
    *words.METRICS,
    *entities.METRICS,
    *speakers.METRICS,
    *formatting.METRICS,
)
METRICS_BY_KEY = {metric.key: metric for metric in METRICS}
FINDINGS: dict[str, CounterFactory] = {
    "critical": entities.create_entity_counter,
    "hallucinations": HallucinationDetector,
}
"""Lists of rows, which are selected like metrics."""
DEFAULT_KEYS = (*(metric.key for metric in METRICS if metric.is_default), *FINDINGS)


def select_metrics(names: Iterable[str] | None) -> tuple[str, ...]:
    """Return the keys for `names`, in order. WER is always included: it is the alignment's cost.

    >>> select_metrics("toneless_wer, CER")
    ('wer', 'cer', 'toneless_wer')
    """
    if names is None:
        return DEFAULT_KEYS
    known = [*METRICS_BY_KEY, *FINDINGS]
    selected = {"wer"}
    for name in names.split(",") if isinstance(names, str) else names:
        key = str(name).strip().lower()
        if key == "default":
            selected.update(DEFAULT_KEYS)
        elif key in known:
            selected.add(key)
        else:
            raise InputError(f"unknown metric {name!r}; use default or any of {', '.join(known)}")
    return tuple(key for key in known if key in selected)


def list_counters(keys: Iterable[str]) -> list[CounterFactory]:
    """Return the distinct counters that the metrics and findings `keys` need."""
    factories = (FINDINGS.get(key) or METRICS_BY_KEY[key].counter for key in keys)
    return list(dict.fromkeys(filter(None, factories)))

"""A result as JSON values, or as a pandas DataFrame."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any

from normlang.metrics.registry import METRICS
from normlang.result.rates import Rates

if TYPE_CHECKING:
    from pandas import DataFrame

    from normlang.result.result import Result

type JsonObject = dict[str, Any]
_DERIVED_VALUES = ("errors", "rate", "precision", "recall", "f1")


def serialize_value(value: Any) -> Any:
    """Return the fields of a metric's `value`, with the rates that follow from them."""
    if isinstance(value, Mapping):
        return {key: serialize_value(item) for key, item in value.items()}
    if not is_dataclass(value):
        return value
    names = [field.name for field in fields(value)]
    names += [name for name in _DERIVED_VALUES if hasattr(value, name)]
    items = {name: serialize_value(getattr(value, name)) for name in names}
    return {name: item for name, item in items.items() if item != {}}


def serialize_rates(rates: Rates) -> JsonObject:
    """Return every metric by its key. One that was not measured is None."""
    return {metric.key: serialize_value(rates.get(metric.key)) for metric in METRICS}


def serialize_groups(result: Result, column: str) -> JsonObject:
    return {
        label: serialize_rates(rates) | {"critical": rates.sums["critical"]}
        for label, rates in result.by(column).items()
    }


def serialize_result(result: Result) -> JsonObject:
    entry = {"name": result.name, **serialize_rates(result)}
    for key, interval in result.intervals.items():
        if key in entry:
            entry[key]["interval"] = interval and list(interval)
    if entry["entities"]:
        entry["entities"]["by_kind"] = serialize_value(result.entities_by_kind)
    has_entities = "figures" in result.sums
    entry |= {
        "critical": [error._asdict() for error in result.critical] if has_entities else None,
        "missing": list(result.missing),
        "hallucinations": [
            {"id": result.id(row), "row": row, "why": reason}
            for row, reason in result.hallucinations
        ]
        if "hallucinations" in result.metrics
        else None,
        "accepted_spellings": [
            {"ref": ref, "hyp": hyp, "count": count}
            for (ref, hyp), count in sorted(result.accepted_spellings.items())
        ],
        "clock_offsets": {
            session or "": round(seconds, 2) for session, seconds in result.clock_offsets.items()
        },
        "notes": list(result.notes),
    }
    if attribution := result.attribution:
        entry["speaker_mapping"] = {
            session or "": {label or "": speaker for label, speaker in mapping.items()}
            for session, mapping in attribution.mapping.items()
        }
        entry["misattributed"] = [turn._asdict() for turn in attribution.misattributed]
        entry["speakers"] = serialize_groups(result, "speaker")
    return entry | {"rank": 1}


def build_data_frame(result: Result) -> DataFrame:
    """A rate is NaN in a row whose reference is empty."""
    import pandas

    frame = pandas.DataFrame(list(result.utterances()), index=result.get_index())
    for metric in METRICS:
        if metric.ratio and metric.key in result.metrics and len(frame):
            errors, lengths = (frame[name] for name in metric.ratio)
            # Some keys, such as `terms`, are also the names of count columns.
            name = f"{metric.key}_error_rate" if metric.key in frame else metric.key
            frame[name] = errors / lengths.where(lengths > 0)
    return frame

"""The JSON object of `normlang diff --json`."""

from normlang.report.review_data import serialize_corrections
from normlang.result.export import JsonObject
from normlang.review.diff import MetricChange, RowChange, RunDiff


def build_diff_data(diff: RunDiff) -> JsonObject:
    old, new = diff.old, diff.new
    return {
        "signature": old.signature,
        "lang": old.settings.lang,
        "utterances": len(old.reference),
        "old": old.name,
        "new": new.name,
        "metric": old.headline,
        "verdict": diff.headline_change.outcome if diff.headline_change else "too_few",
        "regression": diff.is_regression,
        "metrics": {change.key: _serialize_metric(change) for change in diff.all_changes},
        "regressions": [_serialize_row(change, diff) for change in diff.regressions],
        "improvements": [_serialize_row(change, diff) for change in diff.improvements],
        "new_critical": [new.get_critical(index)._asdict() for index in diff.new_critical],
        "fixed_critical": [old.get_critical(index)._asdict() for index in diff.fixed_critical],
        "missing": {"old": old.missing, "new": new.missing},
        "corrections": serialize_corrections(old),
    }


def _serialize_metric(change: MetricChange) -> JsonObject:
    return {
        "old": change.old,
        "new": change.new,
        "change": change.difference.value,
        "interval": change.difference.interval,
        "outcome": change.outcome,
    }


def _serialize_row(change: RowChange, diff: RunDiff) -> JsonObject:
    row = change.row
    return {
        "id": diff.old.id(row),
        "row": row,
        "start": diff.old.reference[row].start,
        "ref": diff.old.reference[row].text,
        "old": diff.old.hypothesis[row].text,
        "new": diff.new.hypothesis[row].text,
        "old_errors": change.old_error_count,
        "new_errors": change.new_error_count,
    }

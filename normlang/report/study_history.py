"""The text and the tables of a history."""

from collections.abc import Iterator

from normlang.report.document import Column, Conclusion, Document, Paragraph, Section, Table
from normlang.report.formatting import format_score
from normlang.report.messages import Message, Text
from normlang.report.study_labels import (
    build_legend,
    build_list_section,
    describe_counts,
    describe_mismatches,
    format_condition,
    format_total,
    label_dimension,
)
from normlang.study.dimensions import DIMENSION_KEYS
from normlang.study.drift import CRITICAL_KEY, MIN_OCCURRENCE_COUNT, Drift
from normlang.study.entries import Entry
from normlang.study.history import History, Series


def build_history_document(history: History) -> Document:
    """Return the history for a terminal. The conclusion is last, where a log shows it."""
    sections = [
        Section(
            [build_series_table(series), Paragraph(describe_due_date(series))],
            f"{series.system} ({series.lang})",
        )
        for series in history.series
    ]
    entries = [entry for series in history.series for entry in series.entries]
    sections += [
        Section(build_legend(entries)),
        build_list_section(Message("scorecard.note.heading"), list_history_notes(history)),
        Section([describe_history(history)]),
    ]
    return Document(sections)


def describe_history(history: History) -> Conclusion:
    """Return the overall status, with a warning for each alarm."""
    warnings: list[Text] = [
        Message("history.alarm", sentence=describe_drift(drift)) for drift in history.drifts
    ]
    for series in history.series:
        if series.is_latest_incomparable and (previous := series.previous_entry):
            warnings.append(_describe_incomparable_run(previous, series.entries[-1]))
    reasons = [limit for series in history.series for limit in _iter_limits(series)]
    statuses = {series.status for series in history.series}
    if "drift" in statuses:
        worse_count = sum(drift.is_worse for drift in history.drifts)
        better_count = len(history.drifts) - worse_count
        headline = Message("history.status.drift", worse=worse_count, better=better_count)
    elif "not_comparable" in statuses:
        headline = Message("history.status.not_comparable")
    elif "stable" in statuses:
        headline = Message("history.status.partial" if reasons else "history.status.stable")
        reasons.append(Message("history.rule", threshold=history.threshold))
    else:
        return Conclusion(Message("history.status.baseline"))
    return Conclusion(headline, reasons, warnings)


def describe_drift(drift: Drift) -> Text:
    before, after = drift.before, drift.after
    arguments: dict[str, Text] = {
        "system": after.system,
        "direction": Message("history.worse" if drift.is_worse else "history.better"),
        "before_run": _describe_run(before),
        "after_run": _describe_run(after),
    }
    if drift.key == CRITICAL_KEY:
        return Message(
            "history.critical_drift",
            before=before.critical_count,
            after=after.critical_count,
            **arguments,
        )
    return Message(
        "history.dimension_drift",
        dimension=label_dimension(after.get_dimension(drift.key)),
        points=abs(drift.change),
        before=describe_counts(before.get_dimension(drift.key)),
        after=describe_counts(after.get_dimension(drift.key)),
        **arguments,
    )


def _describe_run(entry: Entry) -> Text:
    message_id = "history.run_with_model" if entry.conditions.model else "history.run"
    return Message(message_id, date=entry.date, model=entry.conditions.model)


def _describe_incomparable_run(previous: Entry, latest: Entry) -> Text:
    # `--since` cannot separate two runs of the same day.
    is_same_day = previous.date == latest.date
    return Message(
        "history.incomparable_run",
        system=latest.system,
        differences=describe_mismatches(previous.differences),
        option=f"--withdraw {previous.run_id}" if is_same_day else f"--since {latest.date}",
        run=str(latest.run_id),
    )


def _iter_limits(series: Series) -> Iterator[Text]:
    """Yield a sentence for each part of `series` that could not be checked for drift."""
    latest = series.entries[-1]
    if series.status == "baseline":
        yield Message("history.limit.first_run", system=series.system)
    for key in series.unjudged_dimensions:
        dimension = latest.get_dimension(key)
        yield Message(
            "history.limit.too_few",
            system=series.system,
            dimension=label_dimension(dimension),
            counts=describe_counts(dimension),
            minimum=MIN_OCCURRENCE_COUNT,
        )
    for key in series.uncompared_dimensions:
        label = label_dimension(latest.get_dimension(key))
        yield Message("history.limit.uncompared", system=series.system, dimension=label)


def list_history_notes(history: History) -> list[Text]:
    entries = [entry for series in history.series for entry in series.entries]
    notes: list[Text] = [
        Message("history.not_rescored", run=str(entry.run_id), error=entry.rescoring_error)
        for entry in entries
        if entry.rescoring_error
    ]
    if rescored_count := sum(entry.is_rescored for entry in entries):
        notes.append(Message("history.rescored", count=rescored_count))
    if corrected_count := sum(bool(entry.corrections.corrections) for entry in entries):
        notes.append(Message("review.corrected_runs", count=corrected_count))
    return notes


def describe_due_date(series: Series) -> Text:
    return Message("history.overdue" if series.is_due else "history.due", date=series.due_date)


def build_series_table(series: Series) -> Table:
    """Return a row for each run of `series`, with its scores."""
    has_term_list = not series.entries[-1].get_dimension("terms").is_negations_only
    score_keys = ["terms" if has_term_list else "negations", *DIMENSION_KEYS[1:]]
    columns = [
        Column(Message("history.column.run")),
        Column(Message("history.column.date"), is_numeric=False),
        Column(Message("history.column.model"), is_numeric=False),
        *(Column(Message(f"history.column.{key}")) for key in score_keys),
        Column(Message("common.total")),
        Column(Message("history.column.critical")),
        Column("", is_numeric=False),
    ]
    rows = [
        [
            str(entry.run_id),
            entry.date,
            format_condition("model", entry.conditions.model),
            *(format_score(dimension.score) for dimension in entry.dimensions),
            format_total(entry),
            entry.critical_count,
            _describe_comparability(entry),
        ]
        for entry in series.entries
    ]
    return Table(columns, rows)


def _describe_comparability(entry: Entry) -> Text:
    if entry.differences:
        return Message("history.not_comparable", differences=describe_mismatches(entry.differences))
    return "" if entry.has_comparable_total else Message("history.other_total")

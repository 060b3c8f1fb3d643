"""The checks, the scorecard and the history as data for `render_json` and for spreadsheets."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from normlang.report.messages import Text, Translator
from normlang.report.review_data import serialize_order_change, serialize_review
from normlang.report.study_checks import LISTENING_REMINDERS, describe_requirement
from normlang.report.study_history import describe_drift, describe_history, list_history_notes
from normlang.report.study_labels import describe_mismatches
from normlang.report.study_scorecard import (
    describe_group_verdict,
    describe_separation,
    list_notes,
    list_unmeasured,
)
from normlang.result import Result
from normlang.result.export import serialize_value
from normlang.study.agreement import AGREEMENT_METRICS, Disagreement
from normlang.study.clip import ClipCheck
from normlang.study.dimensions import DIMENSION_KEYS
from normlang.study.drift import Drift
from normlang.study.entries import Entry
from normlang.study.history import History, Series
from normlang.study.scorecard import Group, Scorecard
from normlang.study.systems import SystemScore

type JsonObject = dict[str, Any]

_HISTORY_COLUMNS = (
    *("system", "lang", "run", "date", "model", *DIMENSION_KEYS, "total", "provisional"),
    *("critical", "term_errors", "term_occurrences", "drift_points", "not_comparable"),
    *("worse", "better", "total_comparable", "signature"),
)


def serialize_clip(check: ClipCheck) -> JsonObject:
    requirements = {
        requirement.key: {
            "key": requirement.key,
            "wanted": requirement.target,
            "found": requirement.value,
            "met": requirement.is_met,
            "remark": describe_requirement(requirement, check),
        }
        for requirement in check.requirements
    }
    return {
        "needs": requirements,
        "unused_terms": check.unused_terms,
        "notes": check.notes,
        "signature": check.signature,
        "reminders": LISTENING_REMINDERS,
    }


def serialize_agreement(
    first_name: str, result: Result, disagreements: Sequence[Disagreement]
) -> JsonObject:
    return {
        "signature": result.signature,
        "first": first_name,
        "second": result.name,
        **{metric: serialize_value(result.get(metric)) for metric in AGREEMENT_METRICS},
        "missing": result.missing,
        "places": [disagreement._asdict() for disagreement in disagreements],
    }


def serialize_scorecard(card: Scorecard) -> JsonObject:
    groups = [
        {
            "systems": [system.name for system in group.systems],
            "verdict": _serialize_verdict(group, card),
            "why_apart": describe_separation(group, card),
        }
        for group in card.groups
    ]
    return {
        "signature": card.signature,
        "title": card.title,
        "verdict": groups[0]["verdict"],
        "systems": [_serialize_system(system) for system in card.systems],
        "groups": groups,
        **serialize_review(card.results, card.suspects),
        "worst_marks": card.weighting.worst_marks,
        "not_measured": list_unmeasured(card),
        "notes": list_notes(card),
    }


def _serialize_verdict(group: Group, card: Scorecard) -> JsonObject:
    verdict = group.verdict
    conclusion = describe_group_verdict(group, card)
    leads = [
        {
            "rival": lead.rival.name,
            "points": lead.margin.value,
            "interval": lead.margin.interval,
            "clear": lead.margin.is_significant,
        }
        for lead in verdict.leads
    ]
    return {
        "outcome": verdict.outcome,
        "headline": conclusion.headline,
        "reasons": conclusion.reasons,
        "warnings": conclusion.warnings,
        "leader": verdict.leader,
        "highest": verdict.best and verdict.best.name,
        "tied": verdict.tied,
        "leads": leads,
        "order_change": serialize_order_change(verdict),
    }


def _serialize_system(system: SystemScore) -> JsonObject:
    entry = system.result.to_dict()
    del entry["rank"]  # It refers to the error rate, not to the total.
    return {
        **entry,
        **_serialize_scores(system),
        "real_time_factor": system.real_time_factor,
        "readers": system.marks.reader_count if system.marks else 0,
    }


def _serialize_scores(scores: SystemScore | Entry) -> JsonObject:
    dimensions = {
        dimension.key: {
            "key": dimension.key,
            "weight": dimension.weight,
            "errors": dimension.errors,
            "length": dimension.length,
            "score": dimension.score,
            "interval": dimension.interval,
            "counted": dimension.score is not None,
        }
        for dimension in scores.dimensions
    }
    dimensions["terms"]["negations_only"] = scores.get_dimension("terms").is_negations_only
    return {
        "conditions": asdict(scores.conditions),
        "dimensions": dimensions,
        "total": scores.total,
        "provisional": scores.is_provisional,
    }


def serialize_history(history: History) -> JsonObject:
    conclusion = describe_history(history)
    return {
        "threshold": history.threshold,
        "alarm": history.has_alarm,
        "headline": conclusion.headline,
        "warnings": conclusion.warnings,
        "systems": [_serialize_series(series) for series in history.series],
        "notes": [*conclusion.reasons, *list_history_notes(history)],
    }


def _serialize_series(series: Series) -> JsonObject:
    return {
        "name": series.system,
        "lang": series.lang,
        "status": series.status,
        "due": series.due_date,
        "is_due": series.is_due,
        "runs": [_serialize_entry(entry) for entry in series.entries],
        "drifts": [_serialize_drift(drift) for drift in series.drifts],
        "too_few": series.unjudged_dimensions,
    }


def _serialize_entry(entry: Entry) -> JsonObject:
    return {
        "run": entry.run_id,
        "critical": entry.critical_count,
        "signature": entry.signature,
        "rescored": entry.is_rescored,
        "corrections": [correction.to_dict() for correction in entry.corrections.corrections],
        "not_comparable": _describe_differences(entry),
        "total_comparable": entry.has_comparable_total,
        "date": entry.date,
        "terms": serialize_value(entry.terms),
        **_serialize_scores(entry),
    }


def _describe_differences(entry: Entry) -> Text:
    return describe_mismatches(entry.differences) if entry.differences else None


def _serialize_drift(drift: Drift) -> JsonObject:
    return {
        "dimension": drift.key,
        "direction": "worse" if drift.is_worse else "better",
        "before": drift.before.run_id,
        "after": drift.after.run_id,
        "points": drift.change,
        "sentence": describe_drift(drift),
    }


def iter_history_rows(history: History, language: str) -> Iterator[Sequence[object]]:
    """Yield a header, which is never translated, and a row for each run."""
    yield _HISTORY_COLUMNS
    translator = Translator(language)
    for series in history.series:
        for entry in series.entries:
            drifts = {drift.key: drift for drift in series.drifts if drift.after is entry}
            differences = _describe_differences(entry)
            scores = [*(dimension.score for dimension in entry.dimensions), entry.total]
            yield (
                *(entry.system, series.lang, entry.run_id, entry.date, entry.conditions.model),
                *(score and round(score, 2) for score in scores),
                *(entry.is_provisional, entry.critical_count),
                *(entry.terms.errors, entry.terms.length),
                round(drifts["terms"].change, 2) if "terms" in drifts else None,
                differences and translator.translate(differences),
                " ".join(key for key, drift in drifts.items() if drift.is_worse),
                " ".join(key for key, drift in drifts.items() if not drift.is_worse),
                *(entry.has_comparable_total, entry.signature),
            )
